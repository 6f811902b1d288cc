// A chain is in a state as often as it arrives there. So the mean numbers of visits satisfy one equation for each
// state:
//
//   visits(j) = (1 if j is the start) + the sum, over the steps from any i to j, of visits(i) * weight / total(i)
//
// With rate(i) for visits(i) / total(i), and any step from j to itself moved to the left, all factors are whole
// numbers:
//
//   leaving(j) * rate(j) = (1 if j is the start) + the sum, over the steps from another i to j, of weight * rate(i)
//
// Rolling a d6 until it shows 6, the start has total 6 and leaving 1. Its rate is 1, and so it has 6 visits.
//
// Only states that can reach each other need their equations solved together, so they are solved a component at a time.
#include <algorithm>
#include <tabletop/detail/flow.hpp>

#include "components.hpp"
#include "equations.hpp"

namespace tabletop::detail {

void Flow::add_step(std::size_t from, std::size_t to, BigInt const& weight) {
  charge(price::allocate + price::new_number(words(weight)));
  for (; states_.size() <= std::max(from, to); states_.emplace_back()) {
    check_outcomes(real(states_.size() + 1));
    charge(price::chain_state);
  }
  states_[from].total += weight;
  if (from == to) return;
  states_[from].leaving += weight;
  states_[to].sources.push_back(from);
  states_[to].weights.push_back(weight);
}

std::optional<std::size_t> Flow::trap() const {
  std::vector<bool> can_end(states_.size());
  std::vector<std::size_t> waiting;
  auto const note = [&](std::size_t state) {
    if (!can_end[state]) waiting.push_back(state);
    can_end[state] = true;
  };
  for (std::size_t state = 0; state < states_.size(); ++state) {
    if (is_end(state)) note(state);
  }
  while (!waiting.empty()) {
    std::size_t const state = waiting.back();
    waiting.pop_back();
    std::ranges::for_each(states_[state].sources, note);
  }
  auto const found = std::ranges::find(can_end, false);
  if (found == can_end.end()) return std::nullopt;
  return static_cast<std::size_t>(found - can_end.begin());
}

void Flow::solve() {
  states_.front().rate = {1, 1};
  for_each_component(
      states_.size(), [&](std::size_t state) -> auto const& { return states_[state].sources; },
      [&](std::span<std::size_t const> component) {
        std::vector<std::size_t> rising{component.begin(), component.end()};
        std::ranges::sort(rising);
        solve_component(rising);
      });
}

/// The component's states are in rising order, and all their sources outside it are solved. Until it is solved itself,
/// the rate of a state holds its starts.
void Flow::solve_component(std::span<std::size_t const> component) {
  std::vector<Fraction> arrivals(component.size());
  Equations equations(component.size());
  for (std::size_t row = 0; row < component.size(); ++row) {
    State& state = states_[component[row]];
    arrivals[row] = std::move(state.rate);
    equations[row].factor = is_end(component[row]) ? BigInt{1} : state.leaving;
    for (std::size_t i = 0; i < state.sources.size(); ++i) {
      auto const inside = std::ranges::lower_bound(component, state.sources[i]);
      if (inside != component.end() && *inside == state.sources[i]) {
        equations[row].terms.push_back(
            {static_cast<std::size_t>(inside - component.begin()), std::move(state.weights[i])});
      } else {
        arrivals[row].add(states_[state.sources[i]].rate, state.weights[i]);
      }
    }
  }
  if (component.size() == 1) {
    arrivals.front().divide(equations.front().factor);
    states_[component.front()].rate = std::move(arrivals.front());
    return;
  }

  BigInt common = 1;
  for (auto const& arrival : arrivals) extend_multiple(common, arrival.denominator);
  for (std::size_t row = 0; row < component.size(); ++row) equations[row].constant = arrivals[row].over(common);
  Solution solution = solution_of(equations);
  common = times(common, solution.denominator);
  for (std::size_t row = 0; row < component.size(); ++row) {
    states_[component[row]].rate = {std::move(solution.numerators[row]), common};
  }
}

Fraction Flow::visits(std::size_t state) const {
  auto const& [numerator, denominator] = states_[state].rate;
  return {is_end(state) ? numerator : times(numerator, states_[state].total), denominator};
}

BigInt Flow::common_total() const {
  BigInt common = 1;
  for (std::size_t state = 0; state < states_.size(); ++state) {
    if (is_end(state)) extend_multiple(common, states_[state].rate.denominator);
  }
  return common;
}

}  // namespace tabletop::detail
