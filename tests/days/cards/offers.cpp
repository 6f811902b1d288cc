// Each spelling that an error offers is held against the reading that it names, which is played out deal by deal.
#include "support/offers.hpp"
#include "cards/cli/day.hpp"
#include "support/catch.hpp"

namespace cards_offers {
namespace {

using support::Int;
using support::over_shuffles;
using Order = std::string;

constexpr auto deck_line = "deck 3 land, 2 bolt, 2 dragon of 9\n";

/// How many of the first so many cards are this one.
Int top(Order const& d, Int cards, char card) { return std::count(d.begin(), d.begin() + cards, card); }
Int through_second(Order const& d, char card) { return static_cast<Int>(d.find(card, d.find(card) + 1)) + 1; }

void check(std::string const& text, std::vector<support::Reading> const& readings) {
  support::check_readings(cards::day(), text, readings);
}

/// The chance of a condition, as odds.
support::Odds<Int> share(Int hands, Int of) {
  if (hands == 0 || hands == of) return {{hands / of, 1}};
  return {{0, support::fraction(of - hands, of)}, {1, support::fraction(hands, of)}};
}

void check_magic(std::string const& text, std::vector<support::Reading> const& readings) {
  check(deck_line + text, readings);
}

}  // namespace

TEST_CASE("cards: doubtful wording offers each reading") {
  check_magic(
      "draw 4: (bolt or land) >= 2",
      {{"add them",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'l') >= 2; })},
       {"compare each",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') >= 2 || top(d, 4, 'l') >= 2; })},
       {"each card once",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'l') >= 2; })}});
  check_magic(
      "draw 4: (bolt or dragon) == 1",
      {{"add them",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'd') == 1; })},
       {"compare each",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') == 1 || top(d, 4, 'd') == 1; })},
       {"each card once",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'd') == 1; })}});
  check_magic("let both = bolt and land\ndraw 4: 0 == both",
              {{"add them",
                over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'l') == 0; })},
               {"compare each",
                over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'l') == 0; })},
               {"each card once", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
                  return top(d, 4, 'b') + top(d, 4, 'l') == 0;
                })}});
  check_magic("draw 4: land == 0 or 2 or 3",
              {{"with each", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') != 1; })}});
  check_magic("draw 4: land != 0 or 3", {{"with each", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
                                            return top(d, 4, 'l') == 1 || top(d, 4, 'l') == 2;
                                          })}});
  check_magic("draw 4: bolt and land == 1 and 2", {{"with each", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
                                                      return top(d, 4, 'b') > 0 &&
                                                             (top(d, 4, 'l') == 1 || top(d, 4, 'l') == 2);
                                                    })}});
  check_magic(
      "draw 4: bolt or land >= 2",
      {{"compare each",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') >= 2 || top(d, 4, 'l') >= 2; })},
       {"add them",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'l') >= 2; })},
       {"only the last",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') >= 1 || top(d, 4, 'l') >= 2; })}});
  check_magic(
      "draw 4 as me: me.bolt and me.land >= 2",
      {{"compare each",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') >= 2 && top(d, 4, 'l') >= 2; })},
       {"add them",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') + top(d, 4, 'l') >= 2; })},
       {"only the last",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') >= 1 && top(d, 4, 'l') >= 2; })}});
  check_magic("draw 4: land and bolt or dragon",
              {{"'or' first", over_shuffles("lllbbddoo",
                                            [](Order const& d) -> Int {
                                              return top(d, 4, 'l') > 0 && top(d, 4, 'b') + top(d, 4, 'd') > 0;
                                            })},
               {"'and' first", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
                  return top(d, 4, 'l') * top(d, 4, 'b') + top(d, 4, 'd') > 0;
                })}});
  check_magic(
      "draw 4: other or bolt or dragon and (land >= 2)",
      {{"'or' first",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') == 2 || top(d, 4, 'l') == 3; })},
       {"'and' first", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
          return top(d, 4, 'o') + top(d, 4, 'b') > 0 || (top(d, 4, 'd') > 0 && top(d, 4, 'l') >= 2);
        })}});
  check_magic("draw 4: 2+ land",
              {{"or more", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 2; })},
               {"to add", over_shuffles("lllbbddoo", [](Order const& d) { return 2 + top(d, 4, 'l'); })}});
  check_magic("draw 4: land == 2-3",
              {{"any of", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 2; })},
               {"subtract", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') == -1; })}});
  check_magic(
      "draw 4: table(land, 1-2 -> 1, else -> 0)",
      {{"range",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') == 1 || top(d, 4, 'l') == 2; })},
       {"subtract", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') == -1; })}});
  check_magic("draw 4: land >= 1 <= 2", {{"both", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
                                            return top(d, 4, 'l') == 1 || top(d, 4, 'l') == 2;
                                          })}});
  check("deck 3 \"7\" of 9\ndraw 4: 7 >= 1",
        {{"card", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 1; })},
         {"number", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 0; })}});
  check("deck 9 cards, 3 land\ndraw 4: land",
        {{"size of the deck", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l'); })},
         {"kind of card", over_shuffles("lllccccccccc", [](Order const& d) -> Int { return top(d, 4, 'l'); })}});
  check("deck 6..7\ndraw 2: 7 and 6",
        {{"those cards", over_shuffles("66667777", [](Order const& d) -> Int { return top(d, 2, '7') == 1; })}});
  check("deck 6..7\ndraw 2: 7s == 1",
        {{"that rank", over_shuffles("66667777", [](Order const& d) -> Int { return top(d, 2, '7') == 1; })},
         {"spade", over_shuffles("66666667", [](Order const& d) -> Int { return top(d, 2, '7') == 1; })}});
}

TEST_CASE("cards: a division that can round offers each reading") {
  check_magic("draw 5: land >= size / 2",
              {{"exactly", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 5, 'l') >= 3; })},
               {"down", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 5, 'l') >= 2; })},
               {"up", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 5, 'l') >= 3; })}});
  check_magic("draw 4: land / size >= 1/2",
              {{"exactly", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 2; })},
               {"down", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 0; })},
               {"up", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 1; })}});
  check_magic(
      "draw 4: 3/2 < land + bolt",
      {{"exactly",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') + top(d, 4, 'b') >= 2; })},
       {"down", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') + top(d, 4, 'b') >= 2; })},
       {"up", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') + top(d, 4, 'b') >= 3; })}});
  check_magic("let half = land / 2\ndraw 4: half == 1",
              {{"down", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 2; })},
               {"up", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
                  return top(d, 4, 'l') == 1 || top(d, 4, 'l') == 2;
                })}});
  check_magic("draw 4: land + 5/2",
              {{"down", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') + 2; })}});
}

TEST_CASE("cards: doubtful steps offer each reading") {
  check_magic("deal 4 as north: land >= 2 given size > 0",
              {{"that pile", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'l') >= 2; })}});
  check_magic(
      "draw 4; deal 2 as prizes: bolt >= 1",
      {{"that pile", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 6, 'b') > top(d, 4, 'b'); })},
       {"other cards", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return top(d, 4, 'b') >= 1; })}});
  check_magic(
      "draw 3; draw until land == 2: size",
      {{"stop there",
        over_shuffles("lllbbddoo", [](Order const& d) -> Int { return std::max<Int>(3, through_second(d, 'l')); })},
       {"go on", over_shuffles("lllbbddoo", [](Order const& d) -> Int {
          return top(d, 3, 'l') == 3 ? 9 : std::max<Int>(3, through_second(d, 'l'));
        })}});
  check_magic("let done = 2 * land in 3..3\ndraw until done: size",
              {{"stop there", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return through_second(d, 'l'); })},
               {"go on", over_shuffles("lllbbddoo", [](Order const& d) -> Int { return std::ssize(d); })}});
}

TEST_CASE("cards: a doubtful pattern or mean offers each reading") {
  // Of the C(24, 6) hands from six ranks, 4 * 6 * 18 have just five of a suit and 4 have six. Half of the first are
  // straight flushes, since the ace may be low, and so are the last.
  check("deck 9..A\ndraw 6: flush", {{"best poker hand", share(Int{4} * 3 * 18, 134'596)},
                                     {"any five", share(436, 134'596)},
                                     {"whole hand", share(4, 134'596)}});
  // A run of five is 4^5 of the 2,598,960 hands, and there are nine runs with the ace at one end only.
  check("draw 5: straight", {{"10-J-Q-K-A", share(Int{9} * 1024, 2'598'960)},
                             {"A-2-3-4-5", share(Int{9} * 1024, 2'598'960)},
                             {"either", share(Int{10} * 1024, 2'598'960)}});

  auto const values_of = [](std::string const& text) {
    std::vector<std::string> values;
    for (auto const& other : support::mended(text, support::ask(cards::day(), text).errors().at(0))) {
      values.push_back(support::ask(cards::day(), other.text).values().at(0));
    }
    return values;
  };
  using Texts = std::vector<std::string>;
  // Two cards are both lands in 3 of the 36 hands, and neither in 15.
  CHECK(values_of(deck_line + std::string{"draw 2: mean(land / 2)"}) == Texts{"1/3", "1/12", "7/12"});
  CHECK(values_of("score AH 2C 3D 4S 5H") == Texts{"Neither", "Straight", "Straight"});
  // On this board only the jacks beat the queens. Each pair is six hands, but three of jacks are left.
  CHECK(values_of("showdown QhQd vs TT, JJ:0,5 on Jh 2c 3c 7d 8s").at(0) == "4/5");
  CHECK(values_of("showdown QhQd vs TT, JJ@0.5 on Jh 2c 3c 7d 8s") == Texts{"4/5", "400/401"});
}

}  // namespace cards_offers
