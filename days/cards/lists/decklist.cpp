#include "decklist.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <tabletop/text.hpp>

#include "blocks.hpp"
#include "day/language.hpp"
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

void look_for_doubt(Decklist& list) {
  Int const drawn = list.count(Zone::Main);
  if (drawn == commander_deck_size && list.count(Zone::Commander) == 0) {
    list.doubt = "has 100 cards, and none is marked as the commander";
  }
  if (drawn == 51 && list.entries.front().zone == Zone::Main && list.entries.front().copies == 1) {
    list.doubt = "has 51 cards, of which the first may be a leader that is not drawn";
  }
  for (Entry const& entry : list.entries) {
    for (auto const& group : entry.groups) {
      if (entry.zone != Zone::Main || zone_named(normalised(group), true).value_or(Zone::Main) == Zone::Main) continue;
      list.doubt = fmt::format("has the tag {} on {}. To set such cards aside, mark them [{}]", quote(group),
                               quote(entry.name), group);
    }
  }
}

bool is_json(Rows const& rows) {
  Row const* const first = first_content(rows);
  return first != nullptr && (first->text.starts_with('{') || first->text == "[" || first->text.starts_with("[{"));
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
  Format const& format = *std::ranges::find_if(formats, [&](Format const& each) { return each.fits(rows); });
  try {
    if (is_json(rows)) first_content(rows)->fail("JSON is not read; export the deck as text or CSV");
    Decklist list = format.read(rows);
    list.format = format.name;
    for (Entry& entry : list.entries) entry.zone = whole ? entry.zone : entry.guessed.value_or(entry.zone);
    look_for_doubt(list);
    return list;
  } catch (InputError const& error) {
    auto const known = formats | views::transform(&Format::name) | to_vector;
    throw InputError{error, fmt::format("the formats are {}", fmt::join(known, "; "))};
  }
}

}  // namespace cards
