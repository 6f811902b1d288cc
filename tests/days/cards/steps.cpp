// Lets, decks with a rest or a range, and lines of steps, worked by hand or from closed forms.
#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using support::fraction;

namespace {

using Lines = std::vector<std::string>;

support::Reply play(std::string const& text) { return support::ask(cards::day(), text); }

mpq_class ways(long n, long k) {
  mpz_class result;
  if (k >= 0) mpz_bin_uiui(result.get_mpz_t(), static_cast<unsigned long>(n), static_cast<unsigned long>(k));
  return result;
}

}  // namespace

TEST_CASE("cards: a let is looked up when it is used, and its parameters stand for expressions") {
  CHECK(play("let both = a + b\ndeck 1 a, 2 b of 4\ndraw 1: mean(both)\ndeck 1 a, 1 b of 4\ndraw 1: mean(both)\n"
             "let both = a\ndraw 1: mean(both)")
            .values() == Lines{"3/4", "1/2", "1/4"});
  CHECK(play("deck 1 a, 1 b\nlet f(a) = 3*a\nlet top(x) = highest(x)\nlet of(p, x) = p.x\n"
             "draw 2: mean(f(f(b + 1)))\ndraw 2: mean(top(2*a + 5*b))\ndraw 1 as h; draw 1: mean(of(h, size))")
            .values() == Lines{"18", "5", "1"});
  CHECK(play("let is(s) = shape == s\nlet pair = 1\ndraw 2: is(\"2-0-0-0\")\ndraw 5: poker == \"pair\"").values() ==
        Lines{"4/17", "352/833"});
  CHECK(play("let x = aces\nlet x = aces +\ndraw 1: x > 0\nlet x = hearts\ndraw 1: x > 0").values() == Lines{"1/4"});

  support::Options options;
  options.files = {{"list.txt", "Lands (3)\n3 Vent\nCreatures (1)\n1 Hound"}};
  CHECK(support::ask(cards::day(), "deck from \"list.txt\"\ndraw 1: lands > 0\nlet lands = hound\ndraw 1: lands > 0",
                     options)
            .values() == Lines{"3/4", "1/4"});
}

TEST_CASE("cards: no new word is reserved") {
  CHECK(play("deck 1 size, 1 if, 1 min, 1 all, 1 in, 1 mulligans, 1 of, 1 as of 10\n"
             "draw 1: if + size + min(min, 1) + in + mulligans + of >= 1\ndraw 1: if in {1}\n"
             "draw 10; discard all, all of: mean(all + of + as)\ndraw until as as as: mean(as.as)")
            .values() == Lines{"3/5", "1/10", "1", "1"});
  CHECK(play("draw 1: if AS then flush else 1 < 0").values() == Lines{"1/52"});
}

TEST_CASE("cards: a deck may have a rest and a range, and playing cards need no spaces") {
  auto const swept = play("deck 1..2 Key, 1 b of 4\ndraw 1..2: key >= 1");
  CHECK(swept.values() == Lines{"1/4", "1/2", "1/2", "5/6"});
  CHECK(swept.labels().back() == "draw 2: key >= 1 for Key = 2");
  CHECK(swept.answers.back().sweep->values == decltype(tabletop::Sweep::values){{"Key", 2}, {"draw", 2}});
  CHECK_CONTAINS(play("deck 1..2 Key, 1 b of 4\nshow deck").values().at(0), "1..2 Key\n  1 b\n  1..2 other");
  CHECK(play("deck 2..3 x of 4\ndraw 1: x > 0\ndeck 2..3 x 2\ndraw 1: twos > 0").values() ==
        Lines{"1/2", "3/4", "1/2"});
  CHECK(play("hold Ah10h\nseen 2♥3♥\ndraw 1: hearts > 2\nscore QhKhAh").values() == Lines{"3/16", "Both"});
}

TEST_CASE("cards: steps on full decks agree with closed forms") {
  mpq_class kept;
  mpq_class both;
  for (long first = 2; first <= 5; ++first) {
    mpq_class const opening = ways(24, first) * ways(36, 7 - first);
    kept += opening * ways(53, 3);
    for (long more = 4 - std::min(first, 4L); more <= 3; ++more) {
      both += opening * ways(24 - first, more) * ways(29 + first, 3 - more);
    }
  }
  std::string const lands = mpq_class{both / kept}.get_str();
  CHECK(play("deck 24 land of 60\ndraw 7 as hand; draw 3: land >= 4 given hand.land in 2..5\n"
             "draw 7; mulligan unless land in 2..5; draw 3: land >= 4\n"
             "draw until size == 7; mulligan unless land in 2..5; draw until size == 10: land >= 4")
            .values() == Lines{lands, lands, lands});

  // Four aces cut the other 48 cards into five runs that are alike.
  CHECK(
      play("draw until aces: mean(size)\ndraw 1; deal until rest.aces as rest: mean(rest.size) given aces").values() ==
      Lines{"53/5", "13"});
  CHECK(play("draw until largest_set == 2: size").odds().at("14") == mpq_class{(1L << 26) / ways(52, 13)});
  CHECK(play("deck 1 key of 4\ndraw 1; mulligan unless key or mulligans == 100: mulligans").odds().at("2") ==
        fraction(9, 64));

  // The second of two hands is as good as the first, and either one may take the two walks of poker.
  auto const two = play(
      "deck 10..A\nhold AH KH QH\ndraw 2; deal 5 as you: poker given you.poker >= \"high card\"\ndraw 2: poker\n"
      "draw 2; deal 5 as you: you.poker given poker >= \"high card\"\ndeal 5 as you: you.poker");
  CHECK(two.odds(0) == two.odds(1));
  CHECK(two.odds(2) == two.odds(3));
}

TEST_CASE("cards: a line's label has a regular form") {
  CHECK(play("DRAW 02 AS Hand ;discard  all aces;draw 1..2 : Hand.aces").labels().back() ==
        "draw 2 AS Hand; discard all aces; draw 2: Hand.aces");
}

TEST_CASE("cards: a fault counts only where it reaches a result") {
  CHECK(play("deck 1 a, 1 b\ndraw 1: mean(if a then floor(4 / a) else 0)\ndraw 1: a and floor(4 / a) > 1\ndraw 1: 4 % "
             "a == 0 "
             "given a")
            .values() == Lines{"2", "1/2", "1"});
  CHECK(play("draw 2: mean(aces % 2)\ndraw 2: aces / 2\ndraw 2 as me; draw 5: me.flush").said.empty());
}

TEST_CASE("cards: a doubtful line of steps says where and what to do") {
  for (auto const& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"draw 3; discard red: hearts", "2:17: error: the rest of the line tells the cards of 'red' apart"},
           {"draw 3; discard red, all hearts: size", "one by one"},
           {"draw 3; swap red; draw 1 as top: top.hearts", "one by one"},
           {"draw 3; mulligan unless aces > 3: aces", "can never hold"},
           {"draw 3; mulligan unless aces: mulligans", "within 100"},
           {"draw 1; mulligan unless aces or mulligans == 101: aces", "within 100"},
           {"draw 3; mulligan unless aces; mulligan unless red", "at most one mulligan"},
           {"draw 3: mulligans", "2:9: error: this line never starts again"},
           {"draw 50; draw (aces): aces", "only 2 are left"},
           {"draw 40; swap all red: aces", "only 12 are left"},
           {"draw 30; deal 20..23 as p: aces", "cannot deal 23 cards; only 22"},
           {"draw 3; draw (aces - 1): aces", "can be -1"},
           {"draw 1..2; draw 1..2: aces", "only one step"},
           {"draw aces: aces", "in brackets"},
           {"deal 3: aces", "'as'"},
           {"deal until aces as p: aces", "ask about their pile"},
           {"reshuffle", "expected draw"},
           {"draw 3; discard 1: aces", "which cards go"},
           {"draw 3; discard AH KH: aces", "','"},
           {"draw 3; mulligan if aces: aces", "'unless'"},
           {"draw 3: aces; draw 1", "before the colon"},
           {"draw 1 as p; draw 1 as P: aces", "a pile already"},
           {"draw (p.aces) as p: aces", "no pile 'p' so far"},
           {"draw 1 as p: p", "is a pile"},
           {"draw 1 as p: highest(p.aces)", "put the pile first"},
           {"draw 2: 1 / aces", "2:11: error: the divisor can be zero"},
           {"draw 2: highest(1 / aces)", "for some card, a divisor here is zero"},
           {"draw until poker >= \"pair\": size", "size >= 5 and"},
           {"draw 13: shape == \"3-4-3-3\"", "write \"4-3-3-3\""},
           {"draw 13: shape == \"7-6\"", "4 counts"},
           {"draw 13: shape > \"4-3-3-3\"", "no order"},
           {"draw 2: mean(aces) > 1", "inside its brackets"},
           {"draw 2: mean(aces given red)", "outside all brackets"},
           {"draw 2: 1 + if aces then 1 else 2", "in brackets"},
           {"draw 2: aces in 2", "a set such as"},
           {"draw 2: 0 < aces in 1..2", "does not chain"},
           {"draw 2: max(aces)", "use highest"},
           {"let x = y\nlet y = x\ndraw 1: x",
            "3:9: error: 'x' uses itself; write it with other names (asked on line 4)"},
           {"let red = 1\ndraw 1: red", "both a let and"},
           {"let f(a, b) = a\ndraw 1: f(1)", "(a, b)"},
           {"let f(a, A) = a", "a parameter already"},
           {"deck 50 a, 5..20 b of 60", "add up to 70"},
           {"deck 4 other of 60", "the rest of the deck"},
           {"deck 1..4 a, 50 b", "'of 60'"},
           {"deck 1..4 a, 1..4 b of 60", "at most one range"},
           {"deck 0..4 a of 60\nhold a", "narrow the deck's range"},
           {"deck 0..4 a of 60\ndraw 7; mulligan unless a: a", "for a = 0"},
           {"draw 9; discard all twos; draw 9: poker", "limit"}}) {
    auto const reply = play("group red = hearts, diamonds\n" + text);
    CAPTURE(text);
    CHECK((!reply.ok && reply.answers.empty()));
    CHECK_CONTAINS(reply.said, message);
  }
}
