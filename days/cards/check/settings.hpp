// The lines that set up the game: deck, group, let, hold, seen and ace.
#pragma once

#include <tabletop/scanner.hpp>

#include "cards/deck/deck.hpp"
#include "cards/parse/lets.hpp"
#include "day/day.hpp"

namespace cards {

class Settings {
 public:
  [[nodiscard]] DeckState const& deck() const { return deck_; }
  [[nodiscard]] Lets const& lets() const { return lets_; }
  [[nodiscard]] std::optional<Ace> ace() const { return ace_; }

  /// Says whether the line was a setting. One that fails changes nothing.
  bool read(tabletop::Passage const& line, tabletop::Job& job);

  /// Fails if the last line of one of these settings did: answering from the one before it would be a misreading.
  void require(std::initializer_list<std::string_view> settings, Place place) const;

 private:
  void apply(std::string const& setting, tabletop::Scanner& scanner, tabletop::Job& job);
  void read_group(tabletop::Scanner& scanner);

  DeckState deck_;
  Lets lets_;
  std::optional<Ace> ace_;
  std::map<std::string, Int, std::less<>> failed_;  // each with its line
};

/// To the end of the line, or to the `as` before the name of a pile: names, each with a count or not, apart by spaces
/// or commas.
std::vector<std::pair<Name, Int>> parse_cards(tabletop::Scanner& scanner, DeckState const& deck);

}  // namespace cards
