// Fast methods for sets and runs in `n` fair dice; each gives nothing for other dice. `walk_measures` is the plain one.
#pragma once

#include <optional>
#include <tabletop/dice.hpp>

namespace tabletop::detail {

std::optional<DieRoll> fair_largest_set(Int n, DieRoll const& die);
std::optional<DieRoll> fair_longest_run(Int n, DieRoll const& die);

}  // namespace tabletop::detail
