// What the evaluator works out only once, against asking in ways that give it nothing to reuse.
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace {

support::Reply ask_within(double effort, std::string const& text) {
  support::Options options;
  options.effort = effort;
  auto reply = support::ask(dice::day(), text, options);
  INFO(text << "\n" << reply.said);
  REQUIRE(reply.ok);
  return reply;
}

}  // namespace

TEST_CASE("dice: a sweep gives what its questions give one by one, in whichever order its names stand") {
  std::string const names = "x = (n)d20\ny = if k == 1 then x else (t)d4\nhit(a, b) = (a)d20 + d2 > b\n";
  for (std::string const question : {"chance(x >= 9*t)", "chance(8*t <= (n)d20kh(k) + 3d20 < 50)", "mean(y + k)",
                                     "chance((n + 4)d20 in {t, 20*t..40*t})", "chance(hit(n, 7*t) or k == t)",
                                     "variance(r <- (n)d6; (r > 2*t) * (k)d4 + r)"}) {
    for (std::string const loops : {"n in 2..4, k in 1..2, t in 1..3", "t in {1, 3, 1}, k in 1..2, n in t..4"}) {
      auto const swept = ask_within(1, fmt::format("{}{} for {}", names, question, loops));
      std::string single = names;
      for (auto const& answer : swept.answers) {
        for (auto const& value : answer.sweep->values) single += fmt::format("{} = {}\n", value.name, value.number);
        single += question + "\n";
      }
      CHECK(swept.values() == ask_within(1, single).values());
    }
  }
}

TEST_CASE("dice: a sweep makes each roll once, and adds up its weights once") {
  for (std::string const text :
       {"chance((n)d50 >= t) for n in 30..34, t in 1..600", "chance((n)d50 >= t) for t in 1..600, n in 30..34",
        "hit(n, t) = (n)d50 >= t\nchance(hit(n, t)) for t in 1..600, n in 30..34"}) {
    CHECK(ask_within(0.04, text).answers.size() == 3000);
  }
}

TEST_CASE("dice: the mean and variance of a sum are those of its distribution, and need none") {
  for (std::string const roll : {"3d6 - 2d4 + 1", "-(d4 - 2)d6 * 3", "(d4)d{1,5} + x + x", "pool(d4, x)",
                                 "3d6!ro1 ++ 4d4kh2", "pool(2, x) * -2", "sum(2d6min3) + max(x, x)"}) {
    auto const values = ask_within(1, fmt::format("x = 2d4 + d6 / 2\nmean({0})\nvariance({0})\nmean(r <- {0}; r)\n"
                                                  "variance(r <- {0}; r)",
                                                  roll))
                            .values();
    CHECK(values.at(0) == values.at(2));
    CHECK(values.at(1) == values.at(3));
  }
  CHECK(ask_within(0.001, "x = 1000000d6\nmean(x + 1)\nvariance(x - 1000000d6min6 + x)").values() ==
        std::vector<std::string>{"3500001", "17500000/3"});
}

TEST_CASE("dice: a rule that rolls the same pools in every call splits them once") {
  // The attacker's chance in a battle, by listing the dice.
  std::map<std::pair<support::Int, support::Int>, mpq_class> wins;
  std::map<std::pair<support::Int, support::Int>, support::Odds<support::Int>> throws;
  for (support::Int a = 0; a <= 25; ++a) {
    for (support::Int b = 0; b <= 25; ++b) {
      wins[{a, b}] = b == 0 ? 1 : 0;
      if (a == 0 || b == 0) continue;
      support::Int const pairs = std::min({a, b, support::Int{2}});
      auto const count_wins = [&](naive::Dice const& x, naive::Dice const& y) -> support::Int {
        return (naive::nth(x, 1) > naive::nth(y, 1) ? 1 : 0) +
               (pairs > 1 && naive::nth(x, 2) > naive::nth(y, 2) ? 1 : 0);
      };
      std::pair const sizes{std::min<support::Int>(a, 3), std::min<support::Int>(b, 2)};
      if (!throws.contains(sizes)) {
        throws[sizes] = naive::both(naive::roll(sizes.first, naive::sides(6)),
                                    naive::roll(sizes.second, naive::sides(6)), count_wins);
      }
      for (auto const& [won, chance] : throws[sizes]) wins[{a, b}] += chance * wins[{a - pairs + won, b - won}];
    }
  }
  for (std::string const rest :
       {"n <- min(a, b, 2); w <- (nth(x, 1) > nth(y, 1)) + (n > 1 and nth(x, 2) > nth(y, 2)); f(a - n + w, b - w)",
        "w <- sum(nth(x, i) > nth(y, i) for i in 1..min(a, b, 2)); f(a - min(a, b, 2) + w, b - w)",
        "w <- (highest(x) > highest(y)) + (min(a, b) > 1 and nth(x, 2) > nth(y, 2)); v <- b - w; f(a + w - min(a, b, "
        "2), v)"}) {
    std::string const rule = "f(a, b) = if a == 0 or b == 0 then b == 0 else x <- (min(a, 3))d6; y <- (min(b, 2))d6; ";
    CHECK(ask_within(0.06, rule + rest + "\nchance(f(25, 25))").values().at(0) == wins[{25, 25}].get_str());
  }
  // The division is never reached where it would fail.
  CHECK(
      ask_within(1, "g(n) = p <- 2d2; if count(p == 1) > 0 then 2 / count(p == 1) + n else n\nmean(g(1) + g(2) + g(3))")
          .values()
          .at(0) == "39/4");
}

TEST_CASE("dice: comparisons inside the counts of dice are each worked out once") {
  std::string roll = "d6";
  for (int i = 0; i < 60; ++i) roll = fmt::format("(({} >= 99) + 1)d6", roll);
  CHECK(ask_within(0.01, fmt::format("mean({})", roll)).values().at(0) == "7/2");
}

TEST_CASE("dice: printing a long label is paid for") {
  support::Options options;
  options.effort = 0.01;
  CHECK_CONTAINS(
      support::ask(dice::day(), std::string(20'000, 'x') + ": chance(d6 > n) for n in 1..1000", options).said, "limit");
}
