// Seeded random expressions that explode for ever, against the same with a cut-off so deep that it cannot be seen.
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

constexpr double unseen = 1e-13;  // more than a depth of 60 can change

std::string expression(support::Picker& pick, int size) {
  if (size == 0) {
    return pick.one_of<std::string>({"d4!", "d6!", "d3!!", "2d4!", "(3d4!!kh2)", "(2d6!cs>=5)", "(2d4!kl1)", "(d6!>=5)",
                                     "(3d6!cs>=5f1)", "d4", "3"});
  }
  auto const form = pick.one_of<std::string>({"({} + {})", "({} - {})", "max({}, {})", "min({}, {})", "({} > {})",
                                              "({} / 2 + {} * 3)", "({} % 3 + {})", "abs({} - {})",
                                              "(if d2 == 1 then {} else {})", "(if {} > 4 then {} else 0)"});
  std::string const first = expression(pick, size - 1);
  return fmt::format(fmt::runtime(form), first, expression(pick, 0));
}

double number_in(Answer const& answer) {
  auto const* const chance = std::get_if<Chance>(&answer.value);
  return (chance != nullptr ? chance->value : std::get<Rational>(answer.value)).to_double();
}

}  // namespace

TEST_CASE("dice: the true value of an exploding expression is always inside its bound") {
  int approximate = 0;
  int exact = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    support::Picker pick{seed};
    std::string const text =
        fmt::format("x = {}\nx\nchance(x >= {})\nmean(x)", expression(pick, 1 + static_cast<int>(seed % 2)), seed % 9);
    CAPTURE(text);
    auto const endless = support::ask(dice::day(), text);
    auto const deep = support::ask(dice::day(), "depth 60\n" + text);
    CAPTURE(endless.said, deep.said);
    REQUIRE((endless.ok && deep.ok));

    auto listed = endless.odds();
    bool const has_more = listed.erase("more") > 0;
    auto truth = deep.odds();
    for (auto const& [outcome, chance] : truth) {
      if (!has_more) listed.try_emplace(outcome, 0);
    }
    for (auto const& [outcome, chance] : listed) {
      CHECK(std::abs(mpq_class{chance - truth[outcome]}.get_d()) <= endless.answers[0].within + unseen);
    }
    for (std::size_t i : {1U, 2U}) {
      Answer const& answer = endless.answers[i];
      CHECK(std::abs(number_in(answer) - number_in(deep.answers[i])) <= answer.within + unseen);
      CHECK(answer.within <= 1e-6 * std::max(1.0, std::abs(number_in(answer))));
      ++(answer.within > 0 ? approximate : exact);
    }
  }
  CHECK(std::min(approximate, exact) > 50);
}

// A d6! that is past 6k has k sixes and then starts afresh. It ends on 1 to 5, so it is even with the chance 2/5.
TEST_CASE("dice: a roll that is cut off counts where trying again or dividing makes it matter") {
  auto const [text, truth] = GENERATE(table<std::string, double>({
      {"f() = x <- d6!; if x > 72 then x % 2 == 0 else if sum(60d2) == 60 then false else f()\nchance(f())",
       0.4 / (1 + std::pow(6, 12) / std::pow(2, 60))},
      {"chance(x <- d6!; x > 78 and x % 2 == 0) / chance(d6! > 78)", 0.4},
      {"chance(x <- d6!; x > 96 and x % 2 == 0) * 1000000000000", 0.4e12 / std::pow(6, 16)},
  }));
  auto const reply = support::ask(dice::day(), text);
  CAPTURE(text, reply.said);
  REQUIRE(reply.ok);
  CHECK(std::abs(number_in(reply.answers[0]) - truth) <= reply.answers[0].within + 1e-15);
}

TEST_CASE("dice: an answer that rests on a roll too rare to follow is an error, whose remedy gives it exactly") {
  auto const [form, truth] = GENERATE(table<std::string, double>({
      {"chance(x <- {}; x > 600 and x % 2 == 0) / chance(d6! > 600)", 0.4},
      {"chance(x <- {}; x % 2 == 0 given x > 600)", 0.4},
      {"f() = x <- {}; if x > 600 then x % 2 == 0 else f()\nchance(f())", 0.4},
      {"f() = x <- {}; if x > 600 and x % 2 == 0 then true else choose_max(false, f())\nchance(f())", 1},
  }));
  CAPTURE(form);
  auto const endless = support::ask(dice::day(), fmt::format(fmt::runtime(form), "d6!"));
  CHECK(!endless.ok);
  CHECK(contains(endless.said, "with min"));
  auto const capped = support::ask(dice::day(), fmt::format(fmt::runtime(form), "min(d6!, 900)"));
  REQUIRE(capped.ok);
  CHECK(capped.answers[0].within == 0);
  CHECK(number_in(capped.answers[0]) == Approx(truth));
}
