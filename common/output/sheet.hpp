// Laying out rows and columns of text, for a page or for a spreadsheet. It knows nothing of answers.
#pragma once

#include <span>

#include "day/answer.hpp"

namespace tabletop {

/// In quotes. Text that a spreadsheet would run as a formula gets the apostrophe that marks text.
std::string csv_cell(std::string_view text);

struct Sheet {
  using Row = std::vector<std::string>;

  std::string title;
  Row headings;
  std::size_t keys = 1;        // how many columns on the left say what a row is about
  bool keys_are_text = false;  // and not numbers

  /// The rows, with the keys and then only the other columns from one up to another, counted from 0 after the keys.
  std::function<std::vector<Row>(std::size_t from, std::size_t to)> rows;
  std::size_t key_width = 0, cell_width = 0;  // which no key or cell exceeds
};

/// In columns, set to the right. A first column of text is set to the left, and wraps if the rows are too wide.
std::string aligned(std::vector<Sheet::Row> const& rows, bool starts_with_text, std::size_t width);

/// Columns that do not fit go into further blocks below. Long headings become numbers, with a legend.
void write_page(Sheet const& sheet, std::size_t width, Write const& write);

void write_csv(Sheet const& sheet, Write const& write);

}  // namespace tabletop
