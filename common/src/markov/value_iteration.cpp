// The strongly connected components are solved one at a time, from the end of the game backwards, by going over their
// states until nothing changes.
//
// Where some choices would never end, a component starts from the values of choices that do, and a choice is changed
// only for one that is strictly better. Such a change can make the game go on for ever only if that gains without
// bound.
#include "value_iteration.hpp"

#include <cmath>

#include <tabletop/markov/components.hpp>

namespace tabletop::detail {
namespace {

class ValueIteration {
 public:
  ValueIteration(Game const& game, std::span<Approximation const> gains)
      : game_{&game}, choices_(game.turns.size()), worth_(game.turns.size() + 1) {
    for (auto const& [value, within] : gains) {
      gains_.push_back(value.to_double());
      present_.gain_error = std::max(present_.gain_error, within);
    }
    for (Move const& kind : game.kinds) weights_.push_back(kind.weight.get_d());
  }

  NearPlay solve() && {
    std::size_t const done = game_->turns.size();
    auto const targets_of = [&](std::size_t state) {
      std::size_t const first = game_->firsts[state];
      return std::span{game_->targets}.subspan(first, state == done ? 0 : game_->firsts[state + 1] - first);
    };
    for_each_component(done + 1, targets_of, [&](std::span<std::size_t const> states) {
      if (states.front() != done) solve_component(states);
    });
    return {std::move(choices_), worth_.front().value, worth_.front().bounds, lead_};
  }

 private:
  static constexpr std::size_t outside = std::numeric_limits<std::size_t>::max();

  struct Worth {
    double value = 0;
    Bounds bounds;
    std::size_t place = outside;  // in the present component
  };

  /// Which options of a choice a search may follow.
  enum class Following : std::uint8_t { Chosen, Any, All };

  void solve_component(std::span<std::size_t const> states) {
    Bounds const beyond = load(states);
    bool const always_ends = !find_trap(Following::All);
    if (!always_ends) {
      if (auto const trap = find_trap(Following::Any)) throw NeverEnds{states[*trap]};
      iterate(false);
    }
    std::uint64_t const passes = iterate(true);
    if (!always_ends && find_trap(Following::Chosen)) refuse_unbounded();
    Bounds const bounds = bounds_of(present_, beyond, passes + 1000);
    lead_ = std::min(lead_, least_lead(present_, bounds.error));
    for (std::size_t place = 0; place < states.size(); ++place) {
      worth_[states[place]] = {present_.values[place], bounds};
      choices_[states[place]] = present_.places[place].choice;
    }
  }

  /// Gives the greatest bounds among the states that it leads to.
  Bounds load(std::span<std::size_t const> states) {
    present_.arcs.clear();
    present_.places.clear();
    present_.values.assign(states.size() + 1, 0);
    for (std::size_t place = 0; place < states.size(); ++place) worth_[states[place]].place = place;
    Bounds beyond;
    for (std::size_t const state : states) {
      std::size_t const first = game_->firsts[state];
      std::size_t const end = game_->firsts[state + 1];
      present_.places.push_back({present_.arcs.size(), present_.arcs.size() + end - first, game_->turns[state]});
      double total = 0;
      for (std::size_t move = first; move < end; ++move) total += weights_[game_->kind_of[move]];
      for (std::size_t move = first; move < end; ++move) {
        std::size_t const kind = game_->kind_of[move];
        double const chance = present_.places.back().turn == Turn::Chance ? weights_[kind] / total : 1;
        double const factor = real(game_->kinds[kind].factor);
        Worth const& next = worth_[game_->targets[move]];
        present_.arcs.push_back(
            {std::min(next.place, states.size()), chance * (gains_[kind] + factor * next.value), chance * factor});
        beyond = {std::max(beyond.error, next.bounds.error * std::abs(factor)),
                  std::max(beyond.steps, next.bounds.steps)};
      }
    }
    return beyond;
  }

  /// Searches backwards from the moves that leave the component, and gives a place that it did not reach. When it may
  /// follow any option, it chooses that one.
  std::optional<std::size_t> find_trap(Following following) {
    std::vector<char> can_leave(present_.places.size() + 1);
    can_leave.back() = 1;
    auto const leaves = [&](Component::Arc const& arc) { return can_leave[arc.to] == 1; };
    for (bool more = true; std::exchange(more, false);) {
      present_.begin_pass();
      for (std::size_t at = 0; at < present_.places.size(); ++at) {
        if (can_leave[at] == 1) continue;
        auto& [first, end, turn, choice] = present_.places[at];
        auto const arcs = present_.arcs_of(present_.places[at]);
        auto const way_out = std::ranges::find_if(arcs, leaves);
        if (way_out == arcs.end()) continue;
        if (turn != Turn::Chance && following == Following::Any) {
          choice = static_cast<std::size_t>(way_out - arcs.begin());
        }
        if (turn != Turn::Chance &&
            !(following == Following::All ? std::ranges::all_of(arcs, leaves) : leaves(arcs[choice]))) {
          continue;
        }
        can_leave[at] = 1;
        more = true;
      }
    }
    auto const trap = static_cast<std::size_t>(std::ranges::find(can_leave, 0) - can_leave.begin());
    return trap < present_.places.size() ? std::optional{trap} : std::nullopt;
  }

  double best_value(Component::Place& place, bool improve) const {
    double value = 0;
    if (place.turn == Turn::Chance) {
      for (auto const& arc : present_.arcs_of(place)) value += present_.value_of(arc);
      return value;
    }
    value = present_.value_of(present_.arcs[place.first + place.choice]);
    for (std::size_t arc = place.first; arc < place.end && improve; ++arc) {
      double const other = present_.value_of(present_.arcs[arc]);
      if ((place.turn == Turn::Highest ? other - value : value - other) <= 1e-12 * std::max(std::abs(value), 1.0)) {
        continue;
      }
      value = other;
      place.choice = arc - place.first;
    }
    return value;
  }

  /// Gives the number of passes. Values that still creep after very many are left for the exact solver.
  std::uint64_t iterate(bool improve) {
    for (std::uint64_t pass = 1;; ++pass) {
      present_.begin_pass();
      double change = 0;
      double largest = 1;
      for (std::size_t at = 0; at < present_.places.size(); ++at) {
        double const value = best_value(present_.places[at], improve);
        change = std::max(change, std::abs(value - std::exchange(present_.values[at], value)));
        largest = std::max(largest, std::abs(value));
      }
      if (largest > 1e30) refuse_unbounded();
      if (change <= 1e-13 * largest || pass == 100'000) return pass;
      if (pass % 1024 == 0 && find_trap(Following::Chosen)) refuse_unbounded();
    }
  }

  Game const* game_;
  std::vector<double> gains_, weights_;  // of each kind
  std::vector<std::size_t> choices_;
  std::vector<Worth> worth_;
  Component present_;
  double lead_ = HUGE_VAL;
};

}  // namespace

NearPlay iterate_values(Game const& game, std::span<Approximation const> gains) {
  return ValueIteration{game, gains}.solve();
}

void refuse_unbounded() {
  throw std::domain_error{
      "the best choice here has no bound, since going on for ever keeps gaining; give the game an end"};
}

}  // namespace tabletop::detail
