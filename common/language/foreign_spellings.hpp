// Text as other tools and people write it. It is an error here, and a table in each language says what to write
// instead.
//
// Text that could not be parsed cannot be rewritten safely, so the advice is a fixed example. It may take the user's
// own numbers only where its pattern covers a whole term, as that of `3W20` does.
#pragma once

#include <span>
#include <string>
#include <tabletop/passage.hpp>

namespace tabletop {

struct ForeignSpelling {
  /// A regular expression over normalised text, in which `¦` is where the error is. No space stands after that sign.
  std::string_view pattern;
  std::string_view whose;
  std::string_view advice;  // `$1` is the pattern's first group, and so on
};

/// From the first row that matches around the place. It is empty if none does.
std::string advice_at(Place place, std::span<ForeignSpelling const> table);

}  // namespace tabletop
