// Values that have stopped changing may still be far off. Fifty heads in a row add next to nothing with each try, and
// yet are sure to come in the end. So the error is bounded by what one step can be off, times the number of steps that
// play can take.
//
// That number is the value of a second game, in which every step gains 1. It too is found only roughly, and then
// checked: if each state's estimate is at least d more than what follows it, no play takes more than estimate / d steps
// (optimistic value iteration: Hartmanns and Kaminski, 2020).
#include "value_iteration.hpp"

#include <cmath>

namespace tabletop::detail {

namespace {

using Result = ValueIteration::Result;

/// What a state's edges give, and the most by which rounding moves that.
std::pair<double, double> bellman_value(Component const& component, ValueIteration const& now, std::size_t state) {
  auto const edges = component.graph.edges(state);
  Turn const turn = component.graph.turn(state);
  double value = turn == Turn::Chance ? 0 : now.value_of(edges.front());
  double size = 0;
  for (auto const edge : edges) {
    double const term = now.value_of(edge);
    if (turn == Turn::Chance) value += term;
    if (turn == Turn::Highest) value = std::max(value, term);
    if (turn == Turn::Lowest) value = std::min(value, term);
    size += std::abs(term) + std::abs(component.terms[edge.label].constant);
  }
  return {value, rounding_of(turn == Turn::Chance ? edges.size() : 1, size)};
}

/// What one look at each state shows.
struct Survey {
  double residual = 0;     // the most by which a value differs from what its edges give
  double rarest_path = 1;  // no path that meets each state at most once is less likely
  double largest = 1;      // of the values, whatever their signs
  double factor = 1;       // the largest, whatever its sign
  bool chooses = false;
  bool negates = false;
};

Survey survey_of(Component const& component, ValueIteration const& now) {
  Survey survey;
  for (std::size_t state = 0; state < component.graph.size(); ++state) {
    auto const [value, rounding] = bellman_value(component, now, state);
    survey.residual = std::max(survey.residual, std::abs(value - now.value(state)) + rounding);
    survey.largest = std::max(survey.largest, std::abs(now.value(state)));
    survey.chooses |= component.graph.turn(state) != Turn::Chance;
    double rarest = 1;
    for (auto const edge : component.graph.edges(state)) {
      auto const [chance, constant, coefficient] = component.terms[edge.label];
      rarest = std::min(rarest, chance);
      if (std::abs(coefficient) > chance) survey.factor = std::max(survey.factor, std::abs(coefficient) / chance);
      survey.negates |= coefficient < 0;
    }
    survey.rarest_path *= rarest;
  }
  survey.residual += component.rounding + component.gain_error;
  return survey;
}

/// Whether a step counts for more once it has been multiplied, as an error does.
enum class Factors : std::uint8_t { Counted, Ignored };

/// A bound on the mean number of steps from each state, under any options within the margin of the best.
std::vector<double> most_steps(Component const& component, ValueIteration const& now, double margin, Factors factors) {
  std::size_t const states = component.graph.size();
  Component counting;
  counting.terms.reserve(component.terms.size());
  for (std::size_t state = 0; state < states; ++state) {
    bool const is_roll = component.graph.turn(state) == Turn::Chance;
    auto const edges = component.graph.edges(state);
    for (auto const& edge : edges) {
      bool const is_chosen = &edge == &edges[now.policy()[state]];
      if (!is_roll && !is_chosen && std::abs(now.value_of(edge) - now.value(state)) > margin) continue;
      auto const [chance, constant, coefficient] = component.terms[edge.label];
      double const carried = factors == Factors::Counted ? std::max(std::abs(coefficient), chance) : chance;
      counting.add(state, edge.to, {chance, chance, carried}, is_roll ? Turn::Chance : Turn::Highest);
    }
  }
  std::vector<double> steps(states, HUGE_VAL);
  ValueIteration estimate{counting};
  if (!estimate.always_ends()) return steps;
  if (estimate.converge({.share_of_largest = 1e-15, .amount = 0.25}) != Result::Settled) return steps;
  double drop = 1;  // the least by which an estimate exceeds what follows it
  for (std::size_t state = 0; state < states; ++state) {
    auto const [with_step, rounding] = bellman_value(counting, estimate, state);
    drop = std::min(drop, estimate.value(state) > 0 ? estimate.value(state) - (with_step - 1) - 2 * rounding : 0);
  }
  for (std::size_t state = 0; state < states && drop > 0; ++state) steps[state] = estimate.value(state) / drop;
  return steps;
}

}  // namespace

ComponentValues values_of(Component const& component) {
  std::size_t const states = component.graph.size();
  charge(price::chain_state + 4 * price::explored_edge * real(component.terms.size()));
  ValueIteration now{component};
  Result const result = now.converge({.share_of_largest = 1e-12, .amount = 0});
  auto const [residual, rarest_path, largest, factor, chooses, negates] = survey_of(component, now);
  if (result == Result::Unbounded && chooses) refuse_endless_play(negates && largest <= 2);

  double const margin = 1e-5 * largest;  // the error must be less, or worse options count too
  bool const multiplies = factor > 1;
  std::vector<double> const steps = most_steps(component, now, margin, Factors::Ignored);
  std::vector<double> const scaled = multiplies ? most_steps(component, now, margin, Factors::Counted) : steps;
  // Choices that are sure to end have a path out from each state. That bounds a small component even if other choices,
  // no worse than those, could go on for ever.
  double const by_paths = multiplies ? HUGE_VAL : real(states) / rarest_path;
  double const worst = residual * std::min(std::ranges::max(scaled), by_paths);
  bool const is_bounded = result == Result::Settled && (!chooses || residual == 0 || 2 * factor * worst <= margin);

  ComponentValues found{.values = {}, .errors = {}, .tolls = {}, .policy = now.policy()};
  for (std::size_t state = 0; state < states; ++state) {
    double const own = residual > 0 || multiplies ? residual * std::min(scaled[state], by_paths) : 0;
    double const beyond = multiplies ? component.error_beyond * scaled[state] : component.error_beyond;
    found.values.push_back(now.value(state));
    found.errors.push_back(is_bounded ? own + beyond : HUGE_VAL);
    double const toll = is_bounded || !chooses ? component.toll * steps[state] : HUGE_VAL;
    found.tolls.push_back((component.toll > 0 ? toll : 0) + component.toll_beyond);
  }
  return found;
}

}  // namespace tabletop::detail
