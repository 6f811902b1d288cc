// A table whose header names a column of cards and one of counts.
#include <tabletop/field.hpp>
#include <tabletop/text.hpp>

#include "readers.hpp"
#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

enum class ColumnUse : std::uint8_t { Other, Name, SimpleName, Count, Board, IsAside, IsCommander, Categories };

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

ColumnUse column_named(std::string_view title) {
  std::string const key = normalised(title);
  if (is_among(key, {"name", "card", "card name", "cardname", "card_name"})) return ColumnUse::Name;
  if (is_among(key, {"count", "qty", "quantity", "amount", "copies"})) return ColumnUse::Count;
  if (is_among(key, {"board", "section", "zone"})) return ColumnUse::Board;
  if (is_among(key, {"sideboard", "sideboarded", "maybeboard", "companion"})) return ColumnUse::IsAside;
  if (is_among(key, {"category", "categories", "secondary categories", "tags"})) return ColumnUse::Categories;
  if (key == "simple name") return ColumnUse::SimpleName;
  return key == "commander" ? ColumnUse::IsCommander : ColumnUse::Other;
}

struct CsvCell {
  std::string text;
  Line const* line;
  std::size_t offset;

  [[noreturn]] void fail(std::string_view cause) const { throw InputError{*line, offset, cause}; }
};

/// Takes one record off the front. It goes on over further rows while a quote is open.
std::vector<CsvCell> take_record(std::span<Row const>& rows, char separator) {
  std::vector<CsvCell> cells{{"", rows.front().line, 0}};
  bool quoted = false;
  do {
    if (rows.empty()) cells.back().fail("this quote is never closed");
    Line const& line = *rows.front().line;
    std::string_view const text = Field{line}.text();
    rows = rows.subspan(1);
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (quoted && text.substr(i, 2) == "\"\"") {
        cells.back().text += text[i++];
      } else if (text[i] == '"' && (quoted || trimmed(cells.back().text).empty())) {
        quoted = !quoted;
      } else if (text[i] == separator && !quoted) {
        cells.push_back({"", &line, i + 1});
      } else {
        cells.back().text += text[i];
      }
    }
    cells.back().text += ' ';
  } while (quoted);
  for (CsvCell& cell : cells) cell.text = tidied(cell.text);
  return cells;
}

struct CsvTable {
  char separator;
  std::vector<ColumnUse> columns;
  std::span<Row const> body;

  [[nodiscard]] bool has(ColumnUse column) const { return std::ranges::count(columns, column) > 0; }
};

/// The table that starts at the first of these rows, if that is a header. It may lack the name or the count.
std::optional<CsvTable> table_at(std::span<Row const> rows) {
  if (rows.front().text.starts_with("# ") || rows.front().text.starts_with("//")) return std::nullopt;
  std::optional<CsvTable> partial;
  for (char const separator : {',', ';', '\t'}) {
    CsvTable table{separator, {}, rows.subspan(1)};
    std::span<Row const> header = rows.first(1);
    try {
      for (CsvCell const& cell : take_record(header, separator)) table.columns.push_back(column_named(cell.text));
    } catch (InputError const&) {
      continue;  // it is no header, and another reader will say what is wrong with it
    }
    if (table.has(ColumnUse::SimpleName)) {  // the other name then has the printing in it
      std::ranges::replace(table.columns, ColumnUse::Name, ColumnUse::Other);
      std::ranges::replace(table.columns, ColumnUse::SimpleName, ColumnUse::Name);
    }
    if (table.has(ColumnUse::Name) && table.has(ColumnUse::Count)) return table;
    if ((table.has(ColumnUse::Name) || table.has(ColumnUse::Count)) && table.columns.size() > 1) partial = table;
  }
  return partial;
}

/// Titles may stand above the header. Two lines of cards, or the prose under `About`, show that it is a text list.
std::optional<CsvTable> table_in(std::span<Row const> rows) {
  std::optional<CsvTable> partial;
  for (int cards = 0; !rows.empty() && cards < 2 && rows.front().key != "about"; rows = rows.subspan(1)) {
    cards += is_card_line(rows.front()) ? 1 : 0;
    auto table = table_at(rows);
    if (table && table->has(ColumnUse::Name) && table->has(ColumnUse::Count)) return table;
    if (!partial && cards == 0 && !rows.front().is_comment()) partial = std::move(table);
  }
  return partial;
}

Int count_in(CsvCell const& cell) {
  std::string_view digits = cell.text;
  if (digits.ends_with('x')) digits.remove_suffix(1);
  if (digits.ends_with(".0")) digits.remove_suffix(2);  // as from a column of floating-point numbers
  if (!is_number(digits)) cell.fail(fmt::format("expected a count, but found {}", quote(cell.text)));
  if (digits.size() > std::numeric_limits<Int>::digits10) cell.fail("this count is too large; the limit is 18 digits");
  return std::stoll(std::string{digits});
}

Zone board_in(CsvCell const& cell) {
  std::string const key = normalised(cell.text);
  if (is_among(key, {"side", "maybe", "extra", "considering", "scratchpad", "acquire", "tokens"})) return Zone::Aside;
  if (auto const zone = zone_named(key.empty() ? "main" : key)) return *zone;
  cell.fail(fmt::format("expected main, side, maybe or commander, but found {}", quote(cell.text)));
}

bool is_ticked(CsvCell const& cell) {
  std::string const key = normalised(cell.text);
  if (is_among(key, {"true", "yes", "y", "x"})) return true;
  if (is_among(key, {"", "false", "no", "n", "0"})) return false;
  // A 1 could also be how many further copies are in the sideboard.
  cell.fail(fmt::format("expected true or false, but found {}; give cards that are set aside a row of their own",
                        quote(cell.text)));
}

void read_cell(Entry& entry, ColumnUse column, CsvCell const& cell) {
  auto const put = [&](Zone zone) {
    if (zone != Zone::Main && entry.zone != Zone::Commander) entry.zone = zone;
  };
  switch (column) {
    case ColumnUse::Name:
      if (cell.text.empty()) cell.fail("expected a card's name");
      entry.name = cell.text;
      return;
    case ColumnUse::Count: entry.copies = count_in(cell); return;
    case ColumnUse::Board: return put(board_in(cell));
    case ColumnUse::IsAside: return put(is_ticked(cell) ? Zone::Aside : Zone::Main);
    case ColumnUse::IsCommander: return put(cell.text == "1" || is_ticked(cell) ? Zone::Commander : Zone::Main);
    case ColumnUse::Categories: return add_categories(entry, cell.text);
    default: return;
  }
}

}  // namespace

bool is_csv(Rows const& rows) { return table_in(rows).has_value(); }

Decklist read_csv(Rows const& rows) {
  auto [separator, columns, body] = table_in(rows).value();  // NOLINT(bugprone-unchecked-optional-access): is_csv held
  std::size_t const header = rows.size() - body.size() - 1;
  if (std::ranges::count(columns, ColumnUse::Count) == 0) {
    rows[header].fail("this header has no column of counts; add one named Count, with 1 for a single copy");
  }
  if (std::ranges::count(columns, ColumnUse::Name) == 0) {
    rows[header].fail("this header has no column of cards; call that one Name");
  }
  if (std::ranges::count(columns, ColumnUse::Name) + std::ranges::count(columns, ColumnUse::Count) > 2) {
    rows[header].fail("two columns could be the name, or the count; rename or remove one");
  }
  Decklist list;
  list.marks_main_deck = std::ranges::count(columns, ColumnUse::Board) > 0;
  while (!body.empty()) {
    std::vector<CsvCell> cells = take_record(body, separator);
    while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
    if (cells.empty()) continue;
    if (cells.size() > columns.size()) {
      cells[columns.size()].fail(fmt::format("the header has only {} columns; put a name with {} in double quotes",
                                             columns.size(), quote({&separator, 1})));
    }
    cells.resize(columns.size(), {"", cells.back().line, cells.back().line->text.size()});
    Entry entry{"", 0};
    for (std::size_t i = 0; i < columns.size(); ++i) read_cell(entry, columns[i], cells[i]);
    list.add(*cells.front().line, std::move(entry));
  }
  return list;
}

}  // namespace cards
