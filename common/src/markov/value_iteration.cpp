// Value iteration goes over the states until nothing changes. Where that creeps, as it does for a long random walk, the
// present choices are solved outright by elimination, which makes it policy iteration.
//
// Where some choices would never end, it starts from the values of choices that do, and a choice is changed only for
// one that is strictly better. Such a change can make the game go on for ever only if that keeps gaining.
#include "value_iteration.hpp"

#include "elimination.hpp"

#include <cmath>
#include <map>

namespace tabletop::detail {

ValueIteration::ValueIteration(Component const& component)
    : component_{&component},
      values_(component.graph.size() + 1),
      boosts_(component.graph.size(), 1),
      policy_(component.graph.size()),
      always_ends_{!find_trap(component.graph, Options::All, policy_)} {
  StateGraph const& graph = component.graph;
  if (auto const trap = always_ends_ ? std::nullopt : find_trap(graph, Options::Any, policy_)) throw NeverEnds{*trap};
  for (std::size_t state = 0; state < graph.size(); ++state) {
    double loop = 0;
    for (auto const edge : graph.edges(state)) loop += edge.to == state ? component.terms[edge.label].coefficient : 0;
    if (graph.turn(state) == Turn::Chance && loop < 1) boosts_[state] = 1 / (1 - loop);
  }
}

ValueIteration::Result ValueIteration::converge(Tolerance tolerance) {
  if (!always_ends_ && !iterate(Choices::Fixed, tolerance)) return Result::Unbounded;
  if (!iterate(Choices::Improved, tolerance)) return Result::Unbounded;
  if (!is_stuck()) return Result::Settled;
  find_trap(component_->graph, Options::Any, policy_);
  return Result::Tied;
}

bool ValueIteration::is_stuck() { return !always_ends_ && find_trap(component_->graph, Options::Chosen, policy_); }

/// One Bellman update.
inline double ValueIteration::updated(std::size_t state, Choices choices) {
  auto const edges = component_->graph.edges(state);
  Turn const turn = component_->graph.turn(state);
  if (turn == Turn::Chance) {
    double sum = 0;
    // The first edges tend to lead to the states that were updated last, so the others need not wait for those.
    for (auto const edge : std::views::reverse(edges)) sum += value_of(edge);
    return boosts_[state] == 1 ? sum : values_[state] + (sum - values_[state]) * boosts_[state];
  }
  double value = value_of(edges[policy_[state]]);
  for (std::size_t option = 0; option < edges.size() && choices == Choices::Improved; ++option) {
    double const other = value_of(edges[option]);
    // Noise must not make a tie look like a gain. Where that could trap the player, it includes what is left to
    // converge.
    double const noise = always_ends_ ? 1e-13 : 1e-10;
    if ((turn == Turn::Highest ? other - value : value - other) <= noise * std::max(std::abs(value), 1.0)) continue;
    value = other;
    policy_[state] = option;
  }
  return value;
}

/// Values that still creep after very many passes get a wide bound, and so are left to the exact solver.
bool ValueIteration::iterate(Choices choices, Tolerance tolerance) {
  constexpr int most_passes = 100'000;
  constexpr int between_looks = 16;
  constexpr double passes_in_elimination = 500;  // what that costs at the least, since it allocates for each term
  double change_before = HUGE_VAL;
  bool may_eliminate = true;
  for (int pass = 1; pass <= most_passes; ++pass) {
    double change = 0;
    double largest = 1;
    for (std::size_t state = 0; state < policy_.size(); ++state) {
      double const value = updated(state, choices);
      change = std::max(change, std::abs(value - std::exchange(values_[state], value)));
      largest = std::max(largest, std::abs(value));
    }
    charge(2 * real(component_->terms.size()));
    if (!(largest < 1e60)) return false;
    double const wanted = std::max(tolerance.share_of_largest * largest, tolerance.amount);
    if (change <= wanted) break;
    if (pass % between_looks != 0) continue;
    double const rate = change / std::exchange(change_before, change);
    if (change * std::pow(rate, passes_in_elimination / between_looks) <= wanted) continue;
    if (is_stuck()) {
      if (pass > passes_in_elimination) return false;  // before that, two players may still be finding their way out
    } else if (may_eliminate) {
      may_eliminate = eliminate();
    }
  }
  return true;
}

/// False if it is past a limit, or if it divides by zero.
bool ValueIteration::eliminate() {
  StateGraph const& graph = component_->graph;
  auto solved = if_affordable([&] {
    std::vector<EquationIn<double>> equations(graph.size(), {1, 0, {}});
    std::vector<double> values;
    values.reserve(graph.size() + 1);
    for (std::size_t state = 0; state < graph.size(); ++state) {
      auto& [factor, constant, terms] = equations[state];
      std::map<std::size_t, double> merged;
      auto const edges = graph.edges(state);
      for (auto const edge : graph.turn(state) == Turn::Chance ? edges : edges.subspan(policy_[state], 1)) {
        constant += component_->terms[edge.label].constant;
        if (edge.to == state) factor -= component_->terms[edge.label].coefficient;
        if (edge.to != state && edge.to != StateGraph::done) {
          merged[edge.to] += component_->terms[edge.label].coefficient;
        }
      }
      for (auto const& [other, coefficient] : merged) terms.push_back({other, coefficient});
      values.push_back(constant);
    }
    Elimination<double>{equations, std::identity{}}.solve(values);
    return values;
  });
  if (!solved || !std::ranges::all_of(*solved, [](double value) { return std::isfinite(value); })) return false;
  std::ranges::copy(*solved, values_.begin());
  return true;
}

void refuse_endless_play(bool passes_turn) {
  throw std::domain_error{
      passes_turn ? "this game has no best play, since each player would rather pass the turn for ever; give it an end"
                  : "the best choice here has no bound, since going on for ever keeps gaining; give the game an end"};
}

}  // namespace tabletop::detail
