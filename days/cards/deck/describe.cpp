// A deck as `show deck` prints it.
#include "deck.hpp"

namespace cards {

using namespace tabletop;

namespace {

std::string amount(DeckState const& deck, Int copies, Int change) {
  Int const last = copies + change * deck.range_steps();
  return change == 0 ? std::to_string(copies) : fmt::format("{}..{}", std::min(copies, last), std::max(copies, last));
}

/// Each card once, with its printings together.
std::vector<DeckState::Stock> by_name(DeckState const& deck) {
  std::vector<DeckState::Stock> cards;
  std::map<std::string, std::size_t> places;
  for (auto const& kind : deck.kinds()) {
    auto const [place, is_new] = places.try_emplace(key_of(kind.name), cards.size());
    if (is_new) {
      cards.push_back({.name = kind.name, .is_wild = kind.is_wild, .worth = kind.worth, .change = kind.change});
    }
    for (auto const count : {&DeckState::Stock::copies, &DeckState::Stock::held, &DeckState::Stock::seen}) {
      cards[place->second].*count += kind.*count;
    }
  }
  return cards;
}

std::string describe_group(DeckState const& deck, auto const& group) {
  Int copies = 0;
  Int change = 0;
  std::string members;
  std::set<std::string> named;
  for (std::size_t const member : group.members) {
    auto const& kind = deck.kinds()[member];
    copies += kind.copies;
    change += kind.change;
    if (group.built_in || !named.insert(key_of(kind.name)).second) continue;
    members += (members.empty() ? ": " : "; ") + kind.name;  // not a comma, which many names have
  }
  return fmt::format("\n  {} ({}){}", group.name, amount(deck, copies, change), members);
}

}  // namespace

std::string describe(DeckState const& deck) {
  std::string text = fmt::format("Deck ({})", deck.total(&DeckState::Stock::copies));
  if (!deck.format().empty()) text += fmt::format(", read as {}", deck.format());
  for (auto const& kind : by_name(deck)) {
    if (kind.copies > 0 || kind.change != 0) {
      text += fmt::format("\n  {} {}", amount(deck, kind.copies, kind.change), kind.name);
      if (kind.worth) text += fmt::format(", worth {}", *kind.worth);
      if (kind.is_wild) text += ", wild";
    }
    if (kind.held > 0) text += fmt::format(", {} held", kind.held);
    if (kind.seen > 0) text += fmt::format(", {} seen", kind.seen);
  }

  Int aside = 0;
  for (Entry const& entry : deck.set_aside()) aside += entry.copies;
  if (aside > 0) text += fmt::format("\nSet aside ({})", aside);
  for (Entry const& entry : deck.set_aside()) {
    text += fmt::format("\n  {} {}{}", entry.copies, entry.name, entry.zone == Zone::Commander ? ", a commander" : "");
  }

  auto const groups = deck.groups();
  if (!groups.empty()) text += "\nGroups";
  for (auto const* group : groups) text += describe_group(deck, *group);
  return text;
}

}  // namespace cards
