// `until` by counting, suit isomorphism and best play, each against a plain method.
#include <bit>
#include <numeric>

#include "cards/cli/day.hpp"
#include "player.hpp"
#include "support/catch.hpp"

using namespace cards;
using support::fraction;

namespace {

struct Measure {
  std::string text;
  std::function<Int(Hand const&)> value;
};

Int hearts_in(Hand const& hand) { return std::ranges::count(hand, Suit::Hearts, &Card::suit); }
Int aces_in(Hand const& hand) { return std::ranges::count(hand, Rank::Ace, &Card::rank); }
Int longest_suit_in(Hand const& hand) { return support::suit_lengths(hand).front(); }
Int size_of(Hand const& hand) { return std::ssize(hand); }

Hand cards_from(Rank lowest) {
  Hand deck = all_cards();
  std::erase_if(deck, [&](Card card) { return card.rank < lowest; });
  return deck;
}

/// Takes cards out until so many are left, and gives the line that says so.
std::string see_all_but(Int left, Hand& deck, support::Picker& pick) {
  std::string line = "seen";
  while (std::ssize(deck) > left) {
    Card const card = pick.one_of(deck);
    std::erase(deck, card);
    line += " " + support::short_name(card);
  }
  return line;
}

/// A set of cards has a bit for each place in the deck.
Hand hand_of(unsigned set, Hand const& deck) {
  Hand hand;
  for (std::size_t i = 0; i < deck.size(); ++i) {
    if ((set >> i & 1U) != 0) hand.push_back(deck[i]);
  }
  return hand;
}

/// The chance of stopping with each set of cards.
std::map<unsigned, mpq_class> stops(Hand const& deck, std::function<bool(unsigned)> const& is_done) {
  std::map<unsigned, mpq_class> reached{{0, 1}};
  std::map<unsigned, mpq_class> stopped;
  for (auto const& [set, chance] : reached) {  // what is added comes later in the map
    Int const left = std::ssize(deck) - std::popcount(set);
    if (left == 0 || is_done(set)) stopped[set] = chance;
    for (std::size_t i = 0; i < deck.size() && !stopped.contains(set); ++i) {
      if ((set >> i & 1U) == 0) reached[set | 1U << i] += chance / left;
    }
  }
  return stopped;
}

/// The outcome of a question, after so many more cards.
support::Odds<Int> after_drawing(std::map<unsigned, mpq_class> const& sets, Hand const& deck, std::size_t more,
                                 Measure const& asked) {
  support::Odds<Int> odds;
  for (auto const& entry : sets) {
    std::vector<Int> values;
    support::for_each_hand(hand_of(~entry.first, deck), more, hand_of(entry.first, deck),
                           [&](Hand const& hand) { values.push_back(asked.value(hand)); });
    for (Int const value : values) odds[value] += entry.second / values.size();
  }
  return odds;
}

/// The most that any policy gives, where a policy is the sets of cards at which to stop.
mpq_class best_of_every_policy(Hand const& deck, std::function<bool(unsigned)> const& must_stop,
                               std::function<mpq_class(unsigned)> const& worth) {
  unsigned const all = (1U << deck.size()) - 1;
  std::vector<mpq_class> worths;
  for (unsigned set = 0; set <= all; ++set) worths.push_back(worth(set));
  std::vector<std::size_t> order(deck.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<std::size_t>> orders;
  do {
    orders.push_back(order);
  } while (std::ranges::next_permutation(order).found);
  unsigned forced = 1U << all;
  for (unsigned set = 0; set < all; ++set) forced |= must_stop(set) ? 1U << set : 0;

  std::set<std::vector<int>> tallies;  // how many orders stop at each set
  for (unsigned policy = 0; policy < 1U << all; ++policy) {
    if ((policy & forced) != 0) continue;
    std::vector<int> tally(all + 1);
    for (auto const& cards : orders) {
      unsigned set = 0;
      for (auto card = cards.begin(); ((policy | forced) >> set & 1U) == 0; ++card) set |= 1U << *card;
      ++tally[set];
    }
    tallies.insert(tally);
  }
  std::vector<mpq_class> sums;
  for (auto const& tally : tallies) {
    mpq_class& sum = sums.emplace_back();
    for (unsigned set = 0; set <= all; ++set) sum += tally[set] * worths[set] / orders.size();
  }
  return *std::ranges::max_element(sums);
}

constexpr std::string_view blackjack = R"(deck standard x6
let total = if aces and pips <= 11 then pips + 10 else pips
let house = (up + dealer).total
let won = if total > 21 then -1 else if house > 21 or total > house then 1 else if total == house then 0 else -1
)";

std::string choice_at_blackjack(std::string const& hand, std::string const& up) {
  auto const reply = support::ask(
      day(),
      fmt::format(
          "{}hold {}\nseen {}S as up\ndraw until best or total >= 21; deal until house >= 17 as dealer: mean(won)",
          blackjack, hand, up));
  REQUIRE(reply.ok);
  return reply.answers.at(0).decision.value().best().name;
}

}  // namespace

// Each condition tells all twelve cards apart, so its graph is too large, and it is counted.
TEST_CASE("cards: until by counting agrees with following every set of cards") {
  std::vector<Measure> const rising{
      {"hearts", hearts_in},
      {"2 * aces", [](Hand const& hand) { return 2 * aces_in(hand); }},
      {"size", size_of},
      {"longest_run", [](Hand const& hand) { return support::longest_run(hand, Ace::High, Rank::Jack); }}};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    support::Picker pick{seed};
    Hand deck = cards_from(Rank::Jack);
    std::string const seen = see_all_but(12, deck, pick);
    Measure const part = pick.one_of(rising);
    Int const goal = pick.between(7, 13);
    Measure const asked = seed % 3 == 0 ? rising[2] : pick.one_of(rising);
    auto const sets = stops(deck, [&](unsigned set) {
      Hand const hand = hand_of(set, deck);
      return support::largest_set(hand) + longest_suit_in(hand) + part.value(hand) >= goal;
    });
    std::size_t const more = sets.contains(4095) || seed % 2 == 0 ? 0 : 1;
    std::string const text =
        fmt::format("deck J..A\nace high\n{}\ndraw until largest_set + longest_suit + {} >= {}{}: {}", seen, part.text,
                    goal, more > 0 ? "; draw 1" : "", asked.text);
    CAPTURE(text);
    CHECK(support::ask(day(), text).odds() == support::named(after_drawing(sets, deck, more, asked)));
  }
}

TEST_CASE("cards: until by counting agrees with closed forms on whole decks") {
  // With no pair among n cards, each is of a new rank.
  mpq_class mean_size = 0;
  mpq_class no_pair = 1;
  for (Int n = 0; n <= 13; ++n) {
    mean_size += no_pair;
    no_pair *= fraction(52 - 4 * n, 52 - n);
  }
  CHECK(support::ask(day(), "draw until largest_set >= 2: mean(size)\ndraw until largest_set == 2: mean(size)")
            .values() == std::vector(2, mean_size.get_str()));
  // The 500th of 1000 cards of one kind comes after 500 / 1001 of the others, on average.
  CHECK(support::ask(day(), "deck 1000 a, 1000 b\ndraw until a >= 500: mean(b)").values().at(0) == "500000/1001");
  CHECK(support::ask(day(), "deck 1 key of 10000\ndraw until key: mean(size)").values().at(0) == "10001/2");
}

TEST_CASE("cards: hands that are listed up to their suits agree with going through every order") {
  auto const of_hand = [](Int (*value)(Hand const&)) {
    return [=](player::Game const&, Hand const& hand) { return value(hand); };
  };
  auto const all = [](player::Game const&, Hand const&) { return 99; };
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    support::Picker pick{seed};
    player::Game start{cards_from(Rank::King), {}, {}, 0};
    Int const decks = pick.between(1, 2);
    if (decks == 2) std::ranges::copy(cards_from(Rank::King), std::back_inserter(start.deck));
    Int const first = pick.between(1, 4 - decks);
    bool const drops_hearts = seed % 3 == 0;
    auto const drops = [=](Card card) { return drops_hearts ? card.suit == Suit::Hearts : card.rank == Rank::King; };
    std::vector const moves{
        player::take_count([=](player::Game const&, Hand const&) { return first; }, true, ""),
        player::discard({{all, drops}}),
        player::take_count(of_hand([](Hand const& hand) { return std::min<Int>(longest_suit_in(hand) + 1, 2); }), true,
                           ""),
        player::discard({{all, drops}})};
    auto const outcome = [](player::Game const& game) {
      return std::to_string(10 * longest_suit_in(game.hand) + support::largest_set(game.hand));
    };
    std::string const text = fmt::format(
        "deck K..A x{0}\ndraw {1}; discard all {2}; draw (min(longest_suit + 1, 2)); discard all {2}: 10 * "
        "longest_suit + largest_set",
        decks, first, drops_hearts ? "hearts" : "kings");
    CAPTURE(text);
    CHECK(support::ask(day(), text).odds() == player::play(start, moves, false, outcome));
  }
}

TEST_CASE("cards: until best agrees with trying every policy") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    support::Picker pick{seed};
    Hand deck = cards_from(Rank::Queen);
    std::string const seen = see_all_but(4, deck, pick);
    Int const per_heart = pick.between(1, 4);
    Int const per_card = pick.between(0, 2);
    Int const most = pick.between(2, 5);
    bool const has_rival = seed % 2 == 0;  // who then draws to an ace, and gets 2 for each card
    auto const worth = [&](unsigned set) {
      Hand const hand = hand_of(set, deck);
      mpq_class points = per_heart * hearts_in(hand) + longest_suit_in(hand) * support::largest_set(hand) -
                         per_card * size_of(hand) - 3 * aces_in(hand);
      Hand const rest = hand_of(~set, deck);
      for (auto const& [own, chance] :
           stops(rest, [&](unsigned cards) { return !has_rival || aces_in(hand_of(cards, rest)) > 0; })) {
        points -= 2 * std::popcount(own) * chance;
      }
      return points;
    };
    std::string const text = fmt::format(
        "deck Q..A\n{}\ndraw until best or size >= {}{}: mean({} * hearts + longest_suit * largest_set - {} * size - 3 "
        "* aces{})",
        seen, most, has_rival ? "; deal until rival.aces as rival" : "", per_heart, per_card,
        has_rival ? " - 2 * rival.size" : "");
    CAPTURE(text);
    auto const reply = support::ask(day(), text);
    REQUIRE(reply.ok);
    auto const must_stop = [&](unsigned set) { return std::popcount(set) >= most; };
    CHECK(reply.values().at(0) == best_of_every_policy(deck, must_stop, worth).get_str());
    CHECK(reply.answers[0].decision.value().options.front().value.to_string() == worth(0).get_str());
  }
}

// The table is the usual one for four to eight decks, as in Thorp's "Beat the Dealer" and at wizardofodds.com: stand on
// 12 against 4 to 6, and on 13 to 16 against 2 to 6. Its known exception with six decks is 10 and 2 against a 4.
TEST_CASE("cards: until best plays basic strategy on hard 12 to 16") {
  for (int up = 2; up <= 11; ++up) {
    std::string const card = up == 11 ? "A" : std::to_string(up);
    for (int total = 12; total <= 16; ++total) {
      CAPTURE(up, total);
      bool const stands = up <= 6 && (total > 12 || up >= 4);
      CHECK(choice_at_blackjack(fmt::format("9H {}C", total - 9), card) == (stands ? "stop" : "draw"));
    }
  }
  CHECK(choice_at_blackjack("10H 2C", "4") == "draw");
}

TEST_CASE("cards: until best says what to do first, stops among equals, and refuses what it cannot weigh") {
  // Of red, red and black, one more red than black can always be had, and two with a chance of 1/3.
  auto const reply = support::ask(day(),
                                  "deck 2 red, 1 black\ndraw until best: mean(red - black)\n"
                                  "draw until best: red >= 0\ndraw 1; draw until best: mean(red - black)");
  CHECK(reply.values() == std::vector<std::string>{"4/3", "1", "4/3"});
  CHECK(reply.answers.at(0).decision.value().best().name == "draw");
  CHECK(reply.answers.at(1).decision.value().best().name == "stop");
  CHECK(!reply.answers.at(2).decision);
  CHECK(support::ask(day(), "deck 1 best, 2 rest\ndraw until best: mean(size)").values().at(0) == "2");
  CHECK(support::ask(day(), "let best = aces\ndraw until best: mean(size)").values().at(0) == "53/5");
  for (auto const& [text, problem] : std::vector<std::pair<std::string, std::string>>{
           {"draw until best: pips", "a chance or a mean"},
           {"draw until best: 0 - mean(pips)", "inside its brackets"},
           {"draw until best: aces >= 1 given size > 1", "no 'given'"},
           {"draw 1; mulligan unless aces; draw until best: aces >= 2", "no mulligan"},
           {"draw until best; draw until best: aces >= 2", "at most one"},
           {"estimate draw until best: aces >= 2", "leave out 'estimate'"},
           {"draw until best and aces: mean(size)", "just after 'until'"}}) {
    CHECK_CONTAINS(support::ask(day(), text).said, problem);
  }
}
