// Each search is held against a table of all distances, on small random graphs.
#include <numeric>
#include <tabletop/search.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

using Nodes = std::vector<std::size_t>;

struct Graph {
  static constexpr std::size_t size = 7;
  static constexpr Int far = 1'000'000;

  /// Its distances are by Floyd and Warshall's method.
  Graph(support::Picker& pick, Int least_cost, Int most_cost, bool both_ways = false) {
    for (auto& row : cost) row.fill(far);
    for (Int edges = pick.between(0, 14); edges > 0; --edges) {
      auto const from = static_cast<std::size_t>(pick.between(0, size - 1));
      auto const to = static_cast<std::size_t>(pick.between(0, size - 1));
      cost[from][to] = pick.between(least_cost, most_cost);
      if (both_ways) cost[to][from] = cost[from][to];
    }
    distance = cost;
    for (std::size_t i = 0; i < size * size * size; ++i) {
      std::size_t const via = i / size / size;
      Int& direct = distance[i / size % size][i % size];
      direct = std::min(direct, distance[i / size % size][via] + distance[via][i % size]);
    }
    for (std::size_t at = 0; at < size; ++at) has_cycle |= std::exchange(distance[at][at], 0) < far;
  }

  [[nodiscard]] Nodes after(std::size_t from) const {
    Nodes next;
    for (std::size_t to = 0; to < size; ++to) {
      if (cost[from][to] < far) next.push_back(to);
    }
    return next;
  }

  [[nodiscard]] std::vector<std::pair<std::size_t, Int>> steps(std::size_t from) const {
    std::vector<std::pair<std::size_t, Int>> next;
    for (std::size_t const to : after(from)) next.emplace_back(to, cost[from][to]);
    return next;
  }

  /// Of a search from 0 and 1, which may have had the goal 6.
  void check(Search<std::size_t> const& search, bool stops) const {
    auto const nearest = [&](std::size_t to) { return std::min(distance[0][to], distance[1][to]); };
    CHECK(search.goal.has_value() == (stops && nearest(6) < far));
    CHECK(std::ranges::is_sorted(search.reached(), {}, nearest));
    for (std::size_t to = 0; to < size; ++to) {
      if (!search.contains(to)) {
        CHECK(nearest(to) >= (stops ? nearest(6) : far));
        CHECK_THROWS_AS(search.cost(to), std::out_of_range);
        continue;
      }
      Nodes const path = search.path(to);
      Int length = 0;
      for (std::size_t i = 1; i < path.size(); ++i) length += cost[path[i - 1]][path[i]];
      CHECK((path.front() <= 1 && path.back() == to && length == nearest(to) && search.cost(to) == length));
    }
  }

  std::array<std::array<Int, size>, size> cost{}, distance{};
  bool has_cycle = false;
};

struct Numbered {
  std::size_t node;
  [[nodiscard]] std::size_t dense_index() const { return node; }
};

}  // namespace

TEST_CASE("search: bfs and dijkstra find the shortest paths") {
  support::Picker pick{1};
  for (int i = 0; i < 300; ++i) {
    Graph const plain{pick, 1, 1};
    auto const after = [&](std::size_t from) { return plain.after(from); };
    plain.check(bfs(Nodes{0, 1}, after), false);
    plain.check(bfs(Nodes{0, 1}, after, std::size_t{6}), true);

    Graph const costly{pick, 0, 9};
    auto const steps = [&](std::size_t from) { return costly.steps(from); };
    costly.check(dijkstra(Nodes{0, 1}, steps), false);
    costly.check(dijkstra(Nodes{0, 1}, steps, [](std::size_t node) { return node == 6; }), true);
  }
  CHECK_THROWS_AS(dijkstra(0, [](int) { return std::array{std::pair{1, -1}}; }), std::domain_error);
  auto const shorter = [](std::string const& word) { return std::array{word.substr(word.empty() ? 0 : 1)}; };
  CHECK(bfs(std::string{"abc"}, shorter).cost("") == 3);  // a string is a list, but here it is one state
}

TEST_CASE("search: any heuristic that never overstates finds the cheapest way, in a dense table too") {
  support::Picker pick{4};
  for (int i = 0; i < 1000; ++i) {
    Graph const graph{pick, 0, 9};
    std::array<Int, Graph::size> guess{};  // at random, so that a state may have to be opened again
    for (std::size_t at = 0; at < Graph::size; ++at) {
      guess[at] = pick.between(0, std::min<Int>(graph.distance[at][6], 30));
    }
    auto const steps = [&](Numbered from) {
      std::vector<std::pair<Numbered, Int>> next;
      for (auto const& [to, cost] : graph.steps(from.node)) next.emplace_back(Numbered{to}, cost);
      return next;
    };
    auto const is_last = [](Numbered at) { return at.node == 6; };
    auto const search = dijkstra(Numbered{0}, steps, is_last, [&](Numbered at) { return guess[at.node]; });
    REQUIRE(search.goal.has_value() == (graph.distance[0][6] < Graph::far));
    if (!search.goal) continue;
    auto const path = search.path({6});
    Int length = 0;
    for (std::size_t to = 1; to < path.size(); ++to) length += graph.cost[path[to - 1].node][path[to].node];
    CHECK((path.front().node == 0 && length == graph.distance[0][6] && search.cost({6}) == length));
  }
}

TEST_CASE("search: a state is on a shortest path if going by way of it wastes nothing") {
  support::Picker pick{5};
  for (int i = 0; i < 1000; ++i) {
    Graph const graph{pick, 0, 2, i % 2 == 0};
    auto const to_goal = [&](std::size_t from) { return std::min(graph.distance[from][5], graph.distance[from][6]); };
    Nodes expected;
    for (std::size_t via = 0; via < Graph::size; ++via) {
      if (to_goal(0) < Graph::far && graph.distance[0][via] + to_goal(via) == to_goal(0)) expected.push_back(via);
    }
    auto const steps = [&](std::size_t from) { return graph.steps(from); };
    Nodes found = on_shortest_paths(std::size_t{0}, steps, [](std::size_t node) { return node >= 5; });
    std::ranges::sort(found);
    CHECK(found == expected);
  }
}

TEST_CASE("search: the topological order is the first permutation that fits") {
  support::Picker pick{2};
  for (int i = 0; i < 100; ++i) {
    Graph const graph{pick, 1, 1};
    Nodes nodes(Graph::size);
    std::iota(nodes.begin(), nodes.end(), 0);
    auto const order = topological_order(nodes, [&](std::size_t from) { return graph.after(from); });
    REQUIRE(order.has_value() == !graph.has_cycle);
    auto const fits = [&] {
      for (std::size_t pair = 0; pair < Graph::size * Graph::size; ++pair) {
        if (pair / Graph::size > pair % Graph::size &&
            graph.cost[nodes[pair / Graph::size]][nodes[pair % Graph::size]] == 1) {
          return false;
        }
      }
      return true;
    };
    while (order && !fits()) std::ranges::next_permutation(nodes);
    CHECK(order.value_or(nodes) == nodes);
  }
}

TEST_CASE("search: union-find groups what is connected") {
  support::Picker pick{3};
  for (int i = 0; i < 200; ++i) {
    Graph const graph{pick, 1, 1, true};
    UnionFind<std::size_t> sets;
    std::size_t joins = 0;
    for (std::size_t from = 0; from < Graph::size; ++from) {
      for (std::size_t const to : graph.after(from)) joins += sets.join(from, to) ? 1U : 0U;
    }
    for (std::size_t a = 0; a < Graph::size; ++a) {
      CHECK(sets.size_of(a) ==
            std::ranges::count_if(graph.distance[a], [](Int distance) { return distance < Graph::far; }));
      for (std::size_t b = 0; b < Graph::size; ++b) {
        CHECK((sets.find(a) == sets.find(b)) == (graph.distance[a][b] < Graph::far));
      }
    }
    CHECK(sets.groups().size() == Graph::size - joins);
  }
}
