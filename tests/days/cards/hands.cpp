// Rules for whole hands: kickers, cribbage, costs and the best hold, each against going through the hands.
#include "support/hands.hpp"

#include <fmt/ranges.h>

#include "cards/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using namespace cards;
using Texts = std::vector<std::string>;

namespace {

std::string names_of(Hand const& hand) {
  Texts names(hand.size());
  std::ranges::transform(hand, names.begin(), support::short_name);
  return fmt::format("{}", fmt::join(names, " "));
}

Hand take_some(Hand& deck, int count, support::Picker& pick) {
  Hand hand;
  for (; count > 0; --count) {
    auto const place = deck.begin() + pick.between(0, std::ssize(deck) - 1);
    hand.push_back(*place);
    deck.erase(place);
  }
  return hand;
}

/// Goes through the sets of cards, as a player pegs.
int plain_cribbage(Hand const& hand, Card starter) {
  Hand all = hand;
  all.push_back(starter);
  int points = 0;
  bool has_run = false;
  for (std::size_t size = 5; size >= 2; --size) {
    int runs = 0;
    support::for_each_hand(all, size, {}, [&](Hand const& some) {
      int pips = 0;
      for (Card const card : some) pips += card.rank == Rank::Ace ? 1 : std::min(static_cast<int>(card.rank), 10);
      points += (pips == 15 ? 2 : 0) + (size == 2 && some[0].rank == some[1].rank ? 2 : 0);
      runs += size >= 3 && is_straight(some, Ace::Low) ? 1 : 0;
    });
    points += has_run ? 0 : runs * static_cast<int>(size);
    has_run = has_run || runs > 0;
  }
  points += is_flush(all) ? 5 : is_flush(hand) ? 4 : 0;
  return points + static_cast<int>(std::ranges::count(hand, Card{Rank::Jack, starter.suit}));
}

}  // namespace

TEST_CASE("cards: poker against poker counts the kickers, in a shoe and a short deck too") {
  support::Picker pick{5};
  for (int trial = 0; trial < 60; ++trial) {
    auto const lowest = pick.one_of<Rank>({Rank::Two, Rank::Six, Rank::Nine});
    int const decks = trial % 3 == 0 ? 3 : 1;
    Hand rest;
    for (Card const card : all_cards()) {
      rest.insert(rest.end(), card.rank >= lowest ? static_cast<std::size_t>(decks) : 0, card);
    }
    Hand const me = take_some(rest, 2, pick);
    Hand const you = take_some(rest, 2, pick);
    Hand const deck = take_some(rest, 9, pick);
    int wins = 0;
    support::for_each_hand(deck, 5, {}, [&](Hand const& board) {
      auto const strength = [&](Hand hand) {
        hand.insert(hand.end(), board.begin(), board.end());
        return support::plain_strength(hand, lowest);
      };
      wins += strength(me) > strength(you) ? 1 : 0;
    });
    std::string const text = fmt::format(
        "deck {}..A x{}\nseen {}\nhold {} as me\nseen {} as you\nlet board = flop + turn + river\n"
        "deal 3 as flop; deal 1 as burnt; deal 1 as turn; deal 1 as river: (me + board).poker > (you + board).poker",
        static_cast<int>(lowest), decks, names_of(rest), names_of(me), names_of(you));
    CAPTURE(text);
    CHECK(support::ask(day(), text).values() == Texts{support::fraction(wins, 126).get_str()});
  }
}

TEST_CASE("cards: keep best ranks every hold at cribbage") {
  support::Picker pick{6};
  for (int trial = 0; trial < 20; ++trial) {
    Hand deck = all_cards();
    Hand const held = take_some(deck, 6, pick);
    std::multiset<mpq_class, std::greater<>> means;
    support::for_each_hand(held, 4, {}, [&](Hand const& kept) {
      int points = 0;
      for (Card const starter : deck) points += plain_cribbage(kept, starter);
      means.insert(support::fraction(points, 46));
    });
    Texts expected;
    for (mpq_class const& mean : means) expected.push_back(mean.get_str());
    auto const reply =
        support::ask(day(), fmt::format("hold {}\nkeep best 4; deal 1 as cut: mean(cribbage(cut))", names_of(held)));
    CHECK(reply.values() == expected);
    CHECK(std::ranges::count(reply.answers, true, &tabletop::Answer::chosen) == 1);
    CHECK(reply.answers.front().chosen);
  }
  CHECK(support::ask(day(), "hold 5H 5S 5C JD\ndeal 1 as cut: cribbage(cut) == 29").values() == Texts{"1/48"});
}

TEST_CASE("cards: keep best labels each part, and the cards that it lets go are out of play") {
  auto const reply = support::ask(day(), "deck 3 land, 3 spell\nhold 2 land, spell\nkeep best 2; draw 1: land >= 2");
  CHECK(reply.labels() == Texts{"keep 2 land; draw 1: land >= 2", "keep land, spell; draw 1: land >= 2"});
  CHECK(reply.values() == Texts{"1", "1/3"});
}

// A hand pays if some of its dual lands, as white, and the others, as blue, make up what is missing.
TEST_CASE("cards: covers gives each need a card of its own") {
  std::string const deck =
      "deck 5 plains, 6 island, 4 dual of 30\ngroup white = plains, dual\ngroup blue = island, dual\n";
  auto const reply = support::ask(day(), deck +
                                             "draw 7: covers(2 white, (1 + 1) blue)\n"
                                             "draw 7: max(2 - plains, 0) + max(2 - island, 0) <= dual");
  CHECK(reply.values().at(0) == reply.values().at(1));
  CHECK(support::ask(day(), "draw 2: covers(aces, hearts)").values() ==
        Texts{support::fraction(3 * 12 + 3 + 12, 1326).get_str()});
}

TEST_CASE("cards: pips, hcp and named rows, and a user's own names win") {
  CHECK(support::ask(day(),
                     "draw 1: mean(pips)\ndraw 13: mean(hcp)\ngroup pips = aces\ndraw 13: mean(pips)\n"
                     "let table(a, b) = a + b\nlet covers(a) = a\ndraw 1: mean(table(size, covers(2)))")
            .values() == Texts{"85/13", "10", "1", "3"});
  CHECK(support::ask(day(), R"(draw 1: table(hcp, 0 -> "spot", 1..3 -> "court", else -> "ace"))").odds() ==
        support::Odds<std::string>{{"spot", {9, 13}}, {"court", {3, 13}}, {"ace", {1, 13}}});
}

TEST_CASE("cards: an estimate stops at a tenth of a point, repeats with its seed, and is offered at a limit") {
  auto const ask = [](Int seed) {
    return support::ask(day(), "estimate draw 1: aces\nestimate draw 2: mean(pips) / mean(size)",
                        support::seeded(seed));
  };
  auto const reply = ask(1);
  CHECK(reply.answers.at(0).within <= 0.001);
  CHECK(std::abs(reply.odds().at("1").get_d() - 1.0 / 13) <= reply.answers[0].within);
  CHECK(std::abs(std::get<tabletop::Rational>(reply.answers.at(1).value).to_double() - 85.0 / 13) <=
        reply.answers[1].within);
  CHECK(reply.odds() == ask(1).odds());
  CHECK(reply.odds() != ask(2).odds());

  support::Options little;
  little.effort = 0.02;
  for (std::string const line :
       {"deal 5 as a; deal 5 as b: a.poker > b.poker",
        "draw 7; discard all twos; draw 2: size > 4 and poker > \"pair\"", "showdown AA vs any vs any"}) {
    CAPTURE(line);
    CHECK_CONTAINS(support::ask(day(), line, little).said, "put 'estimate' before");
    CHECK(support::ask(day(), "estimate " + line, little).answers.at(0).trials > 1000);
  }
}

TEST_CASE("cards: what these rules cannot mean is an error that names the remedy") {
  for (auto const& [text, remedy] : std::vector<std::pair<std::string, std::string>>{
           {"deal 2 as a; deal 2 as b: (a + a).aces", "only once"},
           {"deal 2 as a; deal 2 as b: (a - b).aces", "'+' between"},
           {"hold AH as a\ndeal 2 as a: a.aces", "a pile already"},
           {"hold AH as a\nhold\ndeal 2 as b: a.aces", "no pile 'a'"},
           {"hold Ks As Kx", "unknown name 'Kx'"},
           {"draw 7: table(aces, 0..1 -> 1, 1 -> 2)", "0..1 and 1 overlap"},
           {"draw 7: table(aces, 0..1 -> 1)", "no row holds"},
           {"draw 7: table(aces, kings -> 1, else -> 0)", "written values"},
           {"draw 7: table(aces, else -> 0, 1 -> 1)", "the last row"},
           {"draw 7: covers(aces + kings)", "a card or a group"},
           {"draw 4; draw 1 as cut: cribbage(cut)", "deal 1 as cut"},
           {"draw 2; search hearts: aces", "one by one"},
           {"draw 2; gain hearts; reshuffle", "name the cards themselves"},
           {"deck 6..A\ndraw 2; gain 2H; reshuffle: aces", "this deck has no"},
           {"keep best: aces >= 1", "no cards are held"},
           {"hold AH\nkeep best: aces", "a chance or a mean"},
           {"hold AH\ndraw 1; keep best: aces >= 1", "the first step"},
           {"estimate 1000 draw 5: aces >= 1 given kings == 4 and hearts == 4", "only 0 of 1000"},
           {"estimate draw 7; discard hearts: aces", "one by one"},
           {"estimate score AH", "draw, deal, keep or showdown"}}) {
    CAPTURE(text);
    CHECK_CONTAINS(support::ask(day(), text).said, remedy);
  }
}

TEST_CASE("cards: the worked example and the language agree on the assignment") {
  support::Shell const shell;
  auto const article = shell.run("cards --article");
  CHECK(article.status == 0);
  CHECK_CONTAINS(article.out, "Neither");
  CHECK(article.out == shell.run("cards -e 'draw 3'").out);
}
