// The fast path: a long guide is millions of lines of one width, which can be checked and counted in bulk.
//
// It counts only rounds that `read_guide` has accepted, and hands on any block with anything else in it line by
// line. So it knows no rule of the game, and every error and note comes from `read_guide`.
#pragma once

#include "day/source.hpp"
#include "rps/puzzle.hpp"

namespace rps {

/// A line with its ending, in which only two letters vary.
struct LineFormat {
  static constexpr std::size_t widest = 8;
  static constexpr std::size_t lines_in_stripe = 256;
  static constexpr std::size_t most_lines_in_block = widest * lines_in_stripe;

  std::string line;
  std::size_t second_letter;  // the first starts the line

  static std::optional<LineFormat> of_first_line(std::string_view text);
};

class BulkReader {
 public:
  BulkReader(tabletop::Source& source, std::map<Round, Int>& counts) : source_{&source}, counts_{&counts} {}

  /// The next line that it has not counted itself. Asking for another says that the last one was accepted.
  std::optional<tabletop::Line> next();

 private:
  /// Counts blocks from the front of the source for as long as they are regular.
  void count_blocks(LineFormat const& format);

  tabletop::Source* source_;
  std::map<Round, Int>* counts_;
  std::optional<LineFormat> last_format_;
  std::size_t lines_ = 0;
};

}  // namespace rps
