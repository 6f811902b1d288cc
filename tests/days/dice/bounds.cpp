// Rare, large payoffs far out in the tails of endless rolls. The truth is summed from each roll's closed form.
#include <cmath>

#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

using Real = long double;

struct TailedRoll {
  std::string definitions, text;
  std::function<Real(Int)> at_least;  // for outcomes from 1 up
};

/// To reach n, a die must explode (n - 1) / sides times, and then show enough.
Real exploding_reaches(Int sides, Int n) {
  Real const one_face = 1 / static_cast<Real>(sides);
  Int const explosions = (n - 1) / sides;
  return std::pow(one_face, explosions) * static_cast<Real>(sides - (n - 1) % sides) * one_face;
}

TailedRoll tailed_roll(support::Picker& pick) {
  Int const sides = pick.one_of<Int>({2, 3, 6, 10});
  auto const one = [=](Int n) { return exploding_reaches(sides, n); };
  auto const better = [=](Int n) { return one(n) * (2 - one(n)); };
  auto const tries = [=](Int n) { return std::pow(1 - 1 / static_cast<Real>(sides), n - 1); };
  return pick.one_of<TailedRoll>({
      {"", fmt::format("d{}!", sides), one},
      {"", fmt::format("d{{1..{}}}!", sides), one},
      {"", fmt::format("2d{}!!kh1", sides), better},
      {"", fmt::format("max(d{0}!, d{0}!)", sides), better},
      {"tries(n) = if d(n) == 1 then 1 else 1 + tries(n)\n", fmt::format("tries({})", sides), tries},
  });
}

/// Ways to ask for a payoff of the roll, each with how many independent payoffs it adds up.
std::pair<std::string, Real> payoff_form(support::Picker& pick) {
  return pick.one_of<std::pair<std::string, Real>>({
      {"x <- {0}; if x >= {1} then {2} else x", 1},
      {"x <- {0}; if x >= {1} then {2} else x given x > 0", 1},
      {"x <- {0}; table(x >= {1}, 0 -> x, else -> {2})", 1},
      {"x <- {0}; max(x, product(x >= {1}, {2}))", 1},
      {"pay({0})", 1},
      {"pool(3, pay({0}))", 3},
      {"sum(pay({0}) for i in 1..2)", 2},
      {"pays(2)", 2},
  });
}

Real real_of(Rational const& value) { return std::stold(value.to_decimal(20)); }

}  // namespace

TEST_CASE("dice: a rare, large payoff in the tail of an endless roll is inside the bound") {
  int decisive = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    support::Picker pick{seed};
    TailedRoll const roll = tailed_roll(pick);
    Real const rarity = std::pow(10.0L, -pick.between(8, 22));
    Int threshold = 1;
    while (roll.at_least(threshold) > rarity) ++threshold;
    auto const payoff = static_cast<Int>(std::pow(10.0L, pick.between(9, 17)));

    Real first = roll.at_least(threshold) * static_cast<Real>(payoff);
    Real second = first * static_cast<Real>(payoff);
    decisive += first > 1e-5L ? 1 : 0;
    for (Int x = 1; x < threshold; ++x) {
      Real const chance = roll.at_least(x) - roll.at_least(x + 1);
      first += chance * static_cast<Real>(x);
      second += chance * static_cast<Real>(x * x);
    }

    auto const [form, times] = payoff_form(pick);
    std::string const text = fmt::format(
        "{0}pay(x) = if x >= {2} then {3} else x\npays(n) = if n == 0 then 0 else pay({1}) + pays(n - 1)\n"
        "mean({4})\nvariance({4})",
        roll.definitions, roll.text, threshold, payoff, fmt::format(fmt::runtime(form), roll.text, threshold, payoff));
    auto const reply = support::ask(dice::day(), text);
    CAPTURE(text, reply.said);
    REQUIRE(reply.ok);
    for (auto const& [answer, truth] :
         {std::pair{reply.answers[0], times * first}, {reply.answers[1], times * (second - first * first)}}) {
      Real const size = std::max(truth, 1.0L);
      CHECK(std::abs(real_of(std::get<Rational>(answer.value)) - truth) <= answer.within + 1e-13L * size);
      CHECK(answer.within <= 1e-6L * size);
    }
  }
  CHECK(decisive > 30);
}

TEST_CASE("dice: a verdict on approximate values is given only where their bounds decide it") {
  // The lottery's mean is 181.4, although its jackpot has the chance 2e-13.
  std::string const lottery = "lottery = x <- d6!; if x >= 100 then 1000000000000000 else x\n";
  for (std::string const question :
       {"chance(d6! - d6! >= 100) > 0", "d6! != min(d6!, 100)", "mean(lottery) > 181", "mean(lottery) < 182",
        "chance(y <- choose_max(lottery, 50); y == 50) < 1/1000", "mean({d6!}rr<=69) > 72"}) {
    auto const reply = support::ask(dice::day(), lottery + question);
    CAPTURE(question, reply.said);
    REQUIRE(reply.ok);
    CHECK(reply.values() == std::vector<std::string>{"true"});
    CHECK(reply.answers[0].within == 0);
  }
  // Each of these rests on an exact tie, which no bound can show.
  for (std::string const question :
       {"median((d3! - 1) % 3)", "mean(max(d8!, d6!)) >= mean(max(d6!, d8!))", "d6! - d4! == -(d4! - d6!)",
        "choose_max(max(d6!, d6!) + d3, max(d6!, d6!) + 2)", "1 / chance(d6! - d6! == d4! % 1 + 1000000)"}) {
    CAPTURE(question);
    CHECK_CONTAINS(support::ask(dice::day(), question).said, "too close to tell");
  }
}

TEST_CASE("dice: options that are too close to tell apart still have a best mean, but none is marked") {
  std::string const choice = "choose_max(max(d6!, d6!) + d3, max(d6!, d6!) + 2)";
  auto const reply = support::ask(dice::day(), fmt::format("mean({0})\noptions({0})", choice));
  REQUIRE(reply.answers.size() == 3);
  for (Answer const& answer : reply.answers) {
    CHECK(std::abs(std::get<Rational>(answer.value).to_double() - 7.8) <= answer.within);
    CHECK(!answer.chosen);
  }
}

TEST_CASE("dice: a roll that is cut off in a very rare branch still makes the answer approximate") {
  auto const reply = support::ask(dice::day(), "chance(if sum(80d2) == 80 then d6! > d6! else false)");
  REQUIRE(reply.ok);
  CHECK(reply.answers[0].within > 0);
}

TEST_CASE("dice: a listing outlives figures that cannot be bounded") {
  auto const reply = support::ask(dice::day(), "pot() = if d2 == 1 then 2 else pot() * 2\nx <- pot(); x + x");
  REQUIRE(reply.ok);
  CHECK(reply.odds().at("4") == support::fraction(1, 2));
  CHECK(std::get<Outcomes>(reply.answers[0].value).figures.value().first.value().is_unknown());
}

// The roll goes on upwards from 96 and downwards from 5, so a finer cut-off often changes nothing until it is 20 times
// finer.
TEST_CASE("dice: a bound that shrinks in jumps is followed until it will do") {
  std::string const rules =
      "up() = r <- d100; if r >= 96 then r + up() else r\n"
      "open() = r <- d100; if r >= 96 then r + up() else if r <= 5 then r - up() else r\n";
  for (std::string const other : {"open()", "50", "d100"}) {
    // The higher and the lower of two rolls add up to both.
    auto const reply = support::ask(
        dice::day(), fmt::format("{0}mean(max(open(), {1})) + mean(min(open(), {1})) - mean({1})", rules, other));
    CAPTURE(other, reply.said);
    REQUIRE(reply.ok);
    CHECK(std::abs(std::get<Rational>(reply.answers[0].value).to_double() - 50.5) <= reply.answers[0].within);
  }
}

// A 4 and a 5 leave 1 and 2, and a 6 leaves 3 and a whole d6! more, whose mean is 21/5 and whose variance is 266/25.
TEST_CASE("dice: the figures of an endless roll less armour are exact") {
  auto const reply = support::ask(dice::day(), "mean(max(0, d6! - 3))\nvariance(max(d6! - 3, 0))");
  Rational const first = (1 + 2 + Rational{36, 5}) / 6;
  Rational const second = (1 + 4 + Rational{266, 25} + Rational{36 * 36, 25}) / 6;
  CHECK(reply.values() == std::vector{first.to_string(), (second - first * first).to_string()});
}
