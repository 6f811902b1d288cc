// Numbers that differ between a puzzle's example and its real input, such as the size of a grid.
#pragma once

#include <map>
#include <string>
#include <tabletop/numbers/integer.hpp>

namespace tabletop {

using Parameters = std::map<std::string, Int, std::less<>>;

/// The value that the running example gives this name, or else the usual one. Call it in `parse` or in a part.
Int parameter(std::string_view name, Int usual);

/// For the runner. It throws `std::logic_error` if one of these was read before any run began.
void set_parameters(Parameters const& parameters);

}  // namespace tabletop
