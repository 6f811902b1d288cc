#include "describe.hpp"

namespace cards {

using namespace tabletop;

namespace {

std::string amount(Table const& table, Int copies, Int change) {
  Int const last = copies + change * table.range_steps();
  return change == 0 ? std::to_string(copies) : fmt::format("{}..{}", std::min(copies, last), std::max(copies, last));
}

/// Each card once, with its printings together.
std::vector<Table::Stock> by_name(Table const& table) {
  std::vector<Table::Stock> cards;
  std::map<std::string, std::size_t> places;
  for (auto const& kind : table.kinds()) {
    auto const [place, is_new] = places.try_emplace(key_of(kind.name), cards.size());
    if (is_new) cards.push_back({.name = kind.name, .change = kind.change});
    for (auto const count : {&Table::Stock::copies, &Table::Stock::held, &Table::Stock::seen}) {
      cards[place->second].*count += kind.*count;
    }
  }
  return cards;
}

std::string describe_group(Table const& table, auto const& group) {
  Int copies = 0;
  Int change = 0;
  std::string members;
  std::set<std::string> named;
  for (std::size_t const member : group.members) {
    auto const& kind = table.kinds()[member];
    copies += kind.copies;
    change += kind.change;
    if (group.built_in || !named.insert(key_of(kind.name)).second) continue;
    members += (members.empty() ? ": " : "; ") + kind.name;  // not a comma, which many names have
  }
  return fmt::format("\n  {} ({}){}", group.name, amount(table, copies, change), members);
}

}  // namespace

std::string describe(Table const& table) {
  std::string text = fmt::format("Deck ({})", table.total(&Table::Stock::copies));
  if (!table.format().empty()) text += fmt::format(", read as {}", table.format());
  for (auto const& kind : by_name(table)) {
    if (kind.copies > 0 || kind.change != 0) {
      text += fmt::format("\n  {} {}", amount(table, kind.copies, kind.change), kind.name);
    }
    if (kind.held > 0) text += fmt::format(", {} held", kind.held);
    if (kind.seen > 0) text += fmt::format(", {} seen", kind.seen);
  }

  Int aside = 0;
  for (Entry const& entry : table.set_aside()) aside += entry.copies;
  if (aside > 0) text += fmt::format("\nSet aside ({})", aside);
  for (Entry const& entry : table.set_aside()) {
    text += fmt::format("\n  {} {}{}", entry.copies, entry.name, entry.zone == Zone::Commander ? ", a commander" : "");
  }

  auto const groups = table.groups();
  if (!groups.empty()) text += "\nGroups";
  for (auto const* group : groups) text += describe_group(table, *group);
  return text;
}

}  // namespace cards
