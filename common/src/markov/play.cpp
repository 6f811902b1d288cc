// The best choices are found in floating point first (value iteration). A small game is then solved exactly for those
// choices, which are improved until none can be (policy iteration). So is any game that floating point cannot settle.
#include <cmath>
#include <tabletop/play.hpp>

#include "endless_node.hpp"
#include "state_values.hpp"
#include "value_iteration.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// Improves the choices until they are exactly the best, and then prefers the first among equals if the game still
/// ends. Unless it `must` be exact, it gives up once the fractions get long. The gains must have exact means.
std::optional<Rational> exact_value(StateGraph const& game, Gains const& gains, Policy& choices, bool must) {
  auto const gain = [&](StateGraph::Edge edge) { return mean(gains[edge.label]); };
  for (int round = 0; must || round < 20; ++round) {
    auto const values = values_of(game.following(choices), gain, 1, Signs::Kept, must ? HUGE_VAL : 150);
    if (!values) return std::nullopt;
    Policy firsts = choices;
    bool improved = false;
    for (std::size_t state = 0; state < game.size(); ++state) {
      if (game.turn(state) == Turn::Chance) continue;
      auto const worth = [&](StateGraph::Edge edge) {
        Rational const rest = edge.to == StateGraph::done ? 0 : (*values)[edge.to] * game.label(edge).factor;
        return game.turn(state) == Turn::Highest ? gain(edge) + rest : -(gain(edge) + rest);
      };
      auto const options = game.edges(state);
      auto const best = std::ranges::max_element(options, {}, worth);
      firsts[state] = static_cast<std::size_t>(best - options.begin());
      if (worth(*best) == worth(options[choices[state]])) continue;
      choices[state] = firsts[state];
      improved = true;
    }
    if (improved && find_trap(game.following(choices))) refuse_unbounded();
    if (improved) continue;
    if (!find_trap(game.following(firsts))) choices = firsts;
    return values->front();
  }
  return std::nullopt;
}

}  // namespace

Play best_play(Process const& moves, std::vector<Turn> const& turns) {
  if (turns.size() != moves.size()) throw std::domain_error{"each state of a game needs a turn"};
  auto [graph, gains] = graph_of(moves, turns);
  return best_play(std::move(graph), std::move(gains));
}

Play best_play(StateGraph graph, Gains gains) {
  Operation const operation;
  std::vector<Approximation> means;
  means.reserve(gains.size());
  for (Endless const& gain : gains) means.push_back(mean(gain, Cutoff{1e-18}));
  bool const can_be_exact = std::ranges::all_of(means, [](Approximation const& gain) { return gain.within == 0; });
  NearPlay near = iterate_values(graph, means);

  constexpr std::size_t small_game = 4000;
  bool const must_be_exact = near.bounds.error > 3e-7 * std::max(std::abs(near.value), 1.0);
  if (must_be_exact && !can_be_exact) {
    throw std::domain_error{
        "this game goes on too long for gains that are only approximate; cap its endless rolls with min"};
  }
  auto const exact = can_be_exact && (must_be_exact || graph.size() <= small_game)
                         ? exact_value(graph, gains, near.choices, must_be_exact)
                         : std::nullopt;
  Approximation const value = exact ? *exact : Approximation{fraction_of(near.value), near.bounds.error};

  // Choices that are nearly the best give nearly the best mean, but may give quite another distribution.
  auto const total = [game = std::make_shared<StateGraph const>(std::move(graph)), gains = std::move(gains),
                      found = near.choices, are_sure = exact || near.lead > 0, can_be_exact] {
    if (!are_sure && !can_be_exact) {
      throw Unsettled{"the best choice is too close to tell; cap its endless rolls with min"};
    }
    Policy choices = found;
    if (!are_sure) exact_value(*game, gains, choices, true);
    return sum_of_gains(game->following(choices), gains);
  };
  return {std::move(near.choices), value,
          deferred(std::nullopt, total, [known = value](Cutoff const&) { return known; }), near.bounds.steps,
          near.lead};
}

}  // namespace tabletop
