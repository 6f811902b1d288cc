// The linear equations of a Markov chain: one for each state. They are solved for how often the chain is in each
// state.
#pragma once

#include <deque>
#include <tabletop/numbers/arithmetic.hpp>
#include <vector>

namespace tabletop::detail {

/// A fraction that is not kept in lowest terms. The denominators in a chain have most of their factors in common, which
/// makes their least common multiple far quicker to find than whatever a numerator shares with them.
struct Fraction {
  BigInt numerator = 0;
  BigInt denominator = 1;

  /// Adds `term * factor`.
  void add(Fraction const& term, BigInt const& factor);
  void divide(BigInt const& divisor);
  /// The numerator that goes with this multiple of the denominator.
  [[nodiscard]] BigInt over(BigInt const& total) const;
};

/// One state's equation: `factor` times its value is a constant, plus each weight times the value of that other state.
struct StateEquation {
  BigInt factor;
  std::vector<std::size_t> others;  // rising
  std::vector<BigInt> weights;
  Fraction value;  // the constant, until it is solved
};

using StateEquations = std::deque<StateEquation>;  // a vector would need room for them twice as it grew

/// Finds every value.
void solve_all(StateEquations& all);

}  // namespace tabletop::detail
