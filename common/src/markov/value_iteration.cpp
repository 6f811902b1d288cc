// Topological value iteration: the strongly connected components are solved one at a time, from the end of the game
// backwards, by going over their states until nothing changes.
//
// Where some choices would never end, a component starts from the values of choices that do, and a choice is changed
// only for one that is strictly better. Such a change can make the game go on for ever only if that gains without
// bound.
#include "value_iteration.hpp"

#include <cmath>

namespace tabletop::detail {
namespace {

class ValueIteration {
 public:
  ValueIteration(StateGraph const& game, std::span<Approximation const> gains)
      : game_{&game}, now_{&game, {}, std::vector<double>(game.size()), Policy(game.size())}, bounds_(game.size()) {
    for (auto const& [weight, factor] : game.labels()) {
      auto const& [gain, within] = gains[now_.labels.size()];
      now_.labels.push_back({weight.get_d(), gain.to_double(), real(factor)});
      now_.gain_error = std::max(now_.gain_error, within);
    }
  }

  NearPlay solve() && {
    for_each_component(*game_, [&](Subgraph const& component) { solve_component(component); });
    return {std::move(now_.choices), now_.values.front(), bounds_.front(), lead_};
  }

 private:
  void solve_component(Subgraph const& component) {
    PlayBounds const beyond = bounds_beyond(component);
    bool const always_ends = !find_trap(*game_, component, Options::All, now_.choices);
    if (!always_ends) {
      if (auto const trap = find_trap(*game_, component, Options::Any, now_.choices)) throw NeverEnds{*trap};
      iterate(component, Choices::Fixed);
    }
    std::uint64_t const passes = iterate(component, Choices::Improved);
    if (!always_ends) require_way_out(component);

    PlayBounds const bounds = bounds_of(now_, component, beyond, passes + 1000);
    lead_ = std::min(lead_, least_lead(now_, component, bounds.error));
    for (std::size_t const state : component.states) bounds_[state] = bounds;
  }

  /// The greatest among the states that it leads to. Those of its own states are still 0.
  [[nodiscard]] PlayBounds bounds_beyond(Subgraph const& component) const {
    PlayBounds beyond;
    for (std::size_t const state : component.states) {
      for (auto const edge : game_->edges(state)) {
        if (edge.to == StateGraph::done) continue;
        beyond = {std::max(beyond.error, bounds_[edge.to].error * std::abs(now_.labels[edge.label].factor)),
                  std::max(beyond.steps, bounds_[edge.to].steps)};
      }
    }
    return beyond;
  }

  void require_way_out(Subgraph const& component) {
    if (find_trap(*game_, component, Options::Chosen, now_.choices)) refuse_unbounded();
  }

  enum class Choices : std::uint8_t { Fixed, Improved };

  /// One Bellman update.
  double best_value(std::size_t state, Choices choices) {
    auto const edges = game_->edges(state);
    if (game_->turn(state) == Turn::Chance) {
      double sum = 0;
      double total = 0;
      for (auto const edge : edges) {
        sum += now_.labels[edge.label].weight * now_.value_of(edge);
        total += now_.labels[edge.label].weight;
      }
      return sum / total;
    }
    double value = now_.value_of(edges[now_.choices[state]]);
    for (std::size_t option = 0; option < edges.size() && choices == Choices::Improved; ++option) {
      double const other = now_.value_of(edges[option]);
      double const gain = game_->turn(state) == Turn::Highest ? other - value : value - other;
      if (gain <= 1e-12 * std::max(std::abs(value), 1.0)) continue;
      value = other;
      now_.choices[state] = option;
    }
    return value;
  }

  /// Gives the number of passes. Values that still creep after very many are left for the exact solver.
  std::uint64_t iterate(Subgraph const& component, Choices choices) {
    for (std::uint64_t pass = 1;; ++pass) {
      double change = 0;
      double largest = 1;
      std::size_t edges = 0;
      for (std::size_t const state : component.states) {
        double const value = best_value(state, choices);
        change = std::max(change, std::abs(value - std::exchange(now_.values[state], value)));
        largest = std::max(largest, std::abs(value));
        edges += game_->edges(state).size();
      }
      charge(2 * real(edges));
      if (largest > 1e30) refuse_unbounded();
      if (change <= 1e-13 * largest || pass == 100'000) return pass;
      if (pass % 1024 == 0) require_way_out(component);
    }
  }

  StateGraph const* game_;
  Iterate now_;
  std::vector<PlayBounds> bounds_;
  double lead_ = HUGE_VAL;
};

}  // namespace

NearPlay iterate_values(StateGraph const& game, std::span<Approximation const> gains) {
  return ValueIteration{game, gains}.solve();
}

void refuse_unbounded() {
  throw std::domain_error{
      "the best choice here has no bound, since going on for ever keeps gaining; give the game an end"};
}

}  // namespace tabletop::detail
