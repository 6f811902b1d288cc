#pragma once

#include <tabletop/dice.hpp>

namespace tabletop::detail {

/// How many pairs are won and lost when two sorted pools of like dice are paired off from the highest. Without
/// `with_losses`, those are given as 0.
Dist<std::pair<Int, Int>> dense_duel(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b,
                                     bool with_losses);

}  // namespace tabletop::detail
