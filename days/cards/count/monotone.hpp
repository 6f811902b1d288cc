// Whether a condition is monotone: once it holds, it holds with any more cards.
#pragma once

#include "cards/check/script.hpp"

namespace cards {

/// As cards come to these areas. It may say no for a condition that is, but never yes for one that is not.
bool stays_true(Quantity const& condition, std::vector<Area> const& growing);

}  // namespace cards
