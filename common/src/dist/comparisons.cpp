// Comparing two rolls without going through every pair of outcomes.
#include "kernels.hpp"

namespace tabletop::detail {

std::vector<Weighted<Int>> weigh_related(std::span<Weighted<Int> const> a, Relation relation, DieRoll const& b) {
  BigInt all;
  for (auto const& entry : a) add(all, entry.weight);
  Condition const holds = where(relation, 0);
  std::vector<Weighted<Int>> related;
  related.reserve(b.size());
  BigInt const none;
  BigInt below;
  BigInt sum;
  auto x = a.begin();
  for (auto const& [y, weight] : b) {
    for (; x != a.end() && x->outcome < y; ++x) add(below, x->weight);
    BigInt const& equal = x != a.end() && x->outcome == y ? x->weight : none;
    sum = holds(0) ? equal : none;
    if (holds(-1)) add(sum, below);
    if (holds(1)) add(sum, all - below - equal);
    related.push_back({y, times(sum, weight)});
  }
  return related;
}

}  // namespace tabletop::detail
