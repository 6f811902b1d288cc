// Questions that people mean in more than one way.
#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

TEST_CASE("cards: wording from elsewhere is an error that names ours") {
  for (auto const& [text, ours] : std::vector<std::pair<std::string, std::string>>{
           {"draw 7: 2 aces", "the name comes first"},
           {"draw 7: at least 2 aces", "land >= 2"},
           {"draw 7: aces 3+", "land >= 3"},
           {"draw 7-10: aces", "draw 7..10"},
           {"draw 7; mulligan if aces < 2: aces", "mulligan unless"},
           {"draw 7: no aces", "not bolt"},
           {"draw 7: aces + 2 kings", "2 * silver"},
           {"draw 2: pair", "largest_set"},
           {"draw 2: total > 20", "pips"},
           {"deck 60 cards", "of 60"},
           {"draw 5: KS == 2", "kings"},
           {"draw until pips == 21: size", "pips >= 21"},
       }) {
    CAPTURE(text);
    CHECK_CONTAINS(support::ask(cards::day(), text).said, ours);
  }
}

TEST_CASE("cards: where the readings agree, nothing is said") {
  for (std::string const text : {"draw 7",
                                 "draw 4: straight",
                                 "draw 5: flush",
                                 "deck 2..9\ndraw 5: straight",
                                 "score 5H 6C 7D 8S 9H",
                                 "draw 5: spades or hearts >= 1",
                                 "draw 5: spades and hearts > 0",
                                 "draw 2: KH and hearts >= 2",
                                 "draw 2: aces or pips <= 11",
                                 "draw 5: hearts >= 2 and aces",
                                 "let both(a, b) = a and b >= 2\ndraw 5: both(spades, hearts)",
                                 "draw 2 as me; draw 2: me.spades and hearts >= 2",
                                 "draw 5: (aces or kings) == 0",
                                 "draw 5: aces and kings or hearts >= 2",
                                 "draw 2: As and Ks",
                                 "draw 2: KS >= 1",
                                 "draw 5: table(aces / 2, 0 -> 1, else -> 2)",
                                 "draw until aces == 1; draw until aces == 2: size",
                                 "draw 3; draw until hearts - spades == 0 or size > 5: size",
                                 "deck 4 \"cards\" of 9\ndraw 1: cards",
                                 "draw 5: mean(2 * aces / 2)",
                                 "deck 4 \"2\", 4 b of 9\ndraw 3; discard 2 b: \"2\" >= 2"}) {
    CAPTURE(text);
    CHECK(support::ask(cards::day(), text).said.empty());
  }
}

TEST_CASE("cards: means combine exactly, and a short deck ranks a flush above a full house") {
  // A hand of 7 has 7 * 24/60 lands on average. One of 2 has no land with the chance 36/60 * 35/59 = 21/59.
  CHECK(support::ask(cards::day(),
                     "deck 24 land of 60\ndraw 7: mean(land) / 7\ndraw 7: 1/2 - mean(land) / mean(other)\n"
                     "draw 2: mean(ceil(land / 2))")
            .values() == std::vector<std::string>{"2/5", "-1/6", "38/59"});
  // Of the 376,992 hands, 4 * C(9, 5) are of one suit and 9 * 32 have four of a kind; 9 * 4 * 8 * 6 are full houses.
  CHECK(support::ask(cards::day(), "deck 6..A\ndraw 5: poker >= \"flush\"\ndraw 5: poker == \"full house\"").values() ==
        std::vector<std::string>{"1/476", "6/1309"});
  CHECK_CONTAINS(support::ask(cards::day(), "hold AH\nhold KH").said, "King of Hearts, Ace of Hearts");
}
