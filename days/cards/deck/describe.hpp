#pragma once

#include "table.hpp"

namespace cards {

/// What `show deck` says: the cards, what was set aside, and the groups.
std::string describe(Table const& table);

}  // namespace cards
