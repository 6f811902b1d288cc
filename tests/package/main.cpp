// The examples of the library's manuals, written as a user of the installed library would.
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/chunk.hpp>
#include <range/v3/view/enumerate.hpp>
#include <range/v3/view/sliding.hpp>
#include <range/v3/view/zip.hpp>
#include <tabletop/cyclic.hpp>
#include <tabletop/deal.hpp>
#include <tabletop/dice.hpp>
#include <tabletop/endless.hpp>
#include <tabletop/grid.hpp>
#include <tabletop/indices.hpp>
#include <tabletop/intervals.hpp>
#include <tabletop/joint.hpp>
#include <tabletop/match.hpp>
#include <tabletop/modular.hpp>
#include <tabletop/play.hpp>
#include <tabletop/pool_folds.hpp>
#include <tabletop/repeat.hpp>
#include <tabletop/rules.hpp>
#include <tabletop/search.hpp>
#include <tabletop/totals.hpp>

using namespace tabletop;

namespace {

enum class Season : std::uint8_t { Spring, Summer, Autumn, Winter };
consteval Season last_in_cycle(Season) { return Season::Winter; }
static_assert(step(Season::Spring, -1) == Season::Winter);

void dice() {
  fmt::print("{}", d4 + d(2));
  fmt::print("{} {}\n", d6 + d6 == 2 * d6, chance(3 * d6, at_least(16)));

  auto const hit = d20.and_then([](Int roll) { return roll == 20 ? 4 * d6 : roll >= 12 ? 2 * d6 : DieRoll{0}; });
  fmt::print("{}\n", mean(hit));
}

void mixture() {
  Mixture<Int> coin;
  coin.add(z(2), 1, 3);
  coin.add(1, 2, 3);
  fmt::print("{}\n", coin.finish().probability(1));
}

void rules() {
  auto const first = odds_of([](auto& roll) {
    Int const x = roll(d(2));
    Int const y = roll(d(2));
    roll.given(y >= x);
    return x;
  });
  fmt::print("{:p}", first);

  auto const done = [](Int coins) { return coins == 0 || coins == 5; };
  auto const bet = [](Int coins) { return weighted<Int>({{coins - 1, Rational{2, 3}}, {coins + 1, Rational{1, 3}}}); };
  fmt::print("{:.4f} {}\n", repeat_until(2, done, bet).probability(5), mean_steps(2, done, bet));

  fmt::print("{}\n", mean(d6.and_then([](Int seen) { return choose_max({DieRoll{seen}, d6}); })));
  fmt::print("{}\n", count_worlds(chance(3 * d6, at_least(16)), 6, 3));
}

void pools() {
  fmt::print("{}\n", mean(sum(Pool{4, d6}.keep_highest(3))));

  auto const spread = [](Pool const& dice) { return sum(dice.keep_highest()) - sum(dice.keep_lowest()); };
  fmt::print("{}\n", mean(and_then(Pool{2, d6}, spread)));

  Roll roll{Pool{3, d6}};
  do {
    Int const sixes = count(roll.dice(), exactly(6)).min();
    if (sixes == 2) fmt::print("{}\n", Rational{roll.weight(), roll.total()});
  } while (roll.next());

  auto const odds = joint_odds([](JointRoll& joint) {
    JointDice const a = joint(Pool{4, d6});
    JointDice const b = joint(Pool{4, d6});
    return std::vector{size(without(a, b)) >= 3 && sum(a) > sum(b)};
  });
  fmt::print("{}\n", odds.probability({1}));
}

void folds() {
  auto const add_pairs = [](Int pairs, auto /*kind*/, Int count) { return pairs + count / 2; };
  fmt::print("{}\n", fold(Pool{4, d6}, Int{0}, add_pairs).probability(0));

  Bag<std::string> const socks{{"black", 4}, {"grey", 4}, {"red", 2}};
  fmt::print("{}\n", fold(socks, 3, Int{0}, add_pairs).probability(0));
}

void piles() {
  Bag<std::string> const deck{{"ace", 4}, {"other", 48}};
  auto const both_have_one = [](bool so_far, std::string const& kind, auto counts) {
    return kind == "ace" ? counts[0] > 0 && counts[1] > 0 : so_far;
  };
  fmt::print("{}\n", fold_piles(deck, {1, 2}, false, both_have_one).probability(true));

  auto const hands = draw_until(deck, [](auto const& hand) { return hand.count("ace") > 0; });
  fmt::print("{}\n", mean(hands.transform(&Bag<std::string>::size)));
}

void opposed_and_endless() {
  fmt::print("{}\n", duel(Pool{3, d6}, Pool{2, d6}).probability({.won = 2}));
  auto const add_matches = [](Int matches, Int, auto counts) { return matches + std::min(counts[0], counts[1]); };
  fmt::print("{}\n", fold_down({Pool{1, d6}, Pool{2, d6}}, Int{0}, add_matches).probability(1));

  auto const throw_on = [](bool) { return d6.transform([](Int face) { return std::pair{face < 6, face}; }); };
  Endless const boom = sum_until(false, std::identity{}, throw_on);
  fmt::print("{} {}\n", mean(boom), (boom + d4).capped(9).probability(9));
}

void parsing() {
  auto const lines = lines_of("p=0,4 v=3,-3\nmove 2 to B\nGame 7: 3 blue, 4 red");
  auto const [x, y, dx, dy] = numbers_in<4>(lines[0]);
  auto const [crates, stack] = match<Int, char>(lines[1], "move {} to {}");
  fmt::print("{} {} {}\n", Point{x, y} + Point{dx, dy}, crates, stack);

  auto const [game, cubes] = split<2>(lines[2], ":");
  for (Field const cube : split(cubes, ",")) {
    auto const [number, colour] = words_in<2>(cube);
    if (colour == "red") fmt::print("{} has {}\n", game.text(), number.integer());
  }

  for (Line const& line : lines_of("push 1f\n407")) {
    if (auto const push = try_match<Field>(line, "push {}")) {
      fmt::print("{}\n", std::get<0>(*push).integer(16));
    } else {
      fmt::print("{}\n", digits_in(line));
    }
  }

  TextGrid const maze{lines_of("S.#\n.#."), "S.#"};
  Point const ahead = maze.find_one('S') + turn_right(Direction::Up);
  fmt::print("{} {}\n", maze[ahead], maze.neighbours(ahead).size());
}

struct Walker {
  Point at;
  Direction facing;
  bool operator==(Walker const&) const = default;
  [[nodiscard]] auto key() const { return std::tie(at, facing); }
};

void puzzles() {
  std::vector<std::string> const words{"one", "three", "five"};
  fmt::print("{} {}\n", product(std::array{2, 3, 7}), sum(words, [](auto const& word) { return word.size(); }));

  Indices<std::string> towns;
  for (char const* const name : {"Ely", "Rye", "Ely"}) towns.index_of(name);
  fmt::print("{} {} {}\n", towns.size(), towns.at("Rye"), towns[0]);

  Set<Walker> const seen{{{0, 0}, Direction::Up}};
  fmt::print("{}\n", seen.contains({{0, 0}, direction_of('^')}));

  auto const moves = [](Int n) { return std::array{n + 1, n * 2}; };
  fmt::print("{}\n", bfs(1, moves, 10).path(10));

  auto const multiples = [](Int n) { return std::array{n * 2, n * 3}; };
  fmt::print("{}\n", topological_order<Int>({6, 3, 2}, multiples).value());

  UnionFind<char> friends;
  friends.join('a', 'b');
  fmt::print("{}\n", friends.size_of('b'));

  Point const corner{2, 1};
  auto const steps = [](Point at) {
    return std::array{std::pair{at + Direction::Right, 3}, std::pair{at + Direction::Down, 1}};
  };
  auto const distance_left = [&](Point at) { return manhattan(at, corner); };
  fmt::print("{}\n", dijkstra(Point{}, steps, corner, distance_left).cost(corner));
  fmt::print("{}\n", on_shortest_paths(Point{}, steps, corner).size());

  auto const ways = memoised<Int(Int)>([](auto& self, Int n) -> Int { return n < 2 ? 1 : self(n - 1) + self(n - 2); });
  fmt::print("{} {}\n", ways(50), after_steps(1, 1'000'000'000'000, [](Int n) { return n * 2 % 100; }));

  fmt::print("{} {} {}\n", modulo(-1, 5), mod_power(2, 10, 1000), mod_inverse(3, 7));
  fmt::print("{}\n", chinese_remainder({{2, 3}, {3, 5}}).value().remainder);
  fmt::print("{}\n", (Intervals{1, 100} - Intervals{11, 20}).count());

  std::vector const row{1, 2, 3, 4};
  fmt::print("{} {}\n", row | ranges::views::chunk(2), row | ranges::views::sliding(3));
  for (auto const [a, b] : ranges::views::cartesian_product(row, row)) {
    if (a < b && a + b == 4) fmt::print("{} {}\n", a, b);
  }
  for (auto const [place, number] : ranges::views::enumerate(row)) fmt::print("{}:{} ", place, number);
  std::string const letters = "xy";
  for (auto const [letter, number] : ranges::views::zip(letters, row)) fmt::print("{}{}", letter, number);
  fmt::print("\n");
}

void games() {
  Endless const boom = sum(Pool{1, d6}.explode());
  fmt::print("{} {}\n", mean(boom), max_dice(boom, d8).capped(9).probability(9));
  Approximation const best = settled([&](Cutoff& at) { return mean(max_dice(boom, boom), at); });
  fmt::print("{:.4f}\n", best.value);

  auto const toss = [](bool) { return d(8192).transform([](Int face) { return std::pair{face == 1, Int{1}}; }); };
  Endless const tries = sum_until(false, std::identity{}, toss);
  Cutoff cutoff{1e-9};
  Rational const more = tries.capped(100'001, cutoff).probability(100'001);
  fmt::print("{:.7f} {}\n", more, cutoff.risk < 1e-9);

  Process const moves{{{std::nullopt, DieRoll{3}, 1}, {1, DieRoll{-1}, 1}},
                      {{std::nullopt, DieRoll{12}, 1}, {0, DieRoll{0}, 3}}};
  Play const play = best_play(moves, {Turn::Highest, Turn::Chance});
  fmt::print("{} {}\n", play.choices[0], play.value.value);
}

void budget() {
  try {
    Budget const budget{0.01};
    fmt::print("{}\n", mean(1000 * d100));
  } catch (LimitError const&) {
    fmt::print("refused\n");
  }
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  dice();
  mixture();
  rules();
  pools();
  folds();
  piles();
  opposed_and_endless();
  parsing();
  puzzles();
  games();
  budget();
  fmt::print("{}\n", groups(lines_of("1\r\n2\r\n\r\n3")).size());
}
