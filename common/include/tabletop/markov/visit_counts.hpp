// The arithmetic of a Chain, which does not depend on the type of its states. They are numbered, and the start is 0.
#pragma once

#include <optional>
#include <tabletop/markov/state_equations.hpp>

namespace tabletop::detail {

class VisitCounts {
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
  StateEquations rates_{1};       // of each state: its visits, divided by its total
  std::deque<BigInt> totals_{0};  // of the steps from each state
};

}  // namespace tabletop::detail
