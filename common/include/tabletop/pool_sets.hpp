// The modifiers of pool.hpp, for any set of faces in place of a Condition.
#pragma once

#include <tabletop/pool.hpp>

namespace tabletop {

Pool reroll_once(Pool const& pool, NumberSet const& faces);
Pool reroll_while(Pool const& pool, NumberSet const& faces);

/// With no faces given, each die explodes on its highest.
Pool explode(Pool const& pool, std::optional<NumberSet> const& faces, int depth);
Pool compound(Pool const& pool, std::optional<NumberSet> const& faces, int depth);

}  // namespace tabletop
