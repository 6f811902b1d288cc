#include "describe.hpp"

namespace cards {

using namespace tabletop;

std::string describe(Table const& table) {
  std::string text;
  auto const say = [&](std::string const& piece) { text += piece; };
  auto const amount = [&](Int copies, Int change) {
    Int const last = copies + change * table.range_steps();
    return change == 0 ? std::to_string(copies) : fmt::format("{}..{}", std::min(copies, last), std::max(copies, last));
  };
  say(fmt::format("Deck ({})", table.total(&Table::Stock::copies)));
  if (!table.format().empty()) say(fmt::format(", read as {}", table.format()));
  std::vector<Table::Stock> cards;  // with their printings together
  std::map<std::string, std::size_t> places;
  for (auto const& kind : table.kinds()) {
    auto const [place, is_new] = places.try_emplace(key_of(kind.name), cards.size());
    if (is_new) cards.push_back({.name = kind.name, .change = kind.change});
    for (auto const count : {&Table::Stock::copies, &Table::Stock::held, &Table::Stock::seen})
      cards[place->second].*count += kind.*count;
  }
  for (auto const& kind : cards) {
    if (kind.copies > 0 || kind.change != 0) say(fmt::format("\n  {} {}", amount(kind.copies, kind.change), kind.name));
    if (kind.held > 0) say(fmt::format(", {} held", kind.held));
    if (kind.seen > 0) say(fmt::format(", {} seen", kind.seen));
  }

  Int aside = 0;
  for (Entry const& entry : table.set_aside()) aside += entry.copies;
  if (aside > 0) say(fmt::format("\nSet aside ({})", aside));
  for (Entry const& entry : table.set_aside()) {
    say(fmt::format("\n  {} {}{}", entry.copies, entry.name, entry.zone == Zone::Commander ? ", a commander" : ""));
  }

  auto const groups = table.groups();
  if (!groups.empty()) say("\nGroups");
  for (auto const* group : groups) {
    Int copies = 0;
    Int change = 0;
    for (std::size_t const kind : group->members) {
      copies += table.kinds()[kind].copies;
      change += table.kinds()[kind].change;
    }
    say(fmt::format("\n  {} ({})", group->name, amount(copies, change)));
    std::string_view before = ": ";  // not a comma, which many names have
    std::set<std::string> named;
    for (std::size_t const kind : group->members) {
      if (!group->built_in && named.insert(key_of(table.kinds()[kind].name)).second)
        say(fmt::format("{}{}", std::exchange(before, "; "), table.kinds()[kind].name));
    }
  }
  return text;
}

}  // namespace cards
