// The `deck` line.
#pragma once

#include <tabletop/scanner.hpp>

#include "cards/deck/deck.hpp"
#include "day/day.hpp"

namespace cards {

/// From just past the word `deck` to the end of the line.
DeckState read_deck(tabletop::Scanner& scanner, tabletop::Job& job);

}  // namespace cards
