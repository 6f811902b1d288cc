// Comparing two rolls without going through every pair of outcomes.
#include "kernels.hpp"

namespace tabletop::detail {

std::vector<Weighted<Int>> weigh_related(std::span<Weighted<Int> const> a, Relation relation, DieRoll const& b) {
  BigInt all;
  for (auto const& entry : a) add(all, entry.weight);
  Condition const holds = where(relation, 0);
  std::vector<Weighted<Int>> related;
  related.reserve(b.size());
  BigInt below;
  auto x = a.begin();
  for (auto const& [y, weight] : b) {
    for (; x != a.end() && x->outcome < y; ++x) below += x->weight;
    BigInt const equal = x != a.end() && x->outcome == y ? x->weight : 0;
    BigInt sum = holds(0) ? equal : 0;
    if (holds(-1)) sum += below;
    if (holds(1)) sum += all - below - equal;
    related.push_back({y, times(sum, weight)});
  }
  return related;
}

}  // namespace tabletop::detail
