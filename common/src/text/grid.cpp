#include <tabletop/field.hpp>
#include <tabletop/grid.hpp>

#include "characters.hpp"

namespace tabletop {
namespace {

void check_cells(Field row, std::string_view cells, bool or_visible) {
  std::string_view const text = row.text();
  for (std::size_t at = 0; at < text.size(); ++at) {
    bool const is_ascii = ' ' <= text[at] && text[at] <= '~';
    if (is_ascii && ((or_visible && text[at] != ' ') || cells.find(text[at]) != std::string_view::npos)) continue;
    row.part(at, detail::character_size(text.substr(at)))
        .fail_expecting(or_visible ? "a cell, which is one visible ASCII character" : "one of " + quote(cells));
  }
}

Lines without_margins(Lines lines, bool keeps_spaces) {
  auto const is_margin = [&](Line const& line) { return keeps_spaces ? line.text.empty() : is_blank(line); };
  Line const first = lines.empty() ? Line{} : lines.front();
  while (!lines.empty() && is_margin(lines.front())) lines = lines.subspan(1);
  while (!lines.empty() && is_margin(lines.back())) lines = lines.first(lines.size() - 1);
  if (lines.empty()) throw InputError{first, 0, "expected a grid, but found no rows"};
  return lines;
}

}  // namespace

std::vector<TextGrid::Row> TextGrid::rows_of(Lines lines, std::string_view cells) {
  bool const keeps_spaces = cells.find(' ') != std::string_view::npos;
  std::vector<Row> rows;
  for (Line const& line : without_margins(lines, keeps_spaces)) {
    Field const row = keeps_spaces ? Field{line} : Field{line}.trimmed();
    check_cells(row, cells, cells.empty());
    rows.push_back({line, row.offset(), row.text().size()});
    Row const& top = rows.front();
    if (rows.back().size != top.size) {
      row.part(top.size).fail(fmt::format("this grid is ragged: the first row has {} cells, and this one has {}",
                                          top.size, rows.back().size));
    }
    if (normalised(line.text.substr(0, row.offset())) != normalised(top.line.text.substr(0, top.indent))) {
      row.fail("this grid is ragged: this row does not start below the first");
    }
  }
  return rows;
}

TextGrid::TextGrid(Lines lines, std::string_view cells) : TextGrid{rows_of(lines, cells)} {}

TextGrid TextGrid::padded(Lines lines, char fill) {
  std::vector<Row> rows;
  for (Line const& line : without_margins(lines, false)) {
    check_cells(line, " ", true);
    rows.push_back({line, 0, line.text.size()});
  }
  return TextGrid{std::move(rows), fill};
}

TextGrid::TextGrid(std::vector<Row> rows, char fill)
    : Grid{checked_int(std::ranges::max_element(rows, {}, &Row::size)->size), std::ssize(rows), fill},
      rows_{std::move(rows)} {
  for (auto cell = begin(); Row const& row : rows_) {
    std::ranges::copy(std::string_view{row.line.text}.substr(row.indent, row.size), cell);
    cell += width();
  }
}

Point TextGrid::find_one(char wanted) const {
  auto const found = find_all(wanted);
  std::string const name = quote({&wanted, 1});
  if (found.empty()) fail({0, 0}, fmt::format("this grid needs one {}, and has none", name));
  if (found.size() > 1) fail(found[1], fmt::format("this grid needs one {}, and this is a second", name));
  return found.front();
}

void TextGrid::fail(Point at, std::string_view cause) const {
  Row const& row = rows_.at(static_cast<std::size_t>(at.y));
  throw InputError{row.line, row.indent + std::min(static_cast<std::size_t>(at.x), row.size), cause};
}

}  // namespace tabletop
