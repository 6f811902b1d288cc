// Rolls as other tools and people write them.
#pragma once

#include <string>
#include <tabletop/passage.hpp>

namespace dice {

/// For where the parser stopped, or for a name that has no definition. It is empty if there is nothing to add.
std::string foreign_advice(tabletop::Place place);

}  // namespace dice
