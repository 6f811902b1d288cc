#include "hands.hpp"

namespace support {

using namespace cards;

namespace {

void choose(std::span<Card const> deck, std::size_t count, Hand& hand, std::function<void(Hand const&)> const& visit) {
  if (count == 0) return visit(hand);
  for (std::size_t i = 0; i + count <= deck.size(); ++i) {
    hand.push_back(deck[i]);
    choose(deck.subspan(i + 1), count - 1, hand, visit);
    hand.pop_back();
  }
}

Poker score_five(Hand const& five, Rank lowest, bool short_deck) {
  int equal_pairs = 0;
  bool flush = true;
  std::array<int, 5> ranks{};
  for (std::size_t i = 0; i < 5; ++i) {
    ranks[i] = static_cast<int>(five[i].rank);
    flush = flush && five[i].suit == five[0].suit;
    for (std::size_t j = 0; j < i; ++j) equal_pairs += five[i].rank == five[j].rank ? 1 : 0;
  }
  std::ranges::sort(ranks);
  bool const wheel = ranks[4] == static_cast<int>(Rank::Ace) && ranks[3] == static_cast<int>(lowest) + 3;
  bool const straight = equal_pairs == 0 && (ranks[4] - ranks[0] == 4 || wheel);

  using enum Poker;
  if (equal_pairs == 10) return FiveOfAKind;
  if (straight && flush) return StraightFlush;
  if (equal_pairs == 6) return FourOfAKind;
  if (equal_pairs == 4 && !(flush && short_deck)) return FullHouse;
  if (flush) return Flush;
  if (straight) return Straight;
  return std::array{HighCard, Pair, TwoPair, ThreeOfAKind}.at(static_cast<std::size_t>(equal_pairs));
}

int worth_of(Poker category, bool short_deck) {
  return static_cast<int>(category) * 2 + (short_deck && category == Poker::Flush ? 3 : 0);
}

}  // namespace

void for_each_hand(Hand const& deck, std::size_t count, Hand held, std::function<void(Hand const&)> const& visit) {
  choose(deck, count, held, visit);
}

Poker plain_poker(Hand const& hand, Rank lowest, bool short_deck) {
  auto const worth = [&](Poker each) { return worth_of(each, short_deck); };
  Poker best = Poker::HighCard;
  for_each_hand(hand, 5, {}, [&](Hand const& five) {
    best = std::ranges::max(best, score_five(five, lowest, short_deck), {}, worth);
  });
  return best;
}

std::array<int, 6> plain_strength(Hand const& hand, Rank lowest) {
  std::array<int, 6> best{};
  for_each_hand(hand, 5, {}, [&](Hand five) {
    Hand const all = five;
    std::ranges::sort(five, std::greater{}, [&](Card card) {
      return std::pair{std::ranges::count(all, card.rank, &Card::rank), card.rank};
    });
    Poker const category = score_five(five, lowest, lowest != Rank::Two);
    std::array<int, 6> strength{worth_of(category, lowest != Rank::Two)};
    std::ranges::transform(five, strength.begin() + 1, [](Card card) { return static_cast<int>(card.rank); });
    bool const is_run = category == Poker::Straight || category == Poker::StraightFlush;
    if (is_run && five[0].rank == Rank::Ace && five[1].rank != Rank::King) strength = {strength[0], 5, 4, 3, 2, 1};
    best = std::max(best, strength);
  });
  return best;
}

std::string short_name(Card card) {
  return fmt::format("{}{}", "..23456789TJQKA"[static_cast<int>(card.rank)], name_of(card.suit)[0]);
}

std::vector<Int> suit_lengths(Hand const& hand) {
  std::vector<Int> lengths;
  lengths.reserve(all_suits.size());
  for (Suit const suit : all_suits) lengths.push_back(std::ranges::count(hand, suit, &Card::suit));
  std::ranges::sort(lengths, std::greater{});
  return lengths;
}

Int largest_set(Hand const& hand) {
  Int largest = 0;
  for (Card const card : hand) largest = std::max<Int>(largest, std::ranges::count(hand, card.rank, &Card::rank));
  return largest;
}

Int longest_run(Hand const& hand, Ace ace, Rank lowest) {
  std::set<Card> ranks;
  for (Card const card : hand) ranks.insert({card.rank, Suit::Hearts});
  Int longest = 0;
  for (std::size_t size = 1; size <= ranks.size(); ++size) {
    for_each_hand({ranks.begin(), ranks.end()}, size, {}, [&](Hand const& part) {
      if (is_straight(part, ace, lowest)) longest = std::ssize(part);
    });
  }
  return longest;
}

}  // namespace support
