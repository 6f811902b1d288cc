// Names that are nearly right.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tabletop {

/// Whether at most one letter in three would have to change: `stta` is near `stat`, but `hcp` is not near `2C`.
bool is_misspelling(std::string_view written, std::string_view name);

/// The cause for an error. It offers the nearest known name if that is near or holds this one, and else the advice.
std::string unknown_name(std::string_view name, std::span<std::string const> known, std::string_view advice);

}  // namespace tabletop
