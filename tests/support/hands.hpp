// Listing hands and scoring them one at a time, straight from the rules.
#pragma once

#include <functional>

#include "cards/counting/patterns.hpp"

namespace support {

using cards::Hand;

/// Every choice of `count` cards from the deck, each added to those held.
void for_each_hand(Hand const& deck, std::size_t count, Hand held, std::function<void(Hand const&)> const& visit);

/// The best of every five of the cards.
cards::Poker plain_poker(Hand const& hand, cards::Rank lowest = cards::Rank::Two);

}  // namespace support
