#pragma once

#include <string>

namespace tabletop::detail {

/// One character's share of `normalised`. An invalid one becomes the byte 0xFF, which UTF-8 never has.
void append_normalised(std::string& text, char32_t character);

}  // namespace tabletop::detail
