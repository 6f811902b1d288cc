// The plain meaning of each operation on dice. Large sums and comparisons go to the kernels in kernels.hpp.
#include <tabletop/cost.hpp>
#include <tabletop/dist/spacing.hpp>

#include "kernels.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// The roll that wins, where `loses` and `loses_or_ties` say how the other one compares with it.
DieRoll winner(DieRoll const& a, DieRoll const& b, Relation loses, Relation loses_or_ties) {
  Builder<Int> result;
  for (auto const& [outcome, weight] : weigh_related(a, loses_or_ties, b)) result.add(outcome, weight);
  for (auto const& [outcome, weight] : weigh_related(b, loses, a)) result.add(outcome, weight);
  return result.finish();
}

}  // namespace

DieRoll die_between(Int low, Int high) {
  if (low > high) throw std::domain_error{"this die has no faces"};
  double const sides = real(spacing::distance(low, high)) + 1;
  cost::outcomes(sides);
  check_room(sides * bytes_of_weight(2));
  cost::visit(2 * sides);
  std::vector<Weighted<Int>> faces;
  faces.reserve(static_cast<std::size_t>(sides));
  for (Int face = low; face < high; ++face) faces.push_back({face, 1});
  faces.push_back({high, 1});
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

bool can_show(DieRoll const& roll, NumberSet const& faces) {
  cost::scan(roll.size());
  return std::ranges::any_of(roll, std::cref(faces), &Weighted<Int>::outcome);
}

DieRoll reroll(DieRoll const& roll, NumberSet const& faces, DieRoll const& anew) {
  return roll.transform(faces).and_then([&](bool again) { return again ? anew : roll.given(!faces); });
}

DieRoll explode(DieRoll const& roll, NumberSet const& faces, DieRoll const& extra, int depth,
                std::function<Int(Int)> const& score) {
  Operation const operation;
  auto const followed_by = [&](DieRoll const& first, DieRoll const& rest) {
    return first.transform(faces).and_then([&](bool more) {
      return more ? first.given(faces).transform(score) + rest : first.given(!faces).transform(score);
    });
  };
  if (depth <= 0) return roll.transform(score);
  DieRoll rest = extra.transform(score);
  for (int i = 1; i < depth; ++i) rest = followed_by(extra, rest);
  return followed_by(roll, rest);
}

}  // namespace tabletop
