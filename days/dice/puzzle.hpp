// A game's rule, written down so that nobody can argue about it.
//
// Roll some d10. Each that reaches the target is a success, and each 1 takes one away. A specialist rolls one more die
// for every 10, and 1s on those dice do no harm. With one die and a target of 6, a novice scores -1, 0 or 1 with the
// chances 1/10, 4/10 and 5/10.
#pragma once

#include <tabletop/dice.hpp>

namespace dice {

/// Says the rule as it stands, by going through every unordered roll. That suits up to about eight dice.
tabletop::DieRoll successes(tabletop::Int target, tabletop::Int dice, bool specialised);

/// The same rule on pools, which look only at what it asks about. Fifty dice are no trouble.
tabletop::DieRoll successes_by_pools(tabletop::Int target, tabletop::Int dice, bool specialised);

}  // namespace dice
