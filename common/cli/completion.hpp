// What Tab does to a line at the prompt.
#pragma once

#include <string>
#include <vector>

namespace tabletop {

struct Completion {
  int erased = 0;  // characters before the cursor
  std::string inserted;
  std::vector<std::string> choices;  // to be shown, where the word could go on in several ways
};

/// For the text before the cursor. A name that is not one word is in double quotes. Where there is nothing to complete,
/// Tab is a space, so that it never joins `1` and `2d6`. So it is in text that is being pasted, unless only one name
/// fits.
Completion completion_of(std::string_view typed, std::vector<std::string> const& names, bool is_pasted);

/// The first few dozen, on lines of at most this width.
std::string listing_of(std::vector<std::string> const& choices, std::size_t width);

}  // namespace tabletop
