// Text lists in a frame: each reader takes its format's header and footer away, and leaves the rest to `read_text`.
#include "headings.hpp"
#include "readers.hpp"
#include "vocabulary.hpp"

namespace cards {
namespace {

bool starts_with_any(Row const& row, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return row.key.starts_with(start); });
}

Rows without(Rows rows, std::initializer_list<std::string_view> starts) {
  std::erase_if(rows, [&](Row const& row) { return starts_with_any(row, starts); });
  return rows;
}

bool is_influence(Row const& row) { return row.key.find(" influence spent") != std::string::npos; }

}  // namespace

bool is_workstation(Rows const& rows) {
  return std::ranges::any_of(rows,
                             [](Row const& row) { return row.key.starts_with("// deck file for magic workstation"); });
}

bool is_xmage(Rows const& rows) {
  return std::ranges::any_of(rows, [](Row const& row) {
    return row.text.starts_with("NAME:") || row.text.starts_with("AUTHOR:") || row.text.starts_with("LAYOUT MAIN:");
  });
}

Decklist read_xmage(Rows const& rows) {
  return read_text(without(rows, {"name:", "author:", "layout main:", "layout sideboard:"}), Dialect::Plain);
}

bool is_pokemon(Rows const& rows) {
  return std::ranges::any_of(rows, [](Row const& row) {
    if (row.is_blank() || is_card_line(row)) return false;
    Title const title{row};
    auto const type = card_type(title.key);
    // Other games have trainers and energy too, and there `Reactor MK 2` is a name.
    bool const as_exported = !title.count.empty() && (!row.is_comment() || row.text.starts_with("##"));
    return type == "pokémon" || (type == "trainer" && as_exported);
  });
}

Decklist read_pokemon(Rows const& rows) {
  Rows body = without(rows, {"******", "total cards"});
  for (Row& row : body) {
    if (row.text.starts_with("* ")) row = row.after(1);
  }
  return read_text(body, Dialect::Pokemon);
}

bool is_netrunner(Rows const& rows) { return std::ranges::any_of(rows, is_influence); }

/// Above the first heading stand the deck's name and its identity, with no counts.
Decklist read_netrunner(Rows const& rows) {
  auto const end = std::ranges::find_if(rows, is_influence);
  auto const start = std::find_if(rows.begin(), end, [](Row const& row) { return !Title{row}.count.empty(); });
  Rows body{start == end ? rows.begin() : start, end};
  std::erase_if(body, [](Row const& row) { return row.is_blank(); });
  return read_text(body, Dialect::Plain);
}

bool is_fabrary(Rows const& rows) { return has_row(rows, "deck cards"); }

Decklist read_fabrary(Rows const& rows) {
  Rows body = without(rows, {"name:", "hero:", "format:", "made with ", "see the full deck"});
  for (Row& row : body) {
    if (row.key == "deck cards") row.text = row.key = "deck";
    if (row.key == "arena cards") row.text = row.key = "sideboard";  // equipment, which starts in play
  }
  return read_text(body, Dialect::Plain);
}

}  // namespace cards
