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

/// Lower case for the letters of every alphabet, with accents in Unicode's form NFC; plain forms for typographic
/// spaces, quotes and signs; and no invisible hints, such as a zero-width space.
std::string normalised(std::string_view text);

/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// The known name that takes the fewest edits to reach, or nothing if there are none.
std::string nearest(std::string_view name, std::span<std::string const> known);

}  // namespace tabletop
