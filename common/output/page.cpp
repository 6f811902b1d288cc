// A sheet as text in columns.
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

#include "sheet.hpp"

namespace tabletop {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t widest_heading = 20;

/// Lines that fit, broken at spaces where there are any.
std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (true) {
    std::string_view rest = text;
    std::size_t cut = 0;
    for (std::size_t used = 0; !rest.empty() && (used <= width || cut == 0);) {
      cut = text.size() - rest.size();
      utf8::take(rest);
      used += display_width(text.substr(cut, text.size() - rest.size() - cut));
      if (rest.empty() && (used <= width || cut == 0)) {
        lines.emplace_back(text);
        return lines;
      }
    }
    if (text.empty()) {
      lines.emplace_back();
      return lines;
    }
    std::size_t const space = text.substr(0, cut + 1).rfind(' ');
    bool const at_space = space != std::string_view::npos && space > 0;
    lines.emplace_back(text.substr(0, at_space ? space : cut));
    text.remove_prefix(at_space ? space + 1 : cut);
  }
}

std::string paragraph(std::string const& start, std::string_view text, std::size_t width) {
  std::string result;
  for (auto const& line : wrapped(text, std::max(width, start.size() + 2) - start.size())) {
    result += (result.empty() ? start : std::string(start.size(), ' ')) + line + "\n";
  }
  return result;
}

using Texts = std::vector<std::string>;

/// In columns, set to the right. A first column of text is set to the left, and wraps if the rows are too wide.
std::string aligned(std::vector<Texts> const& rows, bool starts_with_text, std::size_t width) {
  std::vector<std::size_t> widths(rows.front().size());
  for (auto const& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::size_t others = 0;
  for (std::size_t const one : std::span{widths}.subspan(1)) others += gap + one;
  if (starts_with_text) widths.front() = std::min(widths.front(), std::max(width, others + 10) - others);

  std::string text;
  for (auto const& row : rows) {
    std::vector<std::string> const name = wrapped(row.front(), widths.front());
    for (std::string const& line : std::span{name}.first(name.size() - 1)) text += line + "\n";
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::string const& cell = i == 0 ? name.back() : row[i];
      std::string const padding(widths[i] - std::min(widths[i], display_width(cell)) + (i > 0 ? gap : 0), ' ');
      text += i == 0 && starts_with_text ? cell + padding : padding + cell;
    }
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

void write_page(Sheet const& sheet, std::size_t width, Write const& write) {
  Texts keys;
  Texts others;
  for (cell::Caption const& key : sheet.keys) keys.push_back(text_of(key));
  for (Sheet::Column const& column : sheet.columns) others.push_back(text_of(column.heading));
  if (!sheet.title.empty()) {
    write(sheet.cell_width == 0 ? printable(sheet.title) + "\n" : paragraph("", printable(sheet.title), width));
  }

  std::size_t room = width + gap;
  for (auto const& key : keys) {
    room -= std::min(room, gap + std::min(std::max(sheet.key_width, display_width(key)), width / 3));
  }
  auto const fitting = [&](std::size_t from) {
    std::size_t to = from;
    for (std::size_t used = 0; to < others.size(); ++to) {
      used += gap + std::max(sheet.cell_width, display_width(others[to]));
      if (used > room && to > from && sheet.cell_width > 0) break;
    }
    return to;
  };
  auto const is_long = [](std::string const& heading) { return display_width(heading) > widest_heading; };
  bool const has_legend =
      std::ranges::any_of(others, is_long) && (fitting(0) < others.size() || display_width(others[0]) > room);
  for (std::size_t i = 0; has_legend && i < others.size(); ++i) {
    std::string mark = fmt::format("[{}]", i + 1);
    write(paragraph(mark + " ", others[i], width));
    others[i] = std::move(mark);
  }

  for (std::size_t from = 0, to = 0; from < others.size(); from = to) {
    to = fitting(from);
    std::vector<Texts> rows{keys};
    std::ranges::copy(std::span{others}.subspan(from, to - from), std::back_inserter(rows.front()));
    for (Sheet::Row const& row : with_tails_folded(sheet.rows(from, to), sheet)) {
      std::ranges::transform(row, rows.emplace_back(row.size()).begin(), text_of);
    }
    write((from > 0 ? "\n" : "") + aligned(rows, sheet.keys_are_text, width));
  }
}

}  // namespace tabletop
