#pragma once

#include "deck.hpp"

namespace cards {

/// What `show deck` says: the cards, what was set aside, and the groups.
std::string describe(Table const& table);

}  // namespace cards
