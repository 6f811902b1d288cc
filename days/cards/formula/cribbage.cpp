#include "cribbage.hpp"

#include <bit>

namespace cards {

using tabletop::Int;

namespace {

/// The ace is low.
std::size_t number_of(Card card) { return card.rank == Rank::Ace ? 1 : static_cast<std::size_t>(card.rank); }

/// Two for each set of cards that adds up to fifteen.
Int fifteens(std::array<Card, 5> const& cards) {
  // Hexadecimal digit n is how many sets add up to n. A card keeps each set, and makes one more with a higher sum.
  std::uint64_t sets = 1;
  for (Card const card : cards) sets += sets << 4 * std::min<std::size_t>(number_of(card), 10);
  return 2 * static_cast<Int>(sets >> 4U * 15);
}

/// Two for each pair, and for each different run of three or more, its length.
Int pairs_and_runs(std::array<Card, 5> const& cards) {
  std::uint64_t copies = 0;  // hexadecimal digit n is how many cards have that number
  auto const copies_of = [&](std::size_t number) { return static_cast<Int>(copies >> 4 * number & 15U); };
  unsigned numbers = 0;
  Int points = 0;
  for (Card const card : cards) {
    points += 2 * copies_of(number_of(card));
    copies += std::uint64_t{1} << 4 * number_of(card);
    numbers |= 1U << number_of(card);
  }
  // Five cards have room for only one stretch of three numbers or more.
  unsigned const starts = numbers & numbers >> 1U & numbers >> 2U;
  if (starts == 0) return points;
  Int length = 0;
  Int runs = 1;
  for (auto number = static_cast<std::size_t>(std::countr_zero(starts)); copies_of(number) > 0; ++number) {
    ++length;
    runs *= copies_of(number);
  }
  return points + length * runs;
}

}  // namespace

Int cribbage_score(std::array<Card, 5> const& cards) {
  auto const hand = std::span{cards}.first(4);
  Suit const starter = cards.back().suit;
  bool const is_flush = std::ranges::count(hand, hand.front().suit, &Card::suit) == 4;
  Int const flush = is_flush ? 4 + Int{hand.front().suit == starter} : 0;
  Int const nobs = std::ranges::count(hand, Card{Rank::Jack, starter});
  return fifteens(cards) + pairs_and_runs(cards) + flush + nobs;
}

}  // namespace cards
