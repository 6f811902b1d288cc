// Labels, sweeps, worths and other decks, worked by hand.
#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

namespace {

using Texts = std::vector<std::string>;

support::Reply reply_to(std::string const& text) { return support::ask(cards::day(), text); }

}  // namespace

TEST_CASE("cards: a label stands for the question, unless it starts like one") {
  CHECK(reply_to("Top card: draw 1: aces\nScore: score AH 2H\nSizes: draw 1..2: aces >= 1\nFor n in 2: draw 1: kings\n"
                 "Heads up: showdown AhKh vs QQ:0.5 on 2c 3c 4c 5d 9h\nhold AH\nBest: keep best: mean(pips)")
            .labels() == Texts{"Top card", "Score", "Sizes for draw = 1", "Sizes for draw = 2", "For n in 2",
                               "Heads up: AhKh", "Heads up: QQ:0.5", "Best: keep AH", "Best: keep nothing"});
  CHECK_CONTAINS(reply_to("drwa 1: aces").said, "1:1: error: expected draw");
  CHECK_CONTAINS(reply_to("Mine: deck standard").said, "1:7: error: a setting takes no label");
}

TEST_CASE("cards: a sweep asks the question at each setting of the deck and of its own names") {
  auto const reply = reply_to(
      "let enough = a >= k\ndeck (n) a of 4 for n in 1..2\nseen (n - 1) other\n"
      "Hit: draw (k): enough for k in 1..n\ndeck 1 a of 2\ndraw 1: mean(a * k) for k in {3, -1}");
  CHECK(reply.labels() == Texts{"Hit for n = 1, k = 1", "Hit for n = 2, k = 1", "Hit for n = 2, k = 2",
                                "draw 1: mean(a * k) for k = 3", "draw 1: mean(a * k) for k = -1"});
  CHECK(reply.values() == Texts{"1/4", "2/3", "1/3", "3/2", "-1/2"});
  CHECK(
      reply_to("ace high\ndraw (n): flush for n in 2..2\ndeck standard x(n) for n in {2}\ndraw 2: AH == 2").values() ==
      Texts{"4/17", "1/5356"});
  CHECK(reply_to("deck 1 for, 1 in\ndraw 1: mean(for + in)").values() == Texts{"1"});
}

TEST_CASE("cards: a deck's own cards have worths, sets and distinct names") {
  CHECK(reply_to(
            "deck 2 a worth -3, 1 b worth 5, 1 c\ndraw 2: mean(pips) * 50%\ndraw 2: largest_set == 2\n"
            "draw 3: mean(distinct(a, b))\nwild c\ndraw 2: largest_set == 2\ndeck 1 a of 3\ndraw 2: mean(largest_set)\n"
            "deck standard without aces, 2 fool worth 20\ndraw 1: mean(pips)")
            .values() == Texts{"-1/4", "1/6", "7/4", "2/3", "2/3", "188/25"});
}

TEST_CASE("cards: a mistake in a deck, a sweep or a decimal is an error at its place") {
  for (auto const& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"wild joker", "1:6: error: unknown name 'joker'"},
           {"deck 6..A\nwild twos", "2:6: error: this deck has no 'twos'"},
           {"deck standard, 1 joker\ndraw 5: largest_set", "2:9: error: 'largest_set' needs a rank and a suit"},
           {"wild twos\nshowdown AA vs KK", "2:10: error: showdown has no wild cards"},
           {"wild twos\ndraw 4; deal 1 as c: cribbage(c)", "2:22: error: cribbage has no wild cards"},
           {"deck standard without aces, 2 KH", "1:31: error: this could add the cards or leave them out"},
           {"deck 1 a worth 1, 1 a worth 2", "1:21: error: this card is worth 1 already"},
           {"deck 1 a, 1 b\ndraw 1: pips", "2:9: error: these cards have no pips"},
           {"deck 1 a worth (1/2)", "1:17: error: this is a fraction"},
           {"draw 1: mean(aces) * p for p in {3/2}", "1:34: error: this is a fraction"},
           {"Mine: deck 2 aces\ndraw 1: aces", "2:6: error: this depends on the 'deck' of line 1"},
           {"Keep rate: draw 1: aces", "a label has no colon, and does not start as a question"},
           {"deck (2 - n) a, 1 b for n in 2..3", "1:6: error: this count is -1"},
           {"draw 1: aces >= kings for kings in 1..2", "1:27: error: 'kings' is a card or group"},
           {"draw 1: aces for n in 1..aces", "1:26: error: this takes written numbers"},
           {"draw 5: aces * 0.5", "1:16: error: a hand has only whole numbers"},
           {"draw 5; search 1 at random: aces", "1:16: error: only cards of the hand go at random"},
           {"deck 1 a of 4\ndraw 2: distinct(a, other)", "2:21: error: the deck does not say"}}) {
    CHECK_CONTAINS(reply_to(text).said, error);
  }
}
