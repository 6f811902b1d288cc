// Closed forms for some questions about like dice. The plain method is `walk_queries`.
//
// A `dense_` function gives nothing where the outcomes are too far apart for it to pay.
#pragma once

#include "src/dist/polynomial.hpp"

namespace tabletop::detail {

// keeps.cpp, for some of `n` like dice

/// The die at this rank, from 1 for the highest.
DieRoll order_statistic(Int n, DieRoll const& die, Int rank);

/// The sum of the `k` highest or lowest, for `0 < k < n`; or nothing if the faces are too far apart. Sums above
/// the cap need not be told apart.
std::optional<DieRoll> dense_keep(Int n, DieRoll const& die, Int k, bool highest,
                                  Int cap = std::numeric_limits<Int>::max());

/// The sum of the dice at the places `from` up to `to`, counted from 0 at the highest; or nothing, as above.
std::optional<DieRoll> dense_middle(Int n, DieRoll const& die, Int from, Int to);

// sets_and_runs.cpp, for `n` fair dice. Each gives nothing for any others

std::optional<DieRoll> fair_largest_set(Int n, DieRoll const& die);
std::optional<DieRoll> fair_longest_run(Int n, DieRoll const& die);

// duels.cpp

/// How many pairs are won and lost when two sorted pools of like dice are paired off from the highest. Without
/// `with_losses`, those are given as 0.
Dist<std::pair<Int, Int>> dense_duel(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b,
                                     bool with_losses);

// face_sums.cpp: a sum with a term for each face, for one or two pools of like dice

/// What a face is worth where so many dice of each pool show it, or nothing if that is not a certain number.
using FaceWorth = std::function<std::optional<Int>(Int face, Int in_a, Int in_b)>;

/// Over the faces of either die. The second pool may have no dice. It gives nothing if some worth does, or if the
/// worths are too far apart.
std::optional<DieRoll> dense_face_sum(Int count_a, DieRoll const& die_a, Int count_b, DieRoll const& die_b,
                                      FaceWorth const& worth);

}  // namespace tabletop::detail
