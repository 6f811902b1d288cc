// Hold'em, against listing every deal and every board.
#include <fmt/ranges.h>

#include "cards/cli/day.hpp"
#include "cards/poker/ranges.hpp"
#include "output/formats.hpp"
#include "support/catch.hpp"
#include "support/hands.hpp"
#include "support/memory.hpp"

namespace {

using cards::Card;
using cards::Hand;

struct Listing {
  std::vector<std::vector<Hand>> ranges;
  std::map<std::pair<std::size_t, Hand>, mpq_class> weights;  // by player and hand, where it is not 1
  cards::Rank lowest = cards::Rank::Two;
  Hand board;
  mpq_class deals = 0;
  std::vector<std::array<mpq_class, 3>> sums;  // for each player: share, win and tie

  void deal(Hand const& deck, std::vector<Hand> const& dealt) {
    if (dealt.size() == ranges.size()) {
      return support::for_each_hand(deck, 5 - board.size(), board, [&](Hand const& whole) { score(whole, dealt); });
    }
    for (Hand const& hand : ranges[dealt.size()]) {
      Hand rest = deck;
      if (std::erase_if(rest, [&](Card card) { return std::ranges::count(hand, card) > 0; }) < hand.size()) continue;
      std::vector<Hand> more = dealt;
      more.push_back(hand);
      deal(rest, more);
    }
  }

  void score(Hand const& whole, std::vector<Hand> const& dealt) {
    std::vector<std::array<int, 6>> strengths;
    mpq_class weight = 1;
    for (Hand const& hand : dealt) {
      if (auto const found = weights.find({strengths.size(), hand}); found != weights.end()) weight *= found->second;
      strengths.push_back(strength(hand, whole));
    }
    auto const best = std::ranges::max(strengths);
    auto const winners = std::ranges::count(strengths, best);
    sums.resize(dealt.size());
    for (std::size_t player = 0; player < dealt.size(); ++player) {
      if (strengths[player] != best) continue;
      sums[player][0] += weight / winners;
      sums[player][winners == 1 ? 1 : 2] += weight;
    }
    deals += weight;
  }

  [[nodiscard]] std::array<int, 6> strength(Hand hand, Hand const& whole) const {
    if (hand.size() == 2) {
      hand.insert(hand.end(), whole.begin(), whole.end());
      return support::plain_strength(hand, lowest);
    }
    std::array<int, 6> best{};
    support::for_each_hand(hand, 2, {}, [&](Hand const& two) {
      support::for_each_hand(whole, 3, two,
                             [&](Hand const& five) { best = std::max(best, support::plain_strength(five, lowest)); });
    });
    return best;
  }
};

std::string card_names(Hand const& hand, std::string_view between) {
  std::vector<std::string> names(hand.size());
  std::ranges::transform(hand, names.begin(), support::short_name);
  return fmt::format("{}", fmt::join(names, between));
}

Card take_any(Hand& deck, support::Picker& pick) {
  Card const card = pick.one_of(deck);
  std::erase(deck, card);
  return card;
}

/// Few ranks make sets and ties likely, and few suits make flushes likely.
Hand crowded_deck(support::Picker& pick, std::size_t size) {
  Hand all = cards::all_cards();
  Hand deck;
  auto const ranks = pick.one_of<int>({6, 9, 13});
  bool const low = pick.between(0, 1) == 0;
  bool const mostly_hearts = pick.between(0, 1) == 0;
  for (int tries = 0; deck.size() < size; ++tries) {
    Card const card = pick.one_of(all);
    int const place = low ? (static_cast<int>(card.rank) - 1) % 13 : 14 - static_cast<int>(card.rank);
    bool const fits = place < ranks && (!mostly_hearts || card.suit == cards::Suit::Hearts || pick.between(0, 3) == 0);
    if (!fits && tries < 2000) continue;
    deck.push_back(card);
    std::erase(all, card);
  }
  return deck;
}

std::size_t hands_in(std::string const& text) {
  tabletop::Passage const passage{tabletop::Line{text, 1, std::make_shared<std::string const>("range")}};
  tabletop::Scanner scanner{passage};
  std::optional<std::size_t> size;
  cards::Showdown showdown;
  for (Card const card : cards::all_cards()) showdown.deck |= set_of(card);
  return showdown.hands_of(cards::parse_range(scanner, size)).at(1).size();
}

/// Gives each range as a user would write it. At least one deal is possible, unless there are twins.
std::vector<std::string> add_ranges(Listing& listing, std::size_t players, Hand const& deck, support::Picker& pick) {
  std::vector<std::string> written;
  for (Hand undealt = deck; written.size() < players;) {
    std::set<Hand> range{{take_any(undealt, pick), take_any(undealt, pick)}};
    for (auto more = pick.between(0, players > 4 ? 1 : 3); more > 0; --more) {
      Hand rest = deck;
      range.insert({take_any(rest, pick), take_any(rest, pick)});
    }
    if (!written.empty() && pick.between(0, 4) == 0) range.insert(listing.ranges[0].begin(), listing.ranges[0].end());
    std::set<Hand> distinct;
    std::vector<std::string> hands;
    for (Hand const& hand : range) {
      hands.push_back(card_names(hand, pick.one_of<std::string>({"", " "})));
      distinct.insert({std::min(hand[0], hand[1]), std::max(hand[0], hand[1])});
    }
    listing.ranges.emplace_back(distinct.begin(), distinct.end());
    written.push_back(fmt::format("{}", fmt::join(hands, ", ")));
  }
  if (players < 9 && pick.between(0, 2) == 0) {  // twins
    written.back() = written.front();
    listing.ranges.back() = listing.ranges.front();
  }
  return written;
}

}  // namespace

TEST_CASE("showdown: random tables agree with listing every board") {
  char const* const trials = std::getenv("TABLETOP_TRIALS");
  support::Picker pick{16};
  int answered = 0;
  for (int trial = 0; trial < (trials != nullptr ? std::stoi(trials) : 150); ++trial) {
    auto const players = pick.one_of<std::size_t>({2, 2, 2, 3, 3, 4, 9});
    Hand deck = crowded_deck(pick, 2 * players + static_cast<std::size_t>(pick.between(5, 9)));
    Hand seen = cards::all_cards();
    for (Card const card : deck) std::erase(seen, card);
    Listing listing;
    for (auto shown = pick.one_of<int>({0, 0, 0, 1, 2, 3, 3, 4, 5}); shown > 0; --shown) {
      listing.board.push_back(take_any(deck, pick));
    }

    auto const written = add_ranges(listing, players, deck, pick);
    std::string const text = fmt::format("seen {}\nshowdown {}{}{}", card_names(seen, " "), fmt::join(written, " vs "),
                                         listing.board.empty() ? "" : " on ", card_names(listing.board, " "));
    INFO(text);
    listing.deal(deck, {});
    auto const reply = support::ask(cards::day(), text);
    REQUIRE(reply.answers.size() == listing.sums.size());
    for (std::size_t i = 0; i < reply.answers.size(); ++i) {
      auto const chance = [&](std::size_t of) { return mpq_class{listing.sums[i].at(of) / listing.deals}.get_str(); };
      CHECK(reply.values()[i] == chance(0));
      CHECK(reply.answers[i].player->win.to_string() == chance(1));
      CHECK(reply.answers[i].player->tie.to_string() == chance(2));
    }
    answered += reply.ok ? 1 : 0;
  }
  CHECK(answered > 100);
}

namespace {

/// Adds so many ranges of random hands to the listing, and gives their text.
std::vector<std::string> random_ranges(Listing& listing, Hand const& deck, std::size_t size, std::size_t players,
                                       bool with_any, support::Picker& pick) {
  std::vector<std::string> written;
  for (Hand undealt = deck; written.size() < players;) {
    std::vector<Hand>& range = listing.ranges.emplace_back();
    if (written.size() == 1 && with_any) {
      support::for_each_hand(deck, size, {}, [&](Hand const& hand) { range.push_back(hand); });
      written.emplace_back("any");
      continue;
    }
    std::vector<std::string> hands;
    for (Hand rest = deck; hands.size() < 3; rest = deck) {
      Hand hand;
      while (hand.size() < size) hand.push_back(take_any(hands.empty() ? undealt : rest, pick));
      std::ranges::sort(hand);
      if (std::ranges::count(range, hand) == 0) range.push_back(hand);
      auto const percent = pick.one_of<int>({25, 40, 100});
      listing.weights[{written.size(), hand}] = support::fraction(percent, 100);
      auto const form = pick.one_of<std::string>({"{0}:{1}%", "{0}@{1}", "[{1}]{0}[/{1}]", "{0}: {2}"});
      hands.push_back(fmt::format(fmt::runtime(form), card_names(hand, ""), percent, percent / 100.0));
    }
    written.push_back(fmt::format("{}", fmt::join(hands, ", ")));
  }
  return written;
}

}  // namespace

TEST_CASE("showdown: weights, Omaha, short decks and estimates agree with listing every board") {
  support::Picker pick{32};
  for (int trial = 0; trial < 60; ++trial) {
    std::size_t const size = trial % 2 == 0 ? 2 : 4;
    auto const players = pick.one_of<std::size_t>({2, 2, 3});
    Listing listing;
    listing.lowest = trial % 3 == 0 ? cards::Rank::Six : cards::Rank::Two;
    Hand seen = cards::all_cards();
    std::erase_if(seen, [&](Card card) { return card.rank < listing.lowest; });
    Hand deck;
    while (deck.size() < size * players + 7) {
      Card const card = pick.one_of(seen);
      if (card.suit != cards::Suit::Hearts && pick.between(0, 2) > 0) continue;  // so that flushes are common
      std::erase(seen, card);
      deck.push_back(card);
    }
    for (auto shown = pick.between(size == 2 ? 0 : 3, 5); shown > 0; --shown) {
      listing.board.push_back(take_any(deck, pick));
    }

    auto const written = random_ranges(listing, deck, size, players, trial % 5 == 0, pick);
    std::string const text =
        fmt::format("deck {0}..A\nseen {1}\nshowdown {2}{3}{4}\nestimate 50000 showdown {2}{3}{4}",
                    static_cast<int>(listing.lowest), card_names(seen, " "), fmt::join(written, " vs "),
                    listing.board.empty() ? "" : " on ", card_names(listing.board, " "));
    INFO(text);
    listing.deal(deck, {});
    auto const reply = support::ask(cards::day(), text, support::seeded(trial));
    REQUIRE(reply.answers.size() == 2 * players);
    for (std::size_t i = 0; i < players; ++i) {
      auto const chance = [&](std::size_t of) { return mpq_class{listing.sums[i].at(of) / listing.deals}; };
      CHECK(reply.values()[i] == chance(0).get_str());
      CHECK(reply.answers[i].player->tie.to_string() == chance(2).get_str());
      tabletop::Answer const& estimate = reply.answers[players + i];
      CHECK(std::abs(std::get<tabletop::Chance>(estimate.value).value.to_double() - chance(0).get_d()) <=
            estimate.within);
      CHECK(std::abs(estimate.player->tie.to_double() - chance(2).get_d()) <= estimate.within);
    }
  }
}

TEST_CASE("showdown: whole decks agree with OMPEval") {
  CHECK(support::ask(cards::day(), "showdown AhKh vs QS QC\nshowdown AK vs QQ").values() ==
        std::vector<std::string>{"197833/428076", "230243/428076", "668847/1522048", "853201/1522048"});
  CHECK(support::ask(cards::day(), "showdown AhKh vs any").values().at(0) == "468769901/699190800");
}

TEST_CASE("showdown: a range has 6 hands for each pair, 4 suited and 12 offsuit") {
  for (auto const& [text, hands] : std::vector<std::pair<std::string, std::size_t>>{{"QQ", 6},
                                                                                    {"AK", 16},
                                                                                    {"ka", 16},
                                                                                    {"AKs", 4},
                                                                                    {"AKo", 12},
                                                                                    {"QQ+", 18},
                                                                                    {"1010+", 30},
                                                                                    {"A2s+", 48},
                                                                                    {"K10o+", 36},
                                                                                    {"AK+", 16},
                                                                                    {"22-55", 24},
                                                                                    {"55 – 22", 24},
                                                                                    {"A5s-A2s", 16},
                                                                                    {"any", 1326},
                                                                                    {"random", 1326},
                                                                                    {"xx, AA:0", 1320},
                                                                                    {"T9s-QJs", 12},
                                                                                    {"AK-87", 112},
                                                                                    {"AK, AKs, KhAh", 16},
                                                                                    {"A♥ K♥, QQ", 7}}) {
    INFO(text);
    CHECK(hands_in(text) == hands);
  }
}

TEST_CASE("showdown: doubtful lines are errors that say where and what to do") {
  for (auto const& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"showdown 76s+ vs any", "1:10: error: tools disagree"},
           {"showdown any vs KQ+", "1:17: error: tools disagree"},
           {"showdown 76s-97s vs any", "the same gap"},
           {"showdown 15% vs any", "tools disagree"},
           {"showdown AK vs 22%", "tools disagree"},
           {"showdown AsAh vs JdTd9c8c", "or all have four"},
           {"showdown KK:50 vs AA", "`50%`"},
           {"showdown KK:0,75 vs AA", "`0.75`"},
           {"showdown KK@0.5 vs AA", "`50%`"},
           {"showdown KK@150 vs AA", "at most 1"},
           {"showdown [50]KK,QQ vs AA", "the end of the weight"},
           {"showdown [50]KK[/25] vs AA", "its own number"},
           {"deck 6..A\nshowdown AK vs QQ on 2c", "not in this deck"},
           {"showdown A2s-A5o vs any", "differ only in the kicker"},
           {"showdown 22-A5 vs any", "two pairs"},
           {"showdown QQs vs any", "a pair is never suited"},
           {"showdown Ah vs any", "a hand has two cards"},
           {"showdown AhKh QsQc", "'vs' and a second player"},
           {"showdown AK QQ", "1:13: error: expected ',' and more hands, or 'vs'"},
           {"showdown AhAh vs any", "the same card twice"},
           {"showdown AK vs anything", "or any"},
           {"showdown AK vs QQ on", "the cards of the board"},
           {"showdown AK vs QQ on 2c 2c", "1:25: error: the board has the same card twice"},
           {"showdown AK vs QQ on 2c 3c 4c 5c 6c 7c", "at most five"},
           {"showdown AhKh vs QQ on Ah", "cannot all be dealt"},
           {"showdown AA vs AA vs AA", "cannot all be dealt"},
           {"showdown 22 vs 33 vs 44 vs 55 vs 66 vs 77 vs 88 vs 99 vs TT vs JJ", "1:64: error: a showdown has at most"},
           {"seen 2c\nshowdown AK vs QQ on 2c", "is seen"},
           {"hold 2c\nshowdown AK vs QQ", "'hold' alone"},
           {"deck standard x2\nshowdown AK vs QQ", "one standard deck"}}) {
    INFO(text);
    CHECK_CONTAINS(support::ask(cards::day(), text).said, error);
  }
}

// Of the 44 cards for the river, only the two kings help the second player.
TEST_CASE("showdown: every format has the share, the win and the tie") {
  std::string shown;
  auto const write = [&](std::string_view piece) { shown += piece; };
  std::array const reports{tabletop::text_report(write, {}), tabletop::csv_report(write, {}),
                           tabletop::json_report(write, {})};
  support::Options options;
  for (auto const& report : reports) options.reports.push_back(report.get());
  REQUIRE(support::ask(cards::day(), "showdown AhAd vs KhKd on 2c 7s 9c Js", options).ok);
  CHECK_CONTAINS(shown, "KhKd   4.55%   4.55%   0%           1/22\n");
  CHECK_CONTAINS(shown, R"(KhKd","tie",0,0,1)");
  CHECK_CONTAINS(shown, R"("value": "21/22", "win": "21/22", "tie": "0")");
}
