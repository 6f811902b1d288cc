// Shortest paths through states of any type that can be a key. `next(state)` gives a range of where one can go.
//
//   bfs(start, next)                  next gives states, each one step away
//   dijkstra(start, next)             next gives pairs of a state and the cost of getting there, which is not negative
//
// The start may be a list of states. A third argument is a goal, either a state or a test, and the search stops there.
// A state with a `dense_index()`, which numbers the states from 0 with few gaps, is kept in a vector and not hashed.
#pragma once

#include <algorithm>
#include <optional>
#include <tabletop/numbers/widened.hpp>
#include <tabletop/search/order_and_groups.hpp>
#include <tabletop/search/tables.hpp>

namespace tabletop {

/// What a search has found.
template <class State>
class Search {
 public:
  std::optional<State> goal;  // the nearest, if one was found

  [[nodiscard]] bool contains(State const& state) const { return ways_.get(state).place != nowhere; }

  /// Of the cheapest way there. Like `path`, it throws `std::out_of_range` for a state that was not reached.
  [[nodiscard]] Int cost(State const& state) const { return way_to(state).cost; }

  /// From a start to the state, with both.
  [[nodiscard]] std::vector<State> path(State const& state) const {
    std::vector<State> states;
    for (Place at = way_to(state).place; at != nowhere; at = way_to(reached_[at]).from) states.push_back(reached_[at]);
    std::ranges::reverse(states);
    return states;
  }

  /// The nearest first.
  [[nodiscard]] std::vector<State> const& reached() const& { return reached_; }
  [[nodiscard]] std::vector<State> reached() && { return std::move(reached_); }

  // The rest is for the searches below to call.

  using Place = std::uint32_t;  // in `reached`
  static constexpr Place nowhere = std::numeric_limits<Place>::max();

  /// Keeps this way to the state if it is the cheapest so far, and says whether it is.
  bool offer(State const& state, Int cost, Place from) {
    Way& way = ways_[state];
    if (way.cost != unknown && way.cost <= cost) return false;
    way = {cost, from, way.place};
    return true;
  }

  /// Counts the state as reached, and gives its place. That is `nowhere` if a cheaper way has been offered since.
  Place reach(State const& state, Int cost) {
    Way& way = ways_[state];
    if (way.cost < cost) return nowhere;
    if (way.place == nowhere) {
      if (reached_.size() == nowhere) throw std::length_error{"a search can reach at most 4,294,967,295 states"};
      way.place = static_cast<Place>(reached_.size());
      reached_.push_back(state);
    }
    return way.place;
  }

 private:
  static constexpr Int unknown = -1;

  struct Way {
    Int cost = unknown;
    Place from = nowhere, place = nowhere;
  };

  [[nodiscard]] Way way_to(State const& state) const {
    Way const way = ways_.get(state);
    if (way.place == nowhere) throw std::out_of_range{"the search did not reach this state"};
    return way;
  }

  detail::StateTable<State, Way> ways_;
  std::vector<State> reached_;
};

namespace detail {

struct NoGoal {
  bool operator()(auto const& /*state*/) const { return false; }
};

struct NoHeuristic {
  Int operator()(auto const& /*state*/) const { return 0; }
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

inline Int checked_cost(std::integral auto cost) {
  if (checked_int(cost) < 0) throw std::domain_error{"a step's cost, or a heuristic, cannot be negative"};
  return checked_int(cost);
}

/// Reaches the states in the order of their cost plus the heuristic, until `ends_at(state, cost)`.
template <class Start, class Next>
auto cheapest_first(Start const& start, Next& next, auto const& heuristic, auto ends_at) {
  auto const starts = starts_of<Next>(start);
  using First = std::ranges::range_value_t<decltype(starts)>;
  using State = Widened<First, decltype(first_of(std::declval<Listed<Next, First>>()))>;
  Search<State> search;
  BucketQueue<std::pair<State, Int>> waiting;
  auto const offer = [&](State const& state, Int cost, auto from) {
    if (search.offer(state, cost, from)) waiting.push(checked_add(cost, checked_cost(heuristic(state))), {state, cost});
  };
  for (auto const& state : starts) offer(state, 0, search.nowhere);
  while (!waiting.empty()) {
    for (auto const& [here, cost] : waiting.pop()) {
      auto const place = search.reach(here, cost);
      if (place == search.nowhere) continue;
      if (ends_at(here, cost)) {
        search.goal = here;
        return search;
      }
      for (auto const& [state, more] : next(here)) offer(state, checked_add(cost, checked_cost(more)), place);
    }
  }
  return search;
}

}  // namespace detail

/// The list of states that have been reached serves as the queue.
template <class Start, class Next, class Goal = detail::NoGoal>
auto bfs(Start const& start, Next next, Goal const& goal = {}) {
  auto const starts = detail::starts_of<Next>(start);
  using First = std::ranges::range_value_t<decltype(starts)>;
  using State = detail::Widened<First, detail::Listed<Next, First>>;
  using Place = typename Search<State>::Place;
  Search<State> search;
  auto const ends_at = [&](State const& state, Int cost, Place from) {
    if (!search.offer(state, cost, from)) return false;
    search.reach(state, cost);
    if (detail::is_goal(goal, state)) search.goal = state;
    return search.goal.has_value();
  };
  for (auto const& state : starts) {
    if (ends_at(state, 0, search.nowhere)) return search;
  }
  for (Place at = 0; at < search.reached().size(); ++at) {
    State const here = search.reached()[at];  // a copy, since the list grows
    Int const cost = search.cost(here) + 1;
    for (auto const& state : next(here)) {
      if (ends_at(state, cost, at)) return search;
    }
  }
  return search;
}

/// With a heuristic this is A*. `heuristic(state)` must never be more than the cost that is left from there to a goal.
/// The cost and the path of the goal are then the cheapest, though those of other states need not be.
template <class Start, class Next, class Goal = detail::NoGoal, class Heuristic = detail::NoHeuristic>
auto dijkstra(Start const& start, Next next, Goal const& goal = {}, Heuristic const& heuristic = {}) {
  return detail::cheapest_first(start, next, heuristic,
                                [&](auto const& state, Int /*cost*/) { return detail::is_goal(goal, state); });
}

/// Every state on any of the cheapest paths to a goal, or none if there is no path. The arguments are `dijkstra`'s.
template <class Start, class Next, class Goal>
auto on_shortest_paths(Start const& start, Next next, Goal const& goal) {
  std::optional<Int> least;
  auto const search = detail::cheapest_first(start, next, detail::NoHeuristic{}, [&](auto const& state, Int cost) {
    if (!least && detail::is_goal(goal, state)) least = cost;
    return least && cost > *least;
  });
  using State = typename decltype(search.goal)::value_type;

  // Walk back from the goals, along the steps that waste nothing.
  std::vector<State> goals;
  detail::StateTable<State, std::vector<State>> before;
  for (State const& here : search.reached()) {
    Int const cost = search.cost(here);
    if (!least || cost > *least) break;
    if (detail::is_goal(goal, here)) goals.push_back(here);
    for (auto const& [state, more] : next(here)) {
      if (search.contains(state) && search.cost(state) - cost == checked_int(more)) before[state].push_back(here);
    }
  }
  return bfs(goals, [&](State const& state) { return before.get(state); }).reached();
}

}  // namespace tabletop
