// How often a Markov chain is in each of its states, on average. This is a row of its fundamental matrix.
#pragma once

#include <tabletop/markov/state_equations.hpp>
#include <tabletop/markov/state_graph.hpp>

namespace tabletop::detail {

/// Makes the state an end: its one edge leads to `done`.
void add_end(StateGraph& graph, std::size_t state);

/// Adds an edge of this weight.
void add_step(StateGraph& graph, std::size_t from, std::size_t to, BigInt const& weight);

class VisitCounts {
 public:
  VisitCounts() = default;
  /// The graph has no choices and no trap, and only its ends lead to `done`.
  explicit VisitCounts(StateGraph const& graph);

  [[nodiscard]] bool is_end(std::size_t state) const { return totals_[state] == 0; }

  /// For an end, this is its chance.
  [[nodiscard]] Fraction visits(std::size_t state) const;

  /// A multiple of the denominators of all the ends.
  [[nodiscard]] BigInt common_total() const;

 private:
  StateEquations rates_;        // of each state: its visits, divided by its total
  std::vector<BigInt> totals_;  // of the weights of the edges from each state, or 0 for an end
};

}  // namespace tabletop::detail
