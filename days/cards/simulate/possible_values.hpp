// The values that a quantity can take, whatever cards are dealt. An estimate's margin must allow for all of them, since
// a jackpot that no deal has shown may still decide the mean.
#pragma once

#include "cards/check/situation.hpp"
#include "cards/formula/interval.hpp"

namespace cards {

/// By interval arithmetic, so it may be wider than it need be.
Interval possible_values(Quantity const& quantity, Script const& script, Situation const& situation);

}  // namespace cards
