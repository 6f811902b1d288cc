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

}  // namespace tabletop::detail
