#include "decklist.hpp"

#include <fmt/format.h>

#include <array>
#include <tabletop/text.hpp>

#include "blocks.hpp"
#include "readers.hpp"
#include "vocabulary.hpp"

namespace cards {

using namespace tabletop;

namespace {

struct Format {
  std::string_view name;
  bool (*fits)(Rows const&);
  Decklist (*read)(Rows const&);
};

/// The first that fits is taken.
constexpr auto formats = std::to_array<Format>({
    {"MTGO, Cockatrice or OCTGN XML", is_xml, read_xml},
    {"CSV with a header", is_csv, read_csv},
    {"Forge", is_forge, read_forge},
    {"YDK", is_ydk, read_ydk},
    {"Hearthstone", is_hearthstone, read_hearthstone},
    {"FaBrary", is_fabrary, read_fabrary},
    {"Netrunner", is_netrunner, read_netrunner},
    {"XMage", is_xmage, read_xmage},
    {"Magic Workstation", is_workstation, [](Rows const& rows) { return read_text(rows, Dialect::Workstation); }},
    {"Pokémon TCG", is_pokemon, read_pokemon},
    {"text from Arena, MTGO, Moxfield, Archidekt and their like", [](Rows const&) { return true; },
     [](Rows const& rows) { return read_text(rows, Dialect::Plain); }},
});

/// The single cards at the ends of the main deck. One that stands where sorting would put it is no more likely to be
/// the leader than any other.
std::vector<std::string> singles_at_ends(Decklist const& list, bool unless_sorted) {
  std::vector<Entry> main = list.entries;
  std::erase_if(main, [](Entry const& entry) { return entry.zone != Zone::Main; });
  auto const is_sorted = [](std::span<Entry const> entries) {
    return std::ranges::is_sorted(entries, {}, [](Entry const& entry) { return normalised(entry.name); });
  };
  if (unless_sorted && is_sorted(main)) return {};
  bool const only_first_is_odd = unless_sorted && is_sorted(std::span{main}.subspan(1));
  bool const only_last_is_odd = unless_sorted && is_sorted(std::span{main}.first(main.size() - 1));
  std::vector<std::string> names;
  if (main.front().copies == 1 && (only_first_is_odd || !only_last_is_odd)) names.push_back(main.front().name);
  if (main.back().copies == 1 && (only_last_is_odd || !only_first_is_odd)) names.push_back(main.back().name);
  return names;
}

void look_for_doubt(Decklist& list) {
  Int const drawn = list.count(Zone::Main);
  if (drawn == commander_deck_size && list.count(Zone::Commander) == 0) {
    list.ambiguity = "has 100 cards, and none is marked as the commander";
    list.likely_leaders = singles_at_ends(list, true);
  }
  if (drawn == 51 && !list.marks_main_deck && !singles_at_ends(list, false).empty()) {
    list.ambiguity = "has 51 cards, of which one may be a leader that is not drawn";
    list.likely_leaders = singles_at_ends(list, true);
  }
  for (Entry const& entry : list.entries) {
    for (auto const& group : entry.groups) {
      if (entry.zone != Zone::Main || zone_named(normalised(group), true).value_or(Zone::Main) == Zone::Main) continue;
      list.ambiguity = fmt::format("has the tag {} on {}. To set such cards aside, mark them [{}]", quote(group),
                                   quote(entry.name), group);
    }
  }
}

bool is_json(Rows const& rows) {
  Row const* const first = first_content(rows);
  if (first == nullptr) return false;
  std::string_view const text = first->text;
  bool const opens_list = text.starts_with('[') && trimmed(text.substr(1)).find_first_not_of("{[\"") != 0;
  return text.starts_with('{') || opens_list;
}

}  // namespace

void Decklist::add(Line const& line, Entry entry) {
  if (entry.copies > std::numeric_limits<Int>::max() - total) {
    throw InputError{line, 0, "the counts add up past the limit of 64 bits"};
  }
  total += entry.copies;
  entries.push_back(std::move(entry));
}

Int Decklist::count(Zone zone) const {
  Int sum = 0;
  for (Entry const& entry : entries) sum += entry.zone == zone ? entry.copies : 0;
  return sum;
}

Decklist read_decklist(Lines lines, bool whole) {
  Rows const rows(lines.begin(), lines.end());
  if (is_json(rows)) first_content(rows)->fail("JSON is not read; export the deck as text or CSV");
  Format const& format = *std::ranges::find_if(formats, [&](Format const& each) { return each.fits(rows); });
  Decklist list = format.read(rows);
  list.format = format.name;
  for (Entry& entry : list.entries) entry.zone = whole ? entry.zone : entry.guessed.value_or(entry.zone);
  look_for_doubt(list);
  return list;
}

}  // namespace cards
