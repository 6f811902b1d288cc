// The fast path: most guides are millions of lines of one width, which can be checked and counted in bulk.
//
// It counts only rounds that the general reader has already accepted, and leaves any block with anything else in it
// untouched. So it knows no rule of the game, and every error and note comes from the general reader.
#pragma once

#include "guide.hpp"

namespace rps {

/// A line with its ending, in which only two letters vary.
struct Layout {
  static constexpr std::size_t widest = 8;
  static constexpr std::size_t lines_in_stripe = 256;
  static constexpr std::size_t most_lines_in_block = widest * lines_in_stripe;

  std::string line;
  std::size_t second_letter;  // the first starts the line

  static std::optional<Layout> of_first_line(std::string_view text);
};

/// Counts blocks from the front of the source for as long as they are regular.
void count_regular_blocks(tabletop::Source& source, Layout const& layout, Counts& counts);

}  // namespace rps
