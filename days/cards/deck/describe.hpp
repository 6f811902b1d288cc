#pragma once

#include "deck.hpp"

namespace cards {

/// What `show deck` says: the cards, what was set aside, and the groups.
std::string describe(DeckState const& deck);

}  // namespace cards
