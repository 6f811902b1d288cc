// What the settings have said so far: the deck, the names of its cards, and what has left it.
#pragma once

#include <map>
#include <set>
#include <tabletop/passage.hpp>

#include "cards/decklists/decklist.hpp"
#include "cards/puzzle.hpp"
#include "language/language.hpp"

namespace cards {

using tabletop::Op;
using tabletop::Place;

/// How names are compared: without regard to case, spacing, the number of slashes or double quotes, which a question
/// could not hold.
std::string key_of(std::string_view name);

/// `A`, `10`, `T` and so on, in lower case.
std::optional<Rank> parse_rank(std::string_view text);

/// `sevens`.
std::string group_of(Rank rank);

/// The cards in `ah`, `10c`, `q♠` or `ahkh`, or none if the text is anything else.
std::vector<Card> parse_playing_cards(std::string_view text);

/// The place of a playing card among the kinds of a standard deck.
constexpr std::size_t kind_of(Card card) {
  return (static_cast<std::size_t>(card.rank) - static_cast<std::size_t>(Rank::Two)) * all_suits.size() +
         static_cast<std::size_t>(card.suit);
}

struct Name {
  std::string text;
  Place place;
};

class DeckState {
 public:
  /// One kind of card, such as one printing, and where its copies are.
  struct Stock {
    std::string name;
    Int copies = 0;  // in the whole deck, with those held and seen
    Int held = 0;
    Int seen = 0;
    Card card{};          // in a standard deck
    bool marked = false;  // the list wrote more than its name
    bool is_wild = false;
    std::optional<Int> worth{};  // what it adds to `pips`, where the deck says
    Int change = 0;  // in its copies, for each step along the deck's range: 1 for that card, and -1 for `other`
  };

  /// As in `deck 1..20 basic of 60`. The kinds' copies are those at the start of the range.
  struct Range {
    std::string name;
    Int fewest, most;
  };

  struct Group {
    std::string name;
    std::vector<std::size_t> members;  // places in `kinds`
    bool built_in = false;
    std::optional<Int> failed_on{};  // NOLINT(readability-redundant-member-init): an initialiser leaves it out
  };

  /// As in `hold AhKh as me`.
  struct Pile {
    std::string name;
    Int Stock::*source;
    std::map<std::size_t, Int> cards;  // by their places in `kinds`
  };

  /// Playing cards. Those outside the range of ranks keep their names, with no copies.
  explicit DeckState(Int decks = 1, Rank lowest = Rank::Two, Rank highest = Rank::Ace);

  /// Any cards. Repeated names add up.
  explicit DeckState(Decklist const& list);

  // These three are for the line that makes the deck.
  void leave_out(Name const& cards);
  /// To playing cards. Any other name is a new kind, with no rank or suit.
  void add_copies(Name const& name, Int copies);
  void set_worth(Name const& card, Int worth);

  /// With no names, no card is wild any more.
  void make_wild(std::vector<Name> const& names);

  /// Lets one card's count rise, at the cost of `other`.
  void vary(Range range);
  [[nodiscard]] std::optional<Range> const& range() const { return range_; }
  [[nodiscard]] Int range_steps() const { return range_ ? range_->most - range_->fewest : 0; }

  [[nodiscard]] bool standard() const { return ranks_ > 0; }
  [[nodiscard]] bool is_playing_card(std::size_t kind) const {
    return standard() && kind < all_ranks.size() * all_suits.size();
  }
  [[nodiscard]] bool has_wild_cards() const { return std::ranges::any_of(kinds_, &Stock::is_wild); }
  /// Whether the deck has any, so that a wild card can stand for one.
  [[nodiscard]] bool has_rank(Rank rank) const;
  [[nodiscard]] Rank lowest() const { return lowest_; }
  [[nodiscard]] int ranks() const { return ranks_; }
  [[nodiscard]] std::vector<Stock> const& kinds() const { return kinds_; }
  [[nodiscard]] std::vector<Pile> const& piles() const { return piles_; }
  [[nodiscard]] Int total(Int Stock::*count) const;
  [[nodiscard]] Int left() const { return total(&Stock::copies) - total(&Stock::held) - total(&Stock::seen); }

  /// Of the decklist, if there was one.
  [[nodiscard]] std::string_view format() const { return format_; }
  [[nodiscard]] std::vector<Entry> const& set_aside() const { return set_aside_; }

  /// The name that people type, such as `AH` for a playing card.
  [[nodiscard]] std::string short_name(std::size_t kind) const;

  /// All that a question can name.
  [[nodiscard]] std::vector<Group const*> groups() const;

  [[nodiscard]] bool knows(std::string_view name) const;

  /// As `knows`, but without the groups that a decklist brought.
  [[nodiscard]] bool has_card_or_group(std::string_view name) const;

  /// The playing cards in a name such as `AhKh`, or else just that name.
  [[nodiscard]] std::vector<Name> parts_of(Name const& name) const;

  /// Whether the list has this card, but only outside the main deck.
  [[nodiscard]] bool is_only_aside(std::string_view name) const;

  /// The place in `kinds` of a playing card. Like `members`, it fails at an unknown name and suggests the nearest.
  [[nodiscard]] std::size_t card(Name const& name) const;

  /// Of a card or a group. `also_known` may be suggested too.
  [[nodiscard]] std::vector<std::size_t> members(Name const& name, std::vector<std::string> also_known = {}) const;

  void define_group(Name const& name, std::vector<Name> const& members);

  /// Makes any use of the group an error that names the line on which it failed.
  void withdraw_group(std::string_view name, Int line);

  /// Adds all of these to `held` or `seen`, or else none. With no cards, it puts those back in the deck.
  void take_out(Int Stock::*pile, std::vector<std::pair<Name, Int>> const& cards,
                std::optional<Name> const& pile_name = std::nullopt);

  /// A copy with only so many of each kind still held. The other held cards are out of play.
  [[nodiscard]] DeckState keeping(std::map<std::size_t, Int> const& kept) const;

  /// Takes one copy out of the deck for good, unless the list has set it aside already.
  void put_aside(Name const& name);

 private:
  using Kinds = std::vector<std::size_t>;  // places in `kinds_`, rising

  /// Another name for some cards: as the list wrote it, without its last bracket, or its front face.
  struct Alias {
    Kinds kinds;
    bool is_shared_front = false;
  };

  /// Some copies have left the deck by a name that covers several kinds, so it is not known which.
  struct Unsure {
    Kinds kinds;
    Int Stock::*pile;
  };

  void add_names(Entry const& entry, std::optional<std::size_t> kind);
  [[nodiscard]] Kinds const& kinds_of(Name const& name) const;
  [[nodiscard]] Kinds any_kinds(Name const& name, std::vector<std::string> also_known) const;
  [[nodiscard]] bool is_taken(std::string const& key) const;
  [[nodiscard]] Kinds const* find_card(std::string const& key) const;
  [[nodiscard]] Group const* find_listed_group(std::string const& key) const;
  [[noreturn]] void unknown(Name const& name, std::vector<std::string> known) const;

  // A name is looked for in these, in this order.
  std::map<std::string, Group> groups_;
  std::map<std::string, Kinds> by_name_;
  std::map<std::string, Alias> aliases_;
  std::map<std::string, Group> listed_groups_;
  std::set<std::string> names_aside_;

  std::vector<Stock> kinds_;
  std::vector<Unsure> unsure_;
  std::vector<Pile> piles_;
  std::optional<Range> range_;
  std::vector<Entry> set_aside_;
  std::string_view format_;
  Rank lowest_ = Rank::Two;
  int ranks_ = 0;  // only playing cards have any
};

/// What `show deck` says: the cards, what was set aside, and the groups.
std::string describe(DeckState const& deck);

}  // namespace cards
