// The score of a hand at cribbage.
#pragma once

#include "cards/puzzle.hpp"

namespace cards {

/// The starter comes last. 5H 5S 5C JD with the starter 5D make 29, the most that there can be.
tabletop::Int cribbage_score(std::array<Card, 5> const& cards);

}  // namespace cards
