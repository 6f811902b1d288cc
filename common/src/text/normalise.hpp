// The two plain forms of a line: that which a language reads, and that which labels show.
#pragma once

#include <string>
#include <string_view>

namespace tabletop::detail {

/// Takes a character and any accents on it off the front of the text, and appends their share of `normalised`. An
/// invalid one becomes the byte 0xFF, which UTF-8 never has.
void take_normalised(std::string_view& text, std::string& plain);

/// Appends text as labels show it: the commoner spaces are made plain, and a run of them is made one. Answers files
/// hash labels, so all that this does is part of their format, and it knows fewer spaces than `normalised`.
void append_written(std::string& label, std::string_view text);

}  // namespace tabletop::detail
