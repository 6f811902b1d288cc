// Code that a newcomer would write, and that is right with the standard library.
#include <numeric>
#include <tabletop/deal.hpp>
#include <tabletop/pool_folds.hpp>
#include <tabletop/repeat.hpp>
#include <tabletop/rules.hpp>
#include <tabletop/search.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

using namespace tabletop;

TEST_CASE("traps: a reference into a Map or a Set outlives any number of new entries") {
  Map<Int, Int> ours{{0, 7}};
  std::map<Int, Int> standard{{0, 7}};
  for (Int i = 0; i < 1000; ++i) {
    std::swap(ours[i + 1], ours[i]);
    std::swap(standard[i + 1], standard[i]);
    Int& out = ours[-2 * i - 1];
    out = ours[-2 * i - 2] + 1;
    standard[-2 * i - 1] = standard[-2 * i - 2] + 1;
  }
  CHECK(std::map(ours.begin(), ours.end()) == standard);

  Set<Int> set{0};
  Int const* const first = &*set.begin();
  for (Int i = 1; i < 1000; ++i) set.insert(i);
  CHECK(&*set.find(0) == first);
}

// A table that seeds its order does so from its own address, or from that of the program.
TEST_CASE("traps: a Set's order depends only on what was done to it") {
  std::vector<Set<std::string>> sets(20);
  for (auto& set : sets) {
    for (Int i = 0; i < 100; ++i) set.insert(std::to_string(i));
  }
  for (auto const& set : sets) CHECK(std::ranges::equal(set, sets.front()));
}

TEST_CASE("traps: text in quotes is its letters, and is compared by them") {
  CHECK(uniform("BG") == uniform({'B', 'G'}));
  std::string const boy = "boy";  // at another address
  CHECK(uniform({"boy", "girl"}).probability(boy.c_str()) == Rational{1, 2});
  CHECK(uniform({"girl", boy.c_str(), "boy"}).size() == 2);
  CHECK(subst(boy.c_str(), "girl", uniform({"boy", "girl"})).is_certain());
}

TEST_CASE("traps: a start that is an int does not cut short the Int that a step gives") {
  constexpr Int large = Int{1} << 40;
  auto const doubled = [](Int n) { return std::array{n * 2}; };
  CHECK(bfs(1, doubled, large).cost(large) == 40);
  CHECK(bfs(std::vector{1, 3}, doubled, large).cost(large) == 40);
  CHECK(dijkstra(
            1,
            [](Int n) {
              return std::array{std::pair{n * 2, 3}};
            },
            large)
            .cost(large) == 120);
  CHECK(after_steps(1, 40, [](Int n) { return n * 2; }) == large);

  using Two = std::pair<Int, Int>;
  auto const both = [](Two two) { return std::array{Two{two.first * 2, two.second + 1}}; };
  CHECK(bfs(std::pair{1, 0}, both, Two{large, 40}).reached().size() == 41);
  CHECK(bfs(std::pair{1, 0}, both, std::pair{4, 2}).reached().size() == 3);

  auto const add = [](Int sum, Int face, Int count) { return sum + face * count * large; };
  auto const add_all = [&](Int sum, Int face, std::span<Int const> counts) { return add(sum, face, counts[0]); };
  CHECK(fold(Pool{2, d6}, 0, add).max() == 12 * large);
  CHECK(fold_up({Pool{2, d6}}, 0, add_all).max() == 12 * large);
  CHECK(fold(Bag<Int>{{1, 2}, {5, 2}}, 2, 0, add).max() == 10 * large);
  CHECK(fold_piles(Bag<Int>{{1, 2}, {5, 2}}, {2, 1}, 0, add_all).max() == 10 * large);
  CHECK(mean(sum_until(1, at_least(large), [](Int n) { return certain(Two{n * 2, 1}); })) == 40);
}

TEST_CASE("traps: each day refuses an input that would keep it busy, at a limit that it names") {
  support::Shell const shell;
  std::string const wide_map = R"(awk 'BEGIN { for (i = 0; i < 4000; ++i) printf "%04000d\n", 0 }')";
  for (auto const& [command, limit] : std::map<std::string, std::string>{
           {"(echo Player 1:; seq 60; echo; echo Player 2:; seq 61 120) | combat", "limit of 100 cards"},
           {"seq 200001 | pebbles", "limit of 200,000 pebbles"},
           {wide_map + " | head -n 501 | crucible", "limit of 2,000,000 cells"},
           {wide_map + " | head -n 2501 | tr 0 . | guard", "limit of 10,000,000 cells"}}) {
    CHECK_CONTAINS(shell.run(command).err, limit);
  }
  std::string const long_game =
      "printf '%s\\n' 'Player 1:' "
      "54 38 66 52 5 21 39 10 11 82 45 37 85 51 97 91 67 17 81 34 25 53 92 100 65 "
      "6 59 77 40 80 24 95 31 74 26 48 32 46 20 88 43 69 96 22 8 68 47 83 12 7 "
      "'' 'Player 2:' "
      "42 87 89 71 19 79 72 60 44 62 23 15 36 94 57 29 99 55 28 90 2 70 75 3 86 "
      "41 14 76 30 35 93 1 78 56 50 4 63 13 27 49 84 61 58 64 16 33 9 98 73 18 ";
  CHECK_CONTAINS(shell.run(long_game + "| combat").err, "limit of 30,000,000 rounds");
}

TEST_CASE("traps: a draw in every order that is refused leads to Bag") {
  Budget const budget{0.001};
  auto const lottery = [](auto& roll) {
    std::vector<Int> balls(23);
    std::iota(balls.begin(), balls.end(), 1);
    Int total = 0;
    for (int i = 0; i < 6; ++i) total += roll.take(balls);
    return total;
  };
  CHECK_CONTAINS(thrown<LimitError>([&] { return odds_of(lottery); }), "Bag");
}
