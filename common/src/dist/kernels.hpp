// The fast methods for whole rolls. The plain one is `combine`.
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

}  // namespace tabletop::detail
