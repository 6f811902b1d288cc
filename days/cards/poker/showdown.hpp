// Hold'em and Omaha to the river: what each player can expect of the pot.
#pragma once

#include <map>
#include <span>

#include "strength.hpp"

namespace cards {

/// One bit for each card: a RankSet for each suit, 16 bits apart.
using CardSet = std::uint64_t;

inline constexpr std::size_t suit_bits = 16;
inline constexpr std::size_t most_players = 9;
inline constexpr std::size_t board_size = 5;

constexpr CardSet set_of(Card card) {
  return CardSet{only(number_of(card.rank))} << suit_bits * static_cast<std::size_t>(card.suit);
}

constexpr RankSet part_in_suit(CardSet cards, std::size_t suit) {
  return static_cast<RankSet>(cards >> suit_bits * suit) & (only(rank_count) - 1);
}

/// The ranks of the cards, rising.
std::vector<std::size_t> ranks_of(CardSet cards);

/// Calls `visit` with each set of so many of these cards, joined to `chosen`.
template <class Visit>
void for_each_subset(CardSet cards, std::size_t size, CardSet chosen, Visit const& visit) {
  if (size == 0) return visit(chosen);
  for (CardSet rest = cards; rest != 0; rest &= rest - 1) {
    for_each_subset(rest & (rest - 1), size - 1, chosen | (rest & -rest), visit);
  }
}

/// The hands that a player may have.
struct Range {
  std::map<CardSet, tabletop::Rational> weights;
  tabletop::Rational others;  // the weight of every hand that is not listed

  [[nodiscard]] bool is_any() const { return weights.empty() && others > 0; }
};

struct Showdown {
  std::vector<Range> players;
  std::size_t hand_size = 2;  // 4 for Omaha
  CardSet board = 0;          // so far
  CardSet deck = 0;           // all that can still be dealt
  Ranking ranking;

  /// The hands of a range that can be dealt, by their weights, which are scaled to whole numbers above 0.
  [[nodiscard]] std::map<tabletop::BigInt, std::vector<CardSet>> hands_of(Range const& range) const;
};

/// The weight of the deals that each set of players wins. A player is one bit of the index.
using Wins = std::vector<tabletop::BigInt>;

/// A deal in which no card is used twice is as likely as the product of its hands' weights.
Wins count_holdem(Showdown const& showdown);
Wins list_omaha(Showdown const& showdown);

inline constexpr std::string_view cannot_be_dealt =
    "these players cannot all be dealt: a card would be used twice or is out of the deck, or a range weighs nothing";

struct Equity {
  tabletop::Rational share, win, tie;
};

/// For each player. It is empty if there are no deals.
std::vector<Equity> equities(Wins const& wins);

}  // namespace cards
