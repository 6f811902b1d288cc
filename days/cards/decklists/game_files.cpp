// The files of Forge, Yu-Gi-Oh! and Hearthstone.
#include <fmt/format.h>

#include <tabletop/text.hpp>

#include "readers.hpp"
#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// What stands between the brackets of `[main]`.
std::optional<std::string_view> forge_section(Row const& row) {
  if (!row.key.starts_with('[') || !row.key.ends_with(']')) return std::nullopt;
  return std::string_view{row.key}.substr(1, row.key.size() - 2);
}

/// `# 2x (1) Cinder Dart`, where 1 is the cost.
bool is_hearthstone_card(Row const& row) {
  return row.text.starts_with('#') && is_card_line(row.after(1)) && row.key.find("x (") == row.key.find('x');
}

}  // namespace

bool is_forge(Rows const& rows) {
  Row const* const first = first_content(rows);
  auto const section = first == nullptr ? std::nullopt : forge_section(*first);
  return section && (has_row(rows, "[metadata]") || has_row(rows, "[main]"));
}

Decklist read_forge(Rows const& rows) {
  constexpr auto other_piles = std::to_array<std::string_view>({"avatar", "conspiracy", "dungeon"});
  Decklist list;
  std::optional<Zone> zone;  // the metadata has none
  for (Row const& row : rows) {
    if (auto const section = forge_section(row)) {
      zone = std::ranges::count(other_piles, *section) > 0 ? Zone::Aside : zone_named(*section);
      if (!zone && section != "metadata" && section != "shop") {
        row.fail("expected a section such as [main], [sideboard] or [commander]");
      }
    } else if (!row.is_blank() && !row.is_comment() && (zone || row.text.find('=') == std::string::npos)) {
      if (!zone) row.fail("expected a setting such as Name=..., or a section such as [main]");
      Entry entry = is_card_line(row) ? read_count_and_name(row) : Entry{row.text, 1};
      entry.zone = *zone;
      entry.written = {entry.name};
      entry.name = trimmed(std::string_view{entry.written[0]}.substr(0, entry.name.find('|')));
      if (entry.name.ends_with('+')) entry.name.pop_back();  // a foil
      if (entry.name.empty()) row.fail("this line has no card's name");
      list.add(*row.line, std::move(entry));
    }
  }
  return list;
}

bool is_ydk(Rows const& rows) {
  Row const* const first = first_content(rows);
  return has_row(rows, "#main") && first != nullptr && (is_number(first->key) || first->key == "!side");
}

Decklist read_ydk(Rows const& rows) {
  Decklist list;
  Zone zone = Zone::Main;
  for (Row const& row : rows) {
    if (row.key == "#main") {
      zone = Zone::Main;
    } else if (row.key == "#extra" || row.key == "!side" || row.key == "#side") {
      zone = Zone::Aside;
    } else if (is_number(row.key)) {
      // Cards print their number with zeros in front, and only some programs keep those.
      Entry entry{row.key.substr(std::min(row.key.find_first_not_of('0'), row.key.size() - 1)), 1, zone};
      entry.written = {row.key, fmt::format("{:0>8}", entry.name)};
      list.add(*row.line, std::move(entry));
    } else if (!row.is_blank() && !row.is_comment()) {
      row.fail("expected a card's number, #main, #extra or !side");
    }
  }
  return list;
}

bool is_hearthstone(Rows const& rows) {
  Row const* const first = first_content(rows);
  return (first == nullptr || first->text.starts_with("AA")) && std::ranges::any_of(rows, is_hearthstone_card);
}

Decklist read_hearthstone(Rows const& rows) {
  Decklist list;
  Row const* const code = first_content(rows);  // it says the same as the comments, by number
  for (Row const& row : rows) {
    if (!row.is_blank() && !row.is_comment() && &row != code) row.fail("expected only comments after the deck's code");
    if (!row.text.starts_with('#') || !is_card_line(row.after(1))) continue;
    Entry entry = read_count_and_name(row.after(1));
    std::size_t const close = entry.name.find(") ");
    if (!entry.name.starts_with('(') || close == std::string::npos) row.fail("expected a card, as in '# 2x (1) Name'");
    entry.written = {entry.name};
    entry.name.erase(0, close + 2);
    // What a card brings along from outside the deck is indented below it.
    if (normalised(row.line->text).find("#  ") != std::string::npos) entry.zone = Zone::Aside;
    list.add(*row.line, std::move(entry));
  }
  return list;
}

}  // namespace cards
