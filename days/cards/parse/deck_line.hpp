// The `deck` line.
#pragma once

#include <tabletop/scanner.hpp>

#include "day/job.hpp"
#include "expressions.hpp"

namespace cards {

/// From just past the word `deck` to the end of the line.
DeckState read_deck(tabletop::Scanner& scanner, Constant const& value_of, tabletop::Job& job);

}  // namespace cards
