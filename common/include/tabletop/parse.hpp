// Helpers for the usual shapes of puzzle input. Failures throw InputError with the line and column.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <tabletop/lines.hpp>
#include <vector>

namespace tabletop {

using Lines = std::span<Line const>;

/// Empty, or only spaces of any kind.
bool is_blank(Line const& line);

/// The runs of lines between blank ones. They are views of the given lines.
std::vector<Lines> groups(Lines lines);

/// The line's signed whole numbers, parted by spaces and at most one of the separators. Anything else is an error.
std::vector<std::int64_t> integers(Line const& line, std::string_view separators = ",");

/// Those of all the lines, in one list.
std::vector<std::int64_t> integers(Lines lines, std::string_view separators = ",");

/// The line's one signed whole number.
std::int64_t integer(Line const& line);

}  // namespace tabletop
