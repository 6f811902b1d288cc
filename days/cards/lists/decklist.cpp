#include "decklist.hpp"

#include <tabletop/text.hpp>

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
    {"MTGO or Cockatrice XML", is_xml, read_xml},
    {"CSV with a header", is_csv, read_csv},
    {"Forge", is_forge, read_forge},
    {"YDK", is_ydk, read_ydk},
    {"Hearthstone", is_hearthstone, read_hearthstone},
    {"FaBrary", is_fabrary, read_fabrary},
    {"XMage", is_xmage, read_xmage},
    {"Magic Workstation", is_workstation, [](Rows const& rows) { return read_text(rows, Dialect::Workstation); }},
    {"Pokémon TCG", is_pokemon, read_pokemon},
    {"text from Arena, MTGO, Moxfield, Archidekt and their like", [](Rows const&) { return true; },
     [](Rows const& rows) { return read_text(rows, Dialect::Plain); }},
});

void add_doubts(Decklist& list) {
  if (list.count(Zone::Main) == commander_deck_size && list.count(Zone::Commander) == 0) {
    list.doubts.emplace_back(
        "all 100 cards are drawn from, as none is marked as a commander; to take one out, write seen \"Its Name\"");
  }
  for (Entry const& entry : list.entries) {
    for (auto const& group : entry.groups) {
      if (entry.zone != Zone::Main || zone_named(normalised(group)).value_or(Zone::Main) == Zone::Main) continue;
      list.doubts.push_back(fmt::format("the tag {} is only a group, so {} is drawn from; to set it aside, write [{}]",
                                        quote(group), quote(entry.name), group));
      return;
    }
  }
}

}  // namespace

void Decklist::add(Line const& line, Entry entry) {
  if (entry.copies > std::numeric_limits<Int>::max() - total) {
    throw InputError{line, 0, "the counts add up past the limit of 64 bits"};
  }
  total += entry.copies;
  cost::allocate(1 + entry.written.size() + entry.groups.size());
  memory.hold(entry.name, entry.written, entry.groups);
  entries.push_back(std::move(entry));
}

Int Decklist::count(Zone zone) const {
  Int sum = 0;
  for (Entry const& entry : entries) sum += entry.zone == zone ? entry.copies : 0;
  return sum;
}

Decklist read_decklist(Lines lines) {
  Rows rows;
  cost::Memory memory;
  for (Line const& line : lines) {
    rows.emplace_back(line);
    memory.hold(line.text, rows.back().text, rows.back().key);
  }
  Format const& format = *std::ranges::find_if(formats, [&](Format const& each) { return each.fits(rows); });
  try {
    Decklist list = format.read(rows);
    list.format = format.name;
    add_doubts(list);
    return list;
  } catch (InputError const& error) {
    std::string known;
    for (Format const& each : formats) known += fmt::format("{}{}", known.empty() ? "" : "; ", each.name);
    throw InputError{error, "the formats are " + known};
  }
}

}  // namespace cards
