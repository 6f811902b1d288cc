// Counting hands without listing them.
//
// Cards that the question cannot tell apart merge into one kind. The fold then decides how many of each kind are drawn,
// and its state is just the formula's cells. A cell is worked out as soon as its last card has been seen, and its
// inputs are wiped, so that hands which differ only in what no longer matters are counted together from there on.
//
// One walk serves a range of sizes. The deck is padded with blanks, and the largest size is drawn: those hands that
// have two blanks are just the hands of two cards fewer.
#pragma once

#include <deque>

#include "formula.hpp"

namespace cards {

/// The values of the formula's results.
using Hands = tabletop::Dist<std::vector<Int>>;

/// For each number of cards that is drawn to those held, from the fewest to the most.
std::deque<Hands> count_hands(Formula const& formula, Table const& table, Int fewest, Int most);

}  // namespace cards
