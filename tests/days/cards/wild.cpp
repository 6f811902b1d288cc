// Wild cards, against published tables and against trying every card in their place.
#include "cards/cli/day.hpp"

#include <tabletop/totals.hpp>
#include "support/catch.hpp"
#include "support/hands.hpp"
#include "support/memory.hpp"

using namespace cards;

namespace {

constexpr Card joker{Rank::Two, Suit::Hearts};  // which no deck of these trials has

/// A short deck with a joker, and perhaps with a rank left out or another card wild, of which only a few are left.
struct WildDeck {
  explicit WildDeck(support::Picker& pick) {
    bool const has_gap = pick.between(0, 3) == 0;
    for (Card const card : all_cards()) {
      if (card.rank >= lowest && (!has_gap || card.rank != Rank::Ten)) faces.push_back(card);
    }
    left = faces;
    wild = {joker, pick.one_of(faces)};
    ace = pick.one_of<Ace>({Ace::High, Ace::Low, Ace::Both});
    text =
        fmt::format("deck 8..A{}, 1 joker\nwild joker, {}\nace {}\nseen", has_gap ? " without tens" : "",
                    support::short_name(wild[1]), std::array{"high", "low", "both"}.at(static_cast<std::size_t>(ace)));
    while (left.size() > 7) {
      Card const card = pick.one_of(left);
      if (card == wild[1] || (card.suit == Suit::Spades && pick.between(0, 3) > 0)) continue;  // for more flushes
      std::erase(left, card);
      text += " " + support::short_name(card);
    }
    left.push_back(joker);
  }

  /// The most that the hand can be worth.
  template <class Worth>
  [[nodiscard]] auto best(Hand hand, Worth worth, std::size_t from = 0) const {
    while (from < hand.size() && std::ranges::count(wild, hand[from]) == 0) ++from;
    if (from == hand.size()) {
      std::ranges::sort(hand);
      return worth(hand);
    }
    decltype(worth(hand)) most{};
    for (Card const card : faces) {
      hand[from] = card;
      most = std::max(most, best(hand, worth, from + 1));
    }
    return most;
  }

  static constexpr Rank lowest = Rank::Eight;
  Hand faces, left, wild;
  Ace ace;
  std::string text;
};

support::Odds<std::string> counts_of(std::vector<Int> const& hands) {
  auto const names = poker_names(13);
  support::Odds<std::string> odds;
  for (std::size_t i = 0; i < hands.size(); ++i) {
    odds[names[i]] = support::fraction(hands[i], tabletop::sum(hands));
  }
  return odds;
}

}  // namespace

// The counts are those of the tables at wizardofodds.com, with royal flushes among the straight flushes.
TEST_CASE("cards: a joker and deuces wild give the published tables") {
  CHECK(support::ask(day(), "deck standard, 1 joker\nwild joker\ndraw 5: poker").odds() ==
        counts_of({1302540, 1268088, 123552, 137280, 20532, 7804, 6552, 3120, 204, 13}));
  CHECK(support::ask(day(), "wild twos\ndraw 5: poker").odds() ==
        counts_of({799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672}));
  // Of seven cards, five of a kind takes that many twos and cards of one other rank, between them.
  auto const seven =
      support::ask(
          day(),
          "wild twos\ndraw 7: poker == \"five of a kind\"\n"
          "wild\nlet most = max(threes, fours, fives, sixes, sevens, eights, nines, tens, jacks, queens, kings, aces)\n"
          "draw 7: twos + most >= 5")
          .values();
  CHECK(seven.at(0) == seven.at(1));
}

TEST_CASE("cards: patterns with wild cards agree with trying every card in their place") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    support::Picker pick{seed};
    WildDeck const deck{pick};
    auto const names = poker_names(7);
    using Measure = std::pair<std::string, std::function<Int(Hand const&)>>;
    for (auto const& measure : std::vector<Measure>{
             {"largest_set", support::largest_set},
             {"longest_suit", [](Hand const& hand) { return support::suit_lengths(hand).front(); }},
             {"longest_run", [&](Hand const& hand) { return support::longest_run(hand, deck.ace, WildDeck::lowest); }},
             {"straight", [&](Hand const& hand) { return is_straight(hand, deck.ace, WildDeck::lowest); }},
             {"flush", is_flush},
             {"poker", [](Hand const& hand) {
                return static_cast<Int>(ranked(support::plain_poker(hand, WildDeck::lowest, true), 7));
              }}}) {
      bool const is_poker = measure.first == "poker";
      Int const size = is_poker ? 5 + Int{seed % 4 == 0} : pick.between(2, 5);
      std::vector<Int> values;
      support::for_each_hand(deck.left, static_cast<std::size_t>(size), {},
                             [&](Hand const& hand) { values.push_back(deck.best(hand, measure.second)); });
      support::Odds<std::string> expected;
      for (Int const value : values) {
        expected[is_poker ? names.at(static_cast<std::size_t>(value)) : std::to_string(value)] +=
            mpq_class{1, values.size()};
      }
      // The first is counted by a walk, and the second judges cards that have been dealt.
      std::string const text =
          fmt::format("{0}\ndraw {1}: {2}\ndraw {1}; reshuffle: {2}", deck.text, size, measure.first);
      CAPTURE(text);
      auto const reply = support::ask(day(), text);
      CHECK(reply.odds(0) == expected);
      CHECK(reply.odds(1) == expected);
    }
  }
}

TEST_CASE("cards: one poker hand against another counts the kickers of wild cards") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    support::Picker pick{seed};
    WildDeck const deck{pick};
    std::map<Hand, std::array<int, 6>> strengths;
    support::for_each_hand(deck.left, 5, {}, [&](Hand const& hand) {
      strengths[hand] = deck.best(hand, [](Hand const& own) { return support::plain_strength(own, WildDeck::lowest); });
    });
    // Two hands of five that share a board of four.
    Int wins = 0;
    Int deals = 0;
    for (auto const& [mine, strength] : strengths) {
      for (auto const& [yours, other] : strengths) {
        auto const is_shared = [&own = yours](Card card) { return std::ranges::count(own, card) > 0; };
        if (std::ranges::count_if(mine, is_shared) != 4) continue;
        ++deals;
        wins += Int{strength > other};
      }
    }
    std::string const text = deck.text + "\ndeal 1 as a; deal 1 as b; deal 4 as c: (a + c).poker > (b + c).poker";
    CAPTURE(text);
    CHECK(support::ask(day(), text).values().at(0) == support::fraction(wins, deals).get_str());
  }
}
