// The values of states that can all reach each other, in floating point.
#pragma once

#include <tabletop/markov/state_graph.hpp>
#include <tabletop/numbers/arithmetic.hpp>

namespace tabletop::detail {

/// The most by which rounding moves a sum of so many products, whose sizes add up to this. Large terms that cancel
/// leave their rounding behind, so the size of the sum itself would not do.
inline double rounding_of(std::size_t terms, double size) {
  return std::numeric_limits<double>::epsilon() * real(terms + 4) * size;
}

/// What an edge adds to the value of its state: the constant, plus the coefficient times the value of its target. The
/// chance is already part of both.
struct Term {
  double chance, constant, coefficient;
};

/// Bellman's equations for one strongly connected component. Edges that leave it lead to `done`.
struct Component {
  void add(std::size_t from, StateGraph::Index to, Term term, Turn turn) {
    graph.add_edge(from, {to, static_cast<StateGraph::Index>(terms.size())}, turn);
    terms.push_back(term);
  }

  StateGraph graph;  // whose labels are places in `terms`
  std::vector<Term> terms;
  double bits = 0;  // the sum of the lengths of the states' totals, as far as their least chances show
  // Each of these is the greatest that any edge has.
  double gain_error = 0, rounding = 0, toll = 0;
  double error_beyond = 0, toll_beyond = 0;  // of the states that it leaves to
};

/// Values and choices that meet the equations nearly.
class ValueIteration {
 public:
  /// Iteration stops once a pass changes no value by more than either.
  struct Tolerance {
    double share_of_largest, amount;
  };

  /// It throws NeverEnds if no choices lead out.
  explicit ValueIteration(Component const& component);

  enum class Result : std::uint8_t {
    Settled,
    Tied,  // the values have a limit, but rounding hides whether it is best to go on for ever
    Unbounded,
  };
  /// Unless the values are unbounded, the policy is then sure to end.
  Result converge(Tolerance tolerance);

  /// Whether it ends under all choices.
  [[nodiscard]] bool always_ends() const { return always_ends_; }
  [[nodiscard]] double value(std::size_t state) const { return values_[std::min(state, values_.size() - 1)]; }
  [[nodiscard]] double value_of(StateGraph::Edge edge) const {
    return component_->terms[edge.label].constant + component_->terms[edge.label].coefficient * value(edge.to);
  }
  [[nodiscard]] Policy const& policy() const { return policy_; }

 private:
  enum class Choices : std::uint8_t { Fixed, Improved };

  bool iterate(Choices choices, Tolerance tolerance);
  double updated(std::size_t state, Choices choices);
  bool is_stuck();
  bool eliminate();

  Component const* component_;
  std::vector<double> values_;  // with a 0 at the end, for `done`
  std::vector<double> boosts_;  // by which a change is multiplied, to allow for the edges from a state to itself
  Policy policy_;
  bool always_ends_;
};

/// As in Worth, for each state of a component.
struct ComponentValues {
  std::vector<double> values, errors, tolls;
  Policy policy;
};

/// In error_bound.cpp. It throws NeverEnds, and `std::domain_error` if there are choices but no best ones.
ComponentValues values_of(Component const& component);

/// For a game whose best choices would never end.
[[noreturn]] void refuse_endless_play(bool passes_turn);

}  // namespace tabletop::detail
