#pragma once

#include <tabletop/dice.hpp>

namespace tabletop::detail {

/// How many pairs are won and lost when two sorted pools of like dice are paired off from the highest.
Dist<std::pair<Int, Int>> dense_duel(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b);

}  // namespace tabletop::detail
