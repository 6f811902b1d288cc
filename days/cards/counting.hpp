// Counting hands without listing them.
//
// Cards that the question cannot tell apart merge into one kind. The fold then decides how many of each kind are drawn,
// and its state is just the formula's cells. A cell is worked out as soon as its last card has been seen, and its
// inputs are wiped, so that hands which differ only in what no longer matters are counted together from there on.
#pragma once

#include "formula.hpp"

namespace cards {

/// The values of the formula's results, when so many cards are drawn to those held.
tabletop::Dist<std::vector<Int>> count_hands(Formula const& formula, Table const& table, Int drawn);

}  // namespace cards
