// Listing hands and scoring them one at a time, straight from the rules.
#pragma once

#include <functional>

#include "cards/poker/strength.hpp"

namespace support {

using cards::Hand;

/// Every choice of `count` cards from the deck, each added to those held.
void for_each_hand(Hand const& deck, std::size_t count, Hand held, std::function<void(Hand const&)> const& visit);

/// The best of every five of the cards.
cards::Poker plain_poker(Hand const& hand, cards::Rank lowest = cards::Rank::Two, bool short_deck = false);

/// The same with kickers: the category, and then the five ranks in the order in which they break ties.
std::array<int, 6> plain_strength(Hand const& hand, cards::Rank lowest = cards::Rank::Two);

/// Such as `TH`.
std::string short_name(cards::Card card);

/// The longest first.
std::vector<cards::Int> suit_lengths(Hand const& hand);
cards::Int largest_set(Hand const& hand);

/// The most cards that make a straight by themselves.
cards::Int longest_run(Hand const& hand, cards::Ace ace, cards::Rank lowest);

}  // namespace support
