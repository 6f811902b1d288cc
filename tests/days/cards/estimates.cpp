// An estimate's margin, against hypergeometric closed forms. Most of these jackpots are too rare to be dealt at all.
#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using tabletop::Int;
using tabletop::Rational;

namespace {

double ways_to_choose(Int n, Int k) {
  double ways = 1;
  for (Int i = 0; i < k; ++i) ways *= static_cast<double>(n - i) / static_cast<double>(i + 1);
  return ways;
}

double chance_of_hits(Int hits, Int good, Int deck, Int drawn) {
  return ways_to_choose(good, hits) * ways_to_choose(deck - good, drawn - hits) / ways_to_choose(deck, drawn);
}

}  // namespace

TEST_CASE("cards: a rare, large payoff is inside an estimate's margin, whether or not it was dealt") {
  int misses = 0;
  int unseen = 0;
  for (Int seed = 0; seed < 300; ++seed) {
    support::Picker pick{static_cast<std::uint64_t>(seed)};
    Int const drawn = pick.between(2, 6);
    Int const deck = pick.between(20, 50);
    double const rarity = chance_of_hits(drawn, drawn, deck, drawn);
    auto const jackpot = static_cast<Int>(static_cast<double>(pick.between(1, 9)) / rarity);
    auto const form = pick.one_of<std::string>({"mean(if mine == {0} then {1} else 0)",
                                                "mean(table(mine, {0} -> {1}, else -> 0))", "mean(mine == {0}) * {1}",
                                                "mean(floor(mine / {0}) * {1})", "mean(max(mine - {0} + 1, 0) * {1})",
                                                "0 - mean((mine == {0}) * -{1})", "mean(lowest(mine * {1}))"});
    std::string const text =
        fmt::format("deck {0} mine of {1}\nestimate {2} draw {0}: {3}", drawn, deck, pick.one_of<Int>({3, 100, 2000}),
                    fmt::format(fmt::runtime(form), drawn, jackpot));
    auto const reply = support::ask(cards::day(), text, support::seeded(seed));
    CAPTURE(text, reply.said);
    REQUIRE(reply.ok);
    double const value = std::get<Rational>(reply.answers[0].value).to_double();
    misses += std::abs(value - rarity * static_cast<double>(jackpot)) > reply.answers[0].within ? 1 : 0;
    unseen += value == 0 ? 1 : 0;
  }
  CHECK(misses <= 1);
  CHECK(unseen > 100);
}

TEST_CASE("cards: an estimate's margin holds for every row and running total at once") {
  int misses = 0;
  for (Int seed = 0; seed < 150; ++seed) {
    auto const reply = support::ask(cards::day(), "deck 100 a, 100 b\nestimate 400 draw 100: a", support::seeded(seed));
    auto seen = reply.odds();
    double worst = 0;
    double running = 0;
    for (Int hits = 0; hits <= 100; ++hits) {
      double const error = seen[std::to_string(hits)].get_d() - chance_of_hits(hits, 100, 200, 100);
      running += error;
      worst = std::max({worst, std::abs(error), std::abs(running)});
    }
    misses += worst > reply.answers[0].within ? 1 : 0;
  }
  CHECK(misses <= 1);
}

TEST_CASE("cards: an estimate marks a hold as chosen only if the margins set it apart") {
  auto const is_chosen = [](std::string const& held) {
    std::string const text = fmt::format("hold {}\nestimate 2000 keep best 1; draw 1: mean(pips)", held);
    return support::ask(cards::day(), text, support::seeded(1)).answers.at(0).chosen;
  };
  CHECK(is_chosen("KH 2C"));
  CHECK(!is_chosen("KH QC"));
}

TEST_CASE("cards: an estimate draws thousands of cards in one step") {
  auto const reply = support::ask(
      cards::day(), "deck 30000 a, 1 b\nestimate 20 draw until b: mean(size)\nestimate 20 draw 30001: mean(b)",
      support::seeded(1));
  CAPTURE(reply.said);
  REQUIRE(reply.ok);
  CHECK(std::abs(std::get<Rational>(reply.answers[0].value).to_double() - 15001) < 6000);  // three standard errors
  CHECK(std::get<Rational>(reply.answers[1].value) == 1);
}

TEST_CASE("cards: a summary has a median only if the margin decides it") {
  support::Shell const shell;
  auto const summary_of = [&](std::string const& deck) {
    return shell.run(fmt::format("cards -e 'deck {}' -e 'estimate 5000 draw 1: a' --summary --json --seed 1", deck))
        .out;
  };
  CHECK_CONTAINS(summary_of("3 a, 1 b"), R"("median": 1,)");
  CHECK_CONTAINS(summary_of("2 a, 2 b"), R"("median": null,)");
}
