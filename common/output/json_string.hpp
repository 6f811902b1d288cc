// The one use of nlohmann-json, in a file of its own because that library is slow to compile.
#pragma once

#include <string>
#include <string_view>

namespace tabletop {

/// The text in quotes, and in plain ASCII.
std::string json_string(std::string_view text);

}  // namespace tabletop
