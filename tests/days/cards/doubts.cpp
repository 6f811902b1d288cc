// Questions that people mean in more than one way.
#include "cards/command/day.hpp"
#include "support/catch.hpp"
#include "support/offers.hpp"

TEST_CASE("cards: doubtful text is refused, and every spelling on offer is accepted") {
  std::string const magic = "deck 4 bolt, 24 land of 60\n";
  for (auto const& [text, spellings] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"draw 7: flush", {"poker == \"flush\"", "longest_suit >= 5", "longest_suit == size"}},
           {"draw 6 as a: a.straight", {"(longest_run >= 5)", "ace both"}},
           {"deck 9..A\ndraw until flush and size > 2: size", {"longest_suit >= 5"}},
           {"draw 5: straight", {"ace high", "ace low", "ace both"}},
           {"score AH 2C 3D 4S 5H", {"ace low"}},
           {magic + "draw 7: (bolt or land) >= 2", {"bolt + land >= 2", "group either = bolt, land"}},
           {magic + "let good = bolt or land\ndraw 7: 1 < good", {"1 < bolt + land"}},
           {magic + "draw 7: land == 2 or 3 or 4", {"land in {2, 3, 4}"}},
           {magic + "draw 7: land != 2 and 3", {"land != 2 and land != 3"}},
           {"draw 2: 7 and 2", {"sevens and twos"}},
           {"draw 13: spades or hearts >= 5", {"spades >= 5 or hearts >= 5", "spades >= 1 or hearts >= 5"}},
           {magic + "draw 7: land == 2-4", {"land in 2..4"}},
           {magic + "draw 7: land in {2-4}", {"2..4"}},
           {magic + "draw 7: land >= 2 <= 4", {"2 <= land <= 4"}},
           {magic + "draw 7: land / size >= 1/2", {"2 * land >= size"}},
           {magic + "draw 7: 2/3 < land + bolt", {"3 * (land + bolt) > 2"}},
           {"draw 7: table(aces, 2-4 -> 1, else -> 0)", {"2..4"}},
           {"showdown KK:0,75 vs AA on 2c 3c 4d 9s", {"0.75", "0, 75"}},
           {"showdown KK@0.5 vs AA on 2c 3c 4d 9s", {"50%", "0.5%"}},
           {"deal 13 as north: spades >= 5", {"north.spades"}},
           {"let hcp = 4*aces + 3*kings\ndeal 3 as a; deal 3 as b: mean(hcp)", {"a.hcp", "b.hcp"}},
           {"deck 4 \"7\", 4 \"8\" of 40\ndraw 5: 7 >= 1", {"\"7\"", "(7)"}},
           {magic + "draw 7: mean(land / 7)", {"mean(land) / 7", "mean(floor(land / 7))", "mean(ceil(land / 7))"}},
       }) {
    support::check_offers(cards::day(), text, spellings);
  }
}

TEST_CASE("cards: where the readings agree, nothing is said") {
  for (std::string const text :
       {"draw 7", "draw 4: straight", "draw 5: flush", "deck 2..9\ndraw 5: straight", "score 5H 6C 7D 8S 9H",
        "draw 5: spades or hearts >= 1", "draw 5: spades and hearts >= 2", "draw 5: mean(2 * aces / 2)",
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
