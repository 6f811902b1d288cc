// Fast sums of rolls. A `dense_` function gives nothing where the outcomes are too far apart for it to pay.
#pragma once

#include <optional>

#include "polynomial.hpp"

namespace tabletop::detail {

/// `a + b`, by one large multiplication or by long multiplication, whichever is cheaper.
std::optional<DieRoll> dense_sum(DieRoll const& a, DieRoll const& b);

/// The sum of `n` rolls, by a recurrence, by doubling or one at a time.
DieRoll sum_of(Int n, DieRoll const& die);

/// `roll_n` with a random count, by Horner's rule: the count's polynomial, taken at the die's.
std::optional<DieRoll> dense_random_count(DieRoll const& count, DieRoll const& die);

/// How many unordered rolls there are, which bounds the number of sums. It stops counting once it is past `enough`.
double unordered_rolls(Int n, std::size_t faces, double enough);

}  // namespace tabletop::detail
