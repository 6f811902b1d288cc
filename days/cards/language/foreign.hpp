// Questions as other calculators and people write them.
#pragma once

#include <string>
#include <tabletop/passage.hpp>

namespace cards {

/// For where the parser stopped. It is empty if there is nothing to add.
std::string foreign_advice(tabletop::Place place);

}  // namespace cards
