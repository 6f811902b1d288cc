// Text, one character at a time.
#pragma once

#include <string>
#include <string_view>

namespace tabletop::utf8 {

/// Stands for a byte that is not part of any character.
inline constexpr char32_t invalid = 0x110000;

/// Takes one character off the front of the text, which must not be empty; or else one byte, and gives `invalid`.
char32_t take(std::string_view& text);

void append(std::string& text, char32_t character);

}  // namespace tabletop::utf8
