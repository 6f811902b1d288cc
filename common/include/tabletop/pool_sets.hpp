// The modifiers and questions of pool.hpp, for any set of faces in place of a Condition.
#pragma once

#include <tabletop/numbers/number_set.hpp>
#include <tabletop/pool.hpp>

namespace tabletop {

Pool reroll_once(Pool const& pool, NumberSet const& faces);
Pool reroll_while(Pool const& pool, NumberSet const& faces);

/// With no faces given, each die explodes on its highest.
Pool explode(Pool const& pool, std::optional<NumberSet> const& faces, int depth);
Pool compound(Pool const& pool, std::optional<NumberSet> const& faces, int depth);

DieRoll count(Pool const& pool, NumberSet const& faces);
DieRoll net_successes(Pool const& pool, NumberSet const& success, NumberSet const& failure);

}  // namespace tabletop
