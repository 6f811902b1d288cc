// Questions as other calculators and people write them.
#pragma once

#include <string>
#include <tabletop/passage.hpp>

namespace cards {

/// For where the parser stopped, or for a name that the standard deck does not have. It is empty if there is nothing to
/// add.
std::string foreign_advice(tabletop::Place place);

}  // namespace cards
