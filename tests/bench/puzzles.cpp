// The helpers for puzzles, at the size of real inputs, beside the same by hand with the standard containers.
#include <queue>
#include <tabletop/grid.hpp>
#include <tabletop/repeat.hpp>
#include <tabletop/search.hpp>

#include "support/memory.hpp"
#include "timing.hpp"

using namespace tabletop;

namespace {

using Cart = std::pair<Point, Int>;

Int bfs_by_hand(Point start, auto next) {
  std::map<Point, Int> costs{{start, 0}};
  for (std::queue<Point> queue{{start}}; !queue.empty(); queue.pop()) {
    Int const cost = costs[queue.front()] + 1;
    for (Point const at : next(queue.front())) {
      if (costs.emplace(at, cost).second) queue.push(at);
    }
  }
  return std::ssize(costs);
}

Int dijkstra_by_hand(Cart start, auto next, Cart goal) {
  std::map<Cart, Int> costs{{start, 0}};
  std::priority_queue<std::pair<Int, Cart>, std::vector<std::pair<Int, Cart>>, std::greater<>> queue;
  for (queue.emplace(0, start); queue.top().second != goal;) {
    auto const [cost, here] = queue.top();
    queue.pop();
    if (cost > costs[here]) continue;
    for (auto const& [state, more] : next(here)) {
      auto const [entry, is_new] = costs.emplace(state, cost + more);
      if (is_new || cost + more < entry->second) queue.emplace(entry->second = cost + more, state);
    }
  }
  return queue.top().first;
}

void compare(std::string_view work, auto ours, auto by_hand) {
  Int a = 0;
  Int b = 1;
  double const seconds = seconds_for([&] { a = ours(); });
  print_row(work, seconds, seconds_for([&] { b = by_hand(); }));
  CHECK(a == b);
}

}  // namespace

TEST_CASE("helpers for puzzles") {
  support::Picker pick{1};
  Grid<Int> map{141, 141};
  for (Int& cell : map) cell = pick.between(1, 9);
  print_heading("by hand");

  auto const open = [&](Point at) {
    std::vector<Point> next = map.neighbours(at);
    std::erase_if(next, [&](Point to) { return map[to] == 9; });
    return next;
  };
  compare(
      "`bfs`, a maze of 141 by 141",
      [&] {
        return std::ssize(bfs(Point{70, 70}, open).reached());
      },
      [&] {
        return bfs_by_hand({70, 70}, open);
      });

  auto const runs = [&](Cart const& cart) {
    std::vector<std::pair<Cart, Int>> next;
    next.reserve(6);
    for (Point const way : {Point{cart.second, 1 - cart.second}, -Point{cart.second, 1 - cart.second}}) {
      for (Int length = 1, cost = 0; length <= 3 && map.contains(cart.first + way * length); ++length) {
        next.emplace_back(Cart{cart.first + way * length, 1 - cart.second}, cost += map[cart.first + way * length]);
      }
    }
    return next;
  };
  Cart const goal{{140, 140}, 0};
  compare(
      "`dijkstra`, a cart on that map", [&] { return dijkstra(Cart{}, runs, goal).cost(goal); },
      [&] { return dijkstra_by_hand({}, runs, goal); });

  auto const pebbles = [](auto& self, Int number, Int left) -> Int {
    Int power = 10;
    Int top = number;
    for (; top >= 100; top /= 100) power *= 10;
    if (left == 0) return 1;
    return top >= 10 ? self(number / power, left - 1) + self(number % power, left - 1)
                     : self(number == 0 ? 1 : number * 2024, left - 1);
  };
  auto const row = [](auto const& count) {
    return count(8'675'309, 75) + count(31'415, 75) + count(271, 75) + count(0, 75);
  };
  compare(
      "`memoised`, pebbles for 75 blinks", [&] { return row(memoised<Int(Int, Int)>(pebbles)); },
      [&] {
        std::map<std::pair<Int, Int>, Int> known;
        std::function<Int(Int, Int)> const count = [&](Int number, Int left) {
          Int& result = known[{number, left}];
          return result != 0 ? result : result = pebbles(count, number, left);
        };
        return row(count);
      });
}
