// The plain meaning of each operation on dice. Sums of large ones go to fast/sums.hpp, which only has to agree.
#include <tabletop/dice.hpp>

#include "src/fast/sums.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// For each outcome `y` of `b`, its weight times that of all the `x` in `a` for which `x relation y`.
/// Both are in order, so one running total replaces the loop over pairs.
template <class Entries>
std::vector<Weighted<Int>> weigh_related(Entries const& a, Relation relation, DieRoll const& b) {
  BigInt all;
  for (auto const& entry : a) all += entry.weight;
  double const size = words(all) + words(b.total());
  Lease const lease{real(b.size()) * weight_bytes(size)};
  charge(real(a.size()) * (20 + 2 * words(all)) +
         real(b.size()) * (60 + 4 * size + multiply_cost(words(all), words(b.total()))));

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
    related.push_back({y, sum * weight});
  }
  return related;
}

/// The roll that wins, where `loses` and `loses_or_ties` say how the other one compares with it.
DieRoll winner(DieRoll const& a, DieRoll const& b, Relation loses, Relation loses_or_ties) {
  Operation const operation;
  Weights<Int> result;
  for (auto const& [outcome, weight] : weigh_related(a, loses_or_ties, b)) result.add(outcome, weight);
  for (auto const& [outcome, weight] : weigh_related(b, loses, a)) result.add(outcome, weight);
  return result.finish();
}

}  // namespace

DieRoll die_between(Int low, Int high) {
  if (low > high) throw std::domain_error{"this die has no faces"};
  double const sides = real(distance(low, high)) + 1;
  check_outcomes(sides);
  Lease lease{sides * weight_bytes(1)};
  charge(sides * 50);
  std::vector<Weighted<Int>> faces;
  faces.reserve(static_cast<std::size_t>(sides));
  for (Int face = low; face < high; ++face) faces.push_back({face, 1});
  faces.push_back({high, 1});
  lease = {};
  return DieRoll::from_sorted(std::move(faces));
}

DieRoll operator+(DieRoll const& a, DieRoll const& b) {
  Operation const operation;
  if (auto fast = dense_sum(a, b)) return *fast;
  // With the longer roll in the inner loop, the sums come in long rising runs, which are quick to merge.
  return a.size() < b.size() ? combine(checked_add, a, b) : combine(checked_add, b, a);
}

DieRoll operator-(DieRoll const& a) { return mult_dice(a, DieRoll{-1}); }

DieRoll operator-(DieRoll const& a, DieRoll const& b) {
  // The least 64-bit number can be subtracted, though not negated.
  return b.min() == std::numeric_limits<Int>::min() ? combine(checked_subtract, a, b) : a + -b;
}

DieRoll roll_n(DieRoll const& count, DieRoll const& die) {
  Operation const operation;
  if (die.is_certain()) return mult_dice(count, die);
  if (auto fast = dense_random_count(count, die)) return *fast;
  return count.and_then([&](Int n) { return n < 0 ? -sum_of(checked_subtract(0, n), die) : sum_of(n, die); });
}

DieRoll mult_dice(DieRoll const& a, DieRoll const& b) { return combine(checked_multiply, a, b); }

DieRoll max_dice(DieRoll const& a, DieRoll const& b) { return winner(a, b, Relation::Less, Relation::AtMost); }
DieRoll min_dice(DieRoll const& a, DieRoll const& b) { return winner(a, b, Relation::Greater, Relation::AtLeast); }

DieRoll compare(std::span<DieRoll const> rolls, std::span<Relation const> relations) {
  if (relations.empty() || rolls.size() != relations.size() + 1) {
    throw std::domain_error{"a comparison needs a relation between each two rolls"};
  }
  Operation const operation;
  auto holding = weigh_related(rolls[0], relations[0], rolls[1]);
  BigInt all = times(rolls[0].total(), rolls[1].total());
  for (std::size_t i = 2; i < rolls.size(); ++i) {
    holding = weigh_related(holding, relations[i - 1], rolls[i]);
    all = times(all, rolls[i].total());
  }
  BigInt holds;
  for (auto const& entry : holding) holds += entry.weight;
  return DieRoll::from_sorted({{0, all - holds}, {1, holds}});
}

bool can_show(DieRoll const& roll, Condition condition) {
  charge(2 * real(roll.size()));
  return std::ranges::any_of(roll, condition, &Weighted<Int>::outcome);
}

DieRoll reroll(DieRoll const& roll, Condition condition, DieRoll const& anew) {
  return roll.transform(condition).and_then([&](bool again) { return again ? anew : roll.given(!condition); });
}

DieRoll explode(DieRoll const& roll, Condition condition, DieRoll const& extra, int depth,
                std::function<Int(Int)> const& score) {
  Operation const operation;
  auto const followed_by = [&](DieRoll const& first, DieRoll const& rest) {
    return first.transform(condition).and_then([&](bool more) {
      return more ? first.given(condition).transform(score) + rest : first.given(!condition).transform(score);
    });
  };
  if (depth <= 0) return roll.transform(score);
  DieRoll rest = extra.transform(score);
  for (int i = 1; i < depth; ++i) rest = followed_by(extra, rest);
  return followed_by(roll, rest);
}

}  // namespace tabletop
