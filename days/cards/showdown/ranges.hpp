// Reading the hands that a hold'em player may have.
#pragma once

#include <tabletop/scanner.hpp>

#include "showdown.hpp"

namespace cards {

/// A list such as `AhKh, QQ+, A2s-A5s`.
Range parse_range(tabletop::Scanner& scanner);

}  // namespace cards
