#include <range/v3/range/conversion.hpp>

#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/hands.hpp"
#include "support/memory.hpp"

using namespace cards;
using support::fraction;
using Texts = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

namespace {

support::Reply ask(std::string const& text, double effort = 1) {
  support::Options options;
  options.effort = effort;
  options.files = {{"list.txt", "4 Lim-Dûl's \"Big\" Cat\n56 Other\n\n3 Spare"}, {"bad.txt", "4 Cat\nCreatures (20)"}};
  return support::ask(day(), text, options);
}

}  // namespace

TEST_CASE("cards: three dependent draws give 22,100 equally likely hands") {
  auto const hands = draw_three_cards(all_cards() | ranges::to<Deck>);
  CHECK(hands.size() == 22100);
  CHECK(hands.total() == 22100);
  CHECK(fmt::format("{}, {}", Card{Rank::Ace, Suit::Hearts}, Card{Rank::Ten, Suit::Clubs}) ==
        "Ace of Hearts, 10 of Clubs");
}

// A failure must not print the assignment's answer, so these compare first and check the result.
TEST_CASE("cards: the monad, the counting and a closed form agree on the assignment") {
  for (auto const& [ace, runs] : {std::pair{"high", 11}, {"low", 11}, {"both", 12}}) {
    auto const reply = ask(fmt::format("ace {}\ndraw 3\ndraw 3: straight + 2 * flush", ace));
    auto const monad = reply.odds(0);
    auto const counted = reply.odds(1);
    bool const same = monad.at("Neither") == counted.at("0") && monad.at("Straight") == counted.at("1") &&
                      monad.at("Flush") == counted.at("2") && monad.at("Both") == counted.at("3");
    auto const hands = [&](std::string const& name) { return mpq_class{monad.at(name) * 22100}; };
    bool const closed = hands("Both") == runs * 4 && hands("Straight") + hands("Both") == runs * 4 * 4 * 4 &&
                        hands("Flush") + hands("Both") == 4 * 13 * 12 * 11 / 6;
    CHECK(same);
    CHECK(closed);
  }
}

TEST_CASE("cards: the published poker and bridge tables") {
  constexpr std::array<Int, 9> five{1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40};
  constexpr std::array<Int, 9> seven{23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584};
  auto const reply = ask("draw 5: poker\ndraw 7: poker\ndraw 13: shape\ndraw 13: 4*aces + 3*kings + 2*queens + jacks");
  for (std::size_t i = 0; i < five.size(); ++i) {
    CHECK(reply.odds(0).at(poker_names(13).at(i)) == fraction(five[i], 2598960));
    CHECK(reply.odds(1).at(poker_names(13).at(i)) == fraction(seven[i], 133784560));
  }
  constexpr Int deals = 635013559600;
  CHECK(reply.odds(2).size() == 39);
  for (auto const& [shape, count] : {std::pair<std::string, Int>{"4-4-3-2", 136852887600},
                                     {"5-3-3-2", 98534079072},
                                     {"5-4-3-1", 82111732560},
                                     {"4-3-3-3", 66905856160},
                                     {"13-0-0-0", 4}}) {
    CHECK(reply.odds(2).at(shape) == fraction(count, deals));
  }
  CHECK(reply.odds(3).at("0") == fraction(2310789600, deals));
  CHECK(reply.odds(3).at("10") == fraction(59723754816, deals));
  CHECK(reply.odds(3).at("37") == fraction(4, deals));
}

TEST_CASE("cards: a few copies in a huge deck") {
  // Both copies are among the 500,000 places drawn with the chance 500000/3000002 * 499999/3000001.
  CHECK(ask("deck 2 a, 3000000 b\ndraw 500000: a", 0.01).odds().at("2") ==
        fraction(500000, 3000002) * fraction(499999, 3000001));
  CHECK_CONTAINS(ask("deck 1..2 a of 5\nshow deck").values().at(0), "3..4 other");
}

TEST_CASE("cards: any hand size, and real work well inside the budget") {
  auto const all = ask("draw 1..52", 0.25);
  CHECK(all.answers.size() == 52);
  CHECK(all.odds(12).at("Both") == fraction(4, 635013559600));
  CHECK(all.odds(51).at("Neither") == 1);

  // Of the 752,538,150 hands of 44, only the one without any five or ten lacks a straight flush.
  auto const large = ask("draw 5..52: poker < \"straight flush\"", 0.25).values();
  CHECK(large.at(44 - 5) == "1/752538150");
  CHECK(large.at(45 - 5) == "0");

  std::string const deck = "deck 300 a, 250 b, 200 c, 250 d\n";
  auto const dist = std::get<tabletop::Outcomes>(ask(deck + "draw 300: a", 0.25).answers.at(0).value).dist;
  CHECK(mean(dist) == 90);
  CHECK(ask(deck + "draw 300: a >= 90 and b >= 70 given c > 50", 0.25).ok);
  CHECK_CONTAINS(ask("deck 9999 a, 9999 b\ndraw 1..9999: a > 9", 0.01).said, "work limit");  // one budget for a range
  CHECK_CONTAINS(ask("deck 1000000000 a, 1000000000 b\ndraw 1000000000: a").said, "limit");
}

TEST_CASE("cards: score, and where the ace stands") {
  CHECK(ask("score 9d,Tc J♠\nscore 3♥️ 9♥️ \"ace of hearts\"\nscore 5S\nscore 2H 3C 2D\nscore AH 2C 3D\nscore QH KC AD")
            .values() == Texts{"Straight", "Flush", "Both", "Neither", "Neither", "Straight"});
  CHECK(ask("ace low\nscore QH KC AD\nace both\nscore KH AC 2D\ndeck 6..A x2\nscore AH 6C 7D\nscore AH AH").values() ==
        Texts{"Neither", "Neither", "Straight", "Flush"});
}

TEST_CASE("cards: custom decks, groups, and what is held and seen") {
  CHECK(ask("deck 1 Élan, 1 “Big Cat”, 1 flush, 1 ÉLAN\ngroup a = élan, \"big  cat\"\ngroup b = a, élan\n"
            "draw 1: b >= 1\ndraw 1: flush == 1\nhold 2 élan\ndraw 1: b == 3\nseen flush\ndraw 1: b == 3\n"
            "hold\ndraw 1: élan > 0\ndeck standard\ndraw 1..2: aces >= 1")
            .values() == Texts{"3/4", "1/4", "1/2", "1", "2/3", "1/13", "33/221"});
  auto const listed = ask("deck from \"list.txt\"\ndraw 1: \"LIM-DÛL’S BIG CAT\" == 1");
  CHECK(listed.values() == Texts{"1/15"});
  CHECK(listed.said == "note: list.txt: a deck of 60 cards, with 3 set aside\n");
}

TEST_CASE("cards: a name is the same however its accents and spaces are stored") {
  CHECK(ask("deck 1 Lim\u00DBl, 2 Ưng, 3 Maße, 4 Masse\ndraw 1: limu\u0302l == 1\ndraw\u20031: ư\u200Bng == 1\n"
            "draw 1: MAẞE == 1")
            .values() == Texts{"1/10", "1/5", "3/10"});
  CHECK(ask("deck 1 Élan\ndraw 1: E\u0301lan").labels() == Texts{"draw 1: E\u0301lan"});
}

TEST_CASE("cards: errors say where and what to do") {
  for (auto const& [text, message] : Pairs{{"hold AH\ndraw 52", "2:6: error: cannot draw 52 cards; only 51"},
                                           {"hold AH AH", "1:9: error"},
                                           {"score AH AH", "1:10: error"},
                                           {"deck 6..A\nseen 2C", "2:6: error"},
                                           {"hold aces", "is a group"},
                                           {"draw 2: heart", "'hearts'"},
                                           {"deck 4 land\ndraw 2: lands", "'land'"},
                                           {"deck 9 a\ndraw 5: poker", "playing cards"},
                                           {"deck 9 a\ndraw 3", "playing cards"},
                                           {"draw 4: poker", "five cards"},
                                           {"draw 5: poker > 2", "in quotes"},
                                           {"draw 5: poker == \"two pairs\"", "\"Two pair\""},
                                           {"draw 5: poker + 1", "stands alone"},
                                           {"draw 5: shape == 4", "not part of expressions"},
                                           {"draw 2: aces = 1", "'=='"},
                                           {"draw 2: aces given kings > 2", "1:20: error"},
                                           {"deck 4 Big Cat", "quotes"},
                                           {"deck A..6", "ace last"},
                                           {"deck 0 a", "no cards"},
                                           {"deck from \"gone.txt\"", "gone.txt"},
                                           {"deck from \"bad.txt\"", "bad.txt:2:1: error"},
                                           {"group aces = kings", "another name"},
                                           {"ace wild", "high, low or both"},
                                           {"shuffle 3", "expected draw"},
                                           {"draw 2: " + std::string(201, '(') + "1", "nesting limit"},
                                           {"draw 2: 9223372036854775807 * aces", "overflow"}}) {
    auto const reply = ask(text);
    CAPTURE(text);
    CHECK((!reply.ok && reply.answers.empty()));
    CHECK_CONTAINS(reply.said, message);
  }
}

TEST_CASE("cards: a failed line stops only what depends on it") {
  CHECK(ask("deck 4 a b\ndraw 1: aces > 0\ndeck standard\ndraw 1: aces > 0").values() == Texts{"1/13"});
  CHECK(ask("hold AH ZZ\ndraw 1: aces > 0\nscore AH\nhold\ndraw 1: aces > 0").values() == Texts{"Both", "1/13"});
  CHECK(ask("group g = aces\ngroup g = acse\ndraw 1: g > 0\ndraw 1: hearts > 0").values() == Texts{"1/4"});
  CHECK(ask("ace lo\ndraw 2: straight\ndraw 2: flush").values() == Texts{"4/17"});
}

TEST_CASE("cards: advice that names a hidden built-in says that it is hidden") {
  auto const said = support::ask(cards::day(), "let floor(x) = x\ndraw 5: mean(hearts / 2)").said;
  CHECK_CONTAINS(said, "your own 'floor' hides the built-in one");
}
