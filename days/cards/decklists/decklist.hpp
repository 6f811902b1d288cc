// A decklist, whichever site or game exported it.
#pragma once

#include <tabletop/numbers/integer.hpp>
#include <tabletop/parse.hpp>

namespace cards {

using tabletop::Int;

/// Only the main deck is drawn from.
enum class Zone : std::uint8_t { Main, Aside, Commander };

/// One line of a list. Several may have the same name.
struct Entry {
  Entry(std::string card, Int count, Zone where = Zone::Main) : name{std::move(card)}, copies{count}, zone{where} {}

  std::string name;
  Int copies;
  Zone zone;
  std::optional<Zone> guessed;       // where the sizes of the blocks put it, if no heading or mark does
  std::vector<std::string> written;  // the name with its marks, such as `Vent (ABC) 290`
  std::vector<std::string> groups;
};

struct Decklist {
  /// Fails at the line if the counts no longer fit an Int.
  void add(tabletop::Line const& line, Entry entry);

  [[nodiscard]] Int count(Zone zone) const;

  std::string_view format;
  std::vector<Entry> entries;
  std::string ambiguity;  // why it is not certain which cards are drawn from, as the rest of a sentence about the file
  std::vector<std::string> likely_leaders;  // where the doubt is about a card that is not drawn
  bool marks_main_deck = true;              // the file says which cards are the main deck, or which lead it
  Int total = 0;
};

/// Tells the format by the content. Anything that the format does not explain is an InputError. With `whole`,
/// only headings and marks set cards aside.
Decklist read_decklist(tabletop::Lines lines, bool whole = false);

}  // namespace cards
