// Users' text: comparing it, and showing it safely.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace tabletop {

/// The text with control characters and invalid UTF-8 spelled out, as `\x1B`, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// Printable, in single quotes, and cut short if long: for messages.
std::string quote(std::string_view text);

/// Lower case for Latin, Greek and Cyrillic letters, and plain forms for typographic spaces, quotes and signs.
std::string normalised(std::string_view text);

/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// The known name that takes the fewest edits to reach, or nothing if there are none.
std::string nearest(std::string_view name, std::span<std::string const> known);

namespace detail {

inline constexpr char32_t invalid_character = 0x110000;

/// Takes one character off the front of the text, which is not empty; or else one byte, giving `invalid_character`.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);
void append_normalised(std::string& text, char32_t character);

}  // namespace detail
}  // namespace tabletop
