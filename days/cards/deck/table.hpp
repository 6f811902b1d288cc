// What the settings have said so far: the deck, the names of its cards, and what has left it.
#pragma once

#include <map>
#include <tabletop/cost.hpp>
#include <tabletop/passage.hpp>

#include "cards/puzzle.hpp"

namespace cards {

using tabletop::Int;
using tabletop::Place;

/// How names are compared: without regard to case, spacing or double quotes, which a question could not hold.
std::string key_of(std::string_view name);

/// `A`, `10`, `T` and so on, in lower case.
std::optional<Rank> parse_rank(std::string_view text);

struct Name {
  std::string text;
  Place place;
};

class Table {
 public:
  /// One kind of card, and where its copies are.
  struct Stock {
    std::string name;
    Int copies = 0;  // in the whole deck, with those held and seen
    Int held = 0;
    Int seen = 0;
    Card card{};  // in a standard deck
  };

  /// Playing cards. Those outside the range of ranks keep their names, with no copies.
  explicit Table(Int decks = 1, Rank lowest = Rank::Two, Rank highest = Rank::Ace);

  /// Any cards. Repeated names add up.
  explicit Table(std::vector<std::pair<std::string, Int>> const& counts);

  [[nodiscard]] bool standard() const { return ranks_ > 0; }
  [[nodiscard]] bool is_full_deck() const;
  [[nodiscard]] Rank lowest() const { return lowest_; }
  [[nodiscard]] int ranks() const { return ranks_; }
  [[nodiscard]] std::vector<Stock> const& kinds() const { return kinds_; }
  [[nodiscard]] Int total(Int Stock::*count) const;
  [[nodiscard]] Int left() const { return total(&Stock::copies) - total(&Stock::held) - total(&Stock::seen); }

  [[nodiscard]] bool knows(std::string_view name) const;

  /// The place in `kinds` of one card. Like `members`, it fails at an unknown name and suggests the nearest.
  [[nodiscard]] std::size_t card(Name const& name) const;

  /// Of a card or a group. `also_known` may be suggested too.
  [[nodiscard]] std::vector<std::size_t> members(Name const& name, std::vector<std::string> also_known = {}) const;

  void define_group(Name const& name, std::vector<Name> const& members);

  /// Makes any use of the group an error that names the line on which it failed.
  void withdraw_group(std::string_view name, Int line);

  /// Adds all of these to `held` or `seen`, or else none. With no cards, it puts those back in the deck.
  void take_out(Int Stock::*pile, std::vector<std::pair<Name, Int>> const& cards);

 private:
  struct Group {
    std::string name;
    std::vector<std::size_t> members;
    bool built_in = false;
    std::optional<Int> failed_on{};  // NOLINT(readability-redundant-member-init): an initialiser leaves it out
  };

  [[nodiscard]] std::optional<std::size_t> find_card(std::string const& key) const;
  [[noreturn]] void unknown(Name const& name, std::vector<std::string> known) const;

  std::vector<Stock> kinds_;
  std::map<std::string, std::size_t> by_name_;
  std::map<std::string, Group> groups_;
  Rank lowest_ = Rank::Two;
  int ranks_ = 0;  // only playing cards have any
  tabletop::cost::Memory memory_;
};

}  // namespace cards
