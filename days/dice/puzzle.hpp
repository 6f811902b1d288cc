// What the command line and the tests see of puzzle.cpp.
#pragma once

#include <tabletop/dice.hpp>

#include "day/answer.hpp"

namespace dice {

/// The article's questions with their answers. Each label is the same question in the dice language.
std::vector<tabletop::Answer> tour(tabletop::Random& random);

tabletop::DieRoll successes(tabletop::Int target, tabletop::Int dice, bool specialised);
tabletop::DieRoll successes_by_pools(tabletop::Int target, tabletop::Int dice, bool specialised);

}  // namespace dice
