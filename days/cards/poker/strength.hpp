// How good a poker hand is, kickers included, as one number: the greater one wins.
#pragma once

#include "cards/puzzle.hpp"

namespace cards {

using tabletop::Int;

/// From the lowest to the highest.
enum class Poker : std::uint8_t {
  HighCard,
  Pair,
  TwoPair,
  ThreeOfAKind,
  Straight,
  Flush,
  FullHouse,
  FourOfAKind,
  StraightFlush,
  FiveOfAKind,
};

/// A flush is rarer than a full house in a deck of fewer ranks, so there the two change places.
constexpr Poker ranked(Poker hand, int ranks) {
  if (ranks == std::ssize(all_ranks)) return hand;
  if (hand == Poker::Flush) return Poker::FullHouse;
  return hand == Poker::FullHouse ? Poker::Flush : hand;
}

/// In their order for a deck of so many ranks.
std::vector<std::string> poker_names(int ranks);

inline constexpr std::size_t rank_count = 13;

/// One bit for each rank. Here ranks are numbered from 0 for the two.
using RankSet = std::uint32_t;

constexpr std::size_t number_of(Rank rank) {
  return static_cast<std::size_t>(rank) - static_cast<std::size_t>(Rank::Two);
}

constexpr RankSet only(std::size_t rank) { return RankSet{1} << rank; }

/// Some cards without their suits: the ranks that come at least once, twice, three times and four times.
struct Ranks {
  RankSet once = 0, twice = 0, thrice = 0, four_times = 0;

  [[nodiscard]] constexpr Ranks with(std::size_t rank) const {
    RankSet const bit = only(rank);
    return {once | bit, twice | (once & bit), thrice | (twice & bit), four_times | (thrice & bit)};
  }
};

using Strength = std::int32_t;

/// In a short deck, the ace also stands below the lowest rank that there is, and a flush beats a full house.
struct Ranking {
  Ranking() = default;
  Ranking(Rank lowest_rank, int ranks_in_deck) : lowest{number_of(lowest_rank)}, ranks{ranks_in_deck} {}

  std::size_t lowest = 0;
  int ranks = rank_count;
  RankSet in_deck = only(rank_count) - 1;  // which a wild card can stand for
};

/// The hand's place among `poker_names`.
Poker category_of(Strength strength);

/// Of the best five among five or more cards, as if none shared a suit.
Strength strength_of_ranks(Ranks ranks, Ranking const& ranking);

/// Of the best five among cards of one suit, or 0 if there are fewer.
Strength strength_of_suit(RankSet suited, Ranking const& ranking);

/// Any number of cards, which may come from a shoe of several decks.
class PokerHand {
 public:
  void add(Card card) {
    auto const suit = static_cast<std::size_t>(card.suit);
    five_times_ |= ranks_.four_times & only(number_of(card.rank));
    ranks_ = ranks_.with(number_of(card.rank));
    suits_[suit] = suits_[suit].with(number_of(card.rank));
    ++lengths_[suit];
  }

  [[nodiscard]] Int size() const { return lengths_[0] + lengths_[1] + lengths_[2] + lengths_[3]; }
  [[nodiscard]] Strength strength(Ranking const& ranking) const;

  /// With so many more cards, each of which is whichever is best.
  [[nodiscard]] Strength strength(Int wild, Ranking const& ranking) const;

 private:
  Ranks ranks_;
  RankSet five_times_ = 0;
  std::array<Ranks, 4> suits_{};
  std::array<Int, 4> lengths_{};
};

}  // namespace cards
