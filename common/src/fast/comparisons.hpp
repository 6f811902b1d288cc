// Comparing two rolls without going through every pair of outcomes. `combine` is the plain method.
#pragma once

#include <span>
#include <tabletop/dice.hpp>

namespace tabletop::detail {

/// For each outcome `y` of `b`, its weight times that of all the `x` in `a` for which `x relation y`. For d3 < d3, the
/// outcomes 1, 2 and 3 get 0, 1 and 2. Both lists are in order, so one running total replaces the loop over pairs.
std::vector<Weighted<Int>> weigh_related(std::span<Weighted<Int> const> a, Relation relation, DieRoll const& b);

}  // namespace tabletop::detail
