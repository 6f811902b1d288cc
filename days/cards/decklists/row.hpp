// A line of a list, made ready for the readers.
#pragma once

#include <algorithm>
#include <tabletop/lines.hpp>

namespace cards {

struct Row {
  explicit Row(tabletop::Line const& source);

  [[nodiscard]] bool is_blank() const { return text.empty(); }
  [[nodiscard]] bool is_comment() const;

  /// Takes so many bytes of ASCII off the front, and any space after them.
  [[nodiscard]] Row after(std::size_t bytes) const;

  /// Points at the first thing on the line.
  [[noreturn]] void fail(std::string_view cause) const;

  tabletop::Line const* line;
  std::string text;  // tidied
  std::string key;   // the same, normalised
};

using Rows = std::vector<Row>;

/// With one plain space between words, none at the ends, and nothing invisible. Letter case is kept, since it tells
/// the set `(RED)` from the colour `(Red)`.
std::string tidied(std::string_view text);

std::string_view trimmed(std::string_view text);

/// One or more digits, and nothing else.
bool is_number(std::string_view text);

/// The first row that is neither blank nor a comment, or else null.
Row const* first_content(Rows const& rows);

bool has_row(Rows const& rows, std::string_view key);

}  // namespace cards
