// Shortest paths through states of any type that can be a key. `next(state)` gives a range of where one can go.
//
//   bfs(start, next)                  next gives states, each one step away
//   dijkstra(start, next)             next gives pairs of a state and the cost of getting there, which is not negative
//
// The start may be a list of states. A third argument is a goal, either a state or a test, and the search stops there.
#pragma once

#include <algorithm>
#include <optional>
#include <queue>
#include <tabletop/hash.hpp>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/numbers/widened.hpp>
#include <tabletop/search/order_and_groups.hpp>
#include <vector>

namespace tabletop {

template <class State>
class Search {
 public:
  std::optional<State> goal;  // the nearest, if one was found

  [[nodiscard]] bool contains(State const& state) const { return places_.contains(state); }

  /// Of the cheapest way there. Like `path`, it throws `std::out_of_range` for a state that was not reached.
  [[nodiscard]] Int cost(State const& state) const { return visits_[place_of(state)].cost; }

  /// From a start to the state, with both.
  [[nodiscard]] std::vector<State> path(State const& state) const {
    std::vector<State> states;
    for (std::size_t at = place_of(state); at != nowhere; at = visits_[at].from) states.push_back(reached_[at]);
    std::ranges::reverse(states);
    return states;
  }

  /// The nearest first.
  [[nodiscard]] std::vector<State> const& reached() const& { return reached_; }
  [[nodiscard]] std::vector<State> reached() && { return std::move(reached_); }

  /// For a search to call: the state is reached from the one at that place in `reached`. False if it was already.
  bool reach(State const& state, Int cost, std::size_t from = nowhere) {
    if (!places_.try_emplace(state, reached_.size()).second) return false;
    reached_.push_back(state);
    visits_.push_back({cost, from});
    return true;
  }

  [[nodiscard]] Int cost_at(std::size_t place) const { return visits_[place].cost; }

  static constexpr std::size_t nowhere = std::numeric_limits<std::size_t>::max();

 private:
  struct Visit {
    Int cost;
    std::size_t from;
  };

  [[nodiscard]] std::size_t place_of(State const& state) const {
    auto const found = places_.find(state);
    if (found == places_.end()) throw std::out_of_range{"the search did not reach this state"};
    return found->second;
  }

  detail::FlatMap<State, std::size_t> places_;
  std::vector<State> reached_;
  std::vector<Visit> visits_;
};

namespace detail {

struct NoGoal {
  bool operator()(auto const& /*state*/) const { return false; }
};

template <class Goal, class State>
bool is_goal(Goal const& goal, State const& state) {
  if constexpr (std::predicate<Goal const&, State const&>) {
    return goal(state);
  } else if constexpr (requires { state == goal; }) {
    return state == goal;
  } else {
    return state == State(goal);  // a pair of `int`, where the states were widened
  }
}

/// A list is one state if `next` takes it, and otherwise several.
template <class Next, class Start>
auto starts_of(Start const& start) {
  if constexpr (std::conjunction_v<std::bool_constant<std::ranges::range<Start>>,
                                   std::negation<std::is_invocable<Next&, Start const&>>>) {
    return std::vector(start.begin(), start.end());
  } else {
    return std::vector<Start>(1, start);
  }
}

/// One of the things that `next` lists.
template <class Next, class Start>
using Listed = std::ranges::range_value_t<std::invoke_result_t<Next&, Start const&>>;

}  // namespace detail

/// The list of states that have been reached serves as the queue.
template <class Start, class Next, class Goal = detail::NoGoal>
auto bfs(Start const& start, Next next, Goal const& goal = {}) {
  auto const starts = detail::starts_of<Next>(start);
  using First = std::ranges::range_value_t<decltype(starts)>;
  using State = detail::Widened<First, detail::Listed<Next, First>>;
  Search<State> search;
  auto const ends_at = [&](State const& state, Int cost, std::size_t from) {
    if (search.reach(state, cost, from) && detail::is_goal(goal, state)) search.goal = state;
    return search.goal.has_value();
  };
  for (auto const& state : starts) {
    if (ends_at(state, 0, search.nowhere)) return search;
  }
  for (std::size_t at = 0; at < search.reached().size(); ++at) {
    State const here = search.reached()[at];  // a copy, since the list grows
    for (auto const& state : next(here)) {
      if (ends_at(state, search.cost_at(at) + 1, at)) return search;
    }
  }
  return search;
}

/// Puzzles have few different costs, so the states wait in one list for each, and only the costs are in a heap.
template <class Start, class Next, class Goal = detail::NoGoal>
auto dijkstra(Start const& start, Next next, Goal const& goal = {}) {
  auto const starts = detail::starts_of<Next>(start);
  using First = std::ranges::range_value_t<decltype(starts)>;
  using State = detail::Widened<First, decltype(detail::first_of(std::declval<detail::Listed<Next, First>>()))>;
  Search<State> search;
  // Each state waits with the place that it would be reached from.
  detail::FlatMap<Int, std::vector<std::pair<State, std::size_t>>> waiting;
  std::priority_queue<Int, std::vector<Int>, std::greater<>> costs;
  auto const offer = [&](State const& state, Int cost, std::size_t from) {
    auto& list = waiting[cost];
    if (list.empty()) costs.push(cost);
    list.emplace_back(state, from);
  };
  for (auto const& state : starts) offer(state, 0, search.nowhere);
  while (!costs.empty()) {
    Int const cost = costs.top();
    costs.pop();
    auto const cheapest = std::move(waiting[cost]);
    waiting.erase(cost);
    for (auto const& [here, from] : cheapest) {
      if (!search.reach(here, cost, from)) continue;
      if (detail::is_goal(goal, here)) search.goal = here;
      if (search.goal) return search;
      for (auto const& [state, more] : next(here)) {
        if (checked_int(more) < 0) throw std::domain_error{"a step's cost cannot be negative"};
        offer(state, checked_add(cost, checked_int(more)), search.reached().size() - 1);
      }
    }
  }
  return search;
}

}  // namespace tabletop
