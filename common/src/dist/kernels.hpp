// The fast methods. The plain ones are `combine` for rolls and `walk_queries` for pools.
//
// A `dense_` function gives nothing where the outcomes are too far apart for it to pay.
#pragma once

#include <optional>
#include <tabletop/dice.hpp>

namespace tabletop::detail {

// sums.cpp

/// `a + b`, by one large multiplication or by long multiplication, whichever is cheaper.
std::optional<DieRoll> dense_sum(DieRoll const& a, DieRoll const& b);

/// The sum of `n` rolls, by a recurrence, by doubling or one at a time.
DieRoll sum_of(Int n, DieRoll const& die);

/// `roll_n` with a random count, by Horner's rule: the count's polynomial, taken at the die's.
std::optional<DieRoll> dense_random_count(DieRoll const& count, DieRoll const& die);

/// How many unordered rolls there are, which bounds the number of sums. It stops counting once it is past `enough`.
double unordered_rolls(Int n, std::size_t faces, double enough);

// comparisons.cpp

/// For each outcome `y` of `b`, its weight times that of all the `x` in `a` for which `x relation y`. For d3 < d3, the
/// outcomes 1, 2 and 3 get 0, 1 and 2. Both lists are in order, so one running total replaces the loop over pairs.
std::vector<Weighted<Int>> weigh_related(std::span<Weighted<Int> const> a, Relation relation, DieRoll const& b);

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
