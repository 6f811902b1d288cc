// Answers that take less than a pass over a whole distribution.
#pragma once

#include <tabletop/pool.hpp>

namespace tabletop {

/// The mean and variance of a roll. Those of a sum follow from those of its independent terms.
struct Moments {
  Rational mean, variance;
};

inline Moments operator+(Moments const& a, Moments const& b) { return {a.mean + b.mean, a.variance + b.variance}; }
inline Moments operator*(Moments const& a, Int factor) { return {a.mean * factor, a.variance * factor * factor}; }

/// As `roll_n` on two rolls.
Moments roll_n(DieRoll const& count, Moments const& die);

/// The sum of a pool, as lazy as `Endless::lazy`. Only dice that were kept or cancelled are added up at once.
Endless lazy_sum(Pool const& pool);

/// The pairs that `a` wins in a `duel`, which is far less work than the whole score.
DieRoll pairs_won(Pool const& a, Pool const& b);

/// For comparing one large roll with many numbers. It adds up the roll's weights once.
class RunningTotals {
 public:
  explicit RunningTotals(DieRoll const& roll);

  /// A roll of few outcomes that compares with these numbers just as the whole one does. Around 4, a d6 becomes 1 with
  /// the chance 1/2, 4 with 1/6 and 5 with 1/3.
  [[nodiscard]] DieRoll around(std::vector<Int> numbers) const;

 private:
  static constexpr std::ptrdiff_t interval = 16;

  [[nodiscard]] BigInt weight_of_first(std::ptrdiff_t outcomes) const;

  DieRoll roll_;
  std::vector<BigInt> totals_;  // of the first 0, 16, 32, ... outcomes
};

}  // namespace tabletop
