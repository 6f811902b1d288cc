// The lines that set up the game: deck, group, let, hold, seen, wild and ace.
#pragma once

#include <tabletop/scanner.hpp>

#include "cards/deck/deck.hpp"
#include "cards/parse/lets.hpp"
#include "day/day.hpp"

namespace cards {

inline constexpr auto setting_words =
    std::to_array<std::string_view>({"deck", "group", "let", "hold", "seen", "wild", "ace"});

class Settings {
 public:
  /// At the present setting of its sweep.
  [[nodiscard]] DeckState const& deck() const { return decks_[present_]; }
  [[nodiscard]] Lets const& lets() const { return lets_; }
  [[nodiscard]] std::optional<Ace> ace() const { return ace_; }

  /// The value of an expression that no card can change.
  [[nodiscard]] Int constant(Expr const& expr) const;

  /// Goes to each setting of the deck's sweep and then of these names, and gives it as answers show it. `settings` is
  /// how many there are for the present deck, times the number of decks.
  void for_each_setting(std::vector<SweptName> const& names, tabletop::Job& job,
                        std::function<void(tabletop::Sweep const&, double settings)> const& visit);

  /// Says whether the line is a setting from there on. One that fails changes nothing.
  bool read(tabletop::Passage const& line, std::size_t start, tabletop::Job& job);

  /// Fails if the last line of one of these settings did: answering from the one before it would be a misreading.
  void require(std::initializer_list<std::string_view> settings, Place place) const;

 private:
  void apply(std::string const& setting, tabletop::Scanner& scanner, tabletop::Job& job);
  void read_decks(Place start, tabletop::Job& job);
  void change_deck(std::string const& setting, tabletop::Scanner& scanner, DeckState& deck, tabletop::Job& job);
  void go_to_deck(std::size_t place);
  /// After a setting of some other names, which stand first in each of those that it gives.
  std::vector<tabletop::Swept> settings_after(std::vector<SweptName> const& earlier, tabletop::Swept const& setting,
                                              std::vector<SweptName> const& names, tabletop::Job const& job);

  // There is a deck for each setting of the sweep on its line.
  std::vector<DeckState> decks_{DeckState{}};
  std::shared_ptr<tabletop::Passage const> deck_line_;  // into which the names point
  std::vector<SweptName> deck_names_;
  std::vector<tabletop::Swept> deck_settings_{{}};
  std::size_t present_ = 0;

  Lets lets_;
  std::optional<Ace> ace_;
  std::map<std::string, Int, std::less<>> failed_;  // each with its line
};

/// To the end of the line, or to the `as` before the name of a pile: names, each with a count or not, apart by spaces
/// or commas.
std::vector<std::pair<Name, Int>> parse_cards(tabletop::Scanner& scanner, DeckState const& deck,
                                              Constant const& value_of);

}  // namespace cards
