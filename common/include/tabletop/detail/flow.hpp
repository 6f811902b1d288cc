// The arithmetic of a Chain, which does not depend on the type of its states. They are numbered, and the start is 0.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <tabletop/detail/arithmetic.hpp>
#include <vector>

namespace tabletop::detail {

/// It is not kept in lowest terms. The denominators in a chain have most of their factors in common, which makes their
/// least common multiple far quicker to find than whatever a numerator shares with them.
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
struct Balance {
  BigInt factor;
  std::vector<std::size_t> others;  // rising
  std::vector<BigInt> weights;
  Fraction value;  // the constant, until it is solved
};

using Balances = std::deque<Balance>;  // a vector would need room for them twice as it grew

/// Finds every value, and tells `go_on` of each. Once that says no, it gives up and gives false.
bool solve_all(Balances& all, std::function<bool(std::size_t state)> const& go_on = {});

class Flow {
 public:
  /// A step's chance is its share of the weights of all steps from the same state. A state with no steps is an end.
  void add_step(std::size_t from, std::size_t to, BigInt const& weight);

  [[nodiscard]] bool is_end(std::size_t state) const { return totals_[state] == 0; }

  /// A state from which no end can be reached.
  [[nodiscard]] std::optional<std::size_t> trap() const;

  /// There must be no trap. The members below are for afterwards.
  void solve();

  /// How often the chain is in this state, on average. For an end, that is its chance.
  [[nodiscard]] Fraction visits(std::size_t state) const;

  /// A multiple of the denominators of all the ends.
  [[nodiscard]] BigInt common_total() const;

 private:
  Balances rates_{1};             // of each state: its visits, divided by its total
  std::deque<BigInt> totals_{0};  // of the steps from each state
};

}  // namespace tabletop::detail
