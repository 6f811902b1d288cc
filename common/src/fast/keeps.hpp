// Fast methods for keeping some of `n` like dice. `walk_measures` is the plain one.
#pragma once

#include <optional>
#include <tabletop/dice.hpp>

namespace tabletop::detail {

/// The die at this rank, from 1 for the highest.
DieRoll order_statistic(Int n, DieRoll const& die, Int rank);

/// The sum of the `k` highest or lowest, for `0 < k < n`; or nothing if the faces are too far apart. Sums above
/// the cap need not be told apart.
std::optional<DieRoll> dense_keep(Int n, DieRoll const& die, Int k, bool highest,
                                  Int cap = std::numeric_limits<Int>::max());

/// The sum of the dice at the places `from` up to `to`, counted from 0 at the highest; or nothing, as above.
std::optional<DieRoll> dense_middle(Int n, DieRoll const& die, Int from, Int to);

}  // namespace tabletop::detail
