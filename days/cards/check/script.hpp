// A line of steps with all its names looked up: what each expression means, and which cards it judges.
#pragma once

#include <variant>

#include "cards/parse/lets.hpp"
#include "cards/parse/steps.hpp"

namespace cards {

enum class Pattern : std::uint8_t {
  LargestSet,
  LongestRun,
  LongestSuit,
  Straight,
  Flush,
  Poker,
  Suit2,  // these three are the lengths of the suits after the longest
  Suit3,
  Suit4,
  Strength,  // of a poker hand, kickers included
  Cribbage,  // its one argument judges the starter
  Size,
};

/// Somewhere that cards can be. Each named pile has a number of its own, from `first_pile` on. A pile keeps a copy of
/// its cards, whatever becomes of them.
using Area = std::size_t;

namespace area {
inline constexpr Area deck = 0;
inline constexpr Area hand = 1;
inline constexpr Area discards = 2;
inline constexpr Area aside = 3;    // for the length of one step
inline constexpr Area offered = 4;  // the same, for cards of which some are to go at random
inline constexpr Area first_pile = 5;
}  // namespace area

/// Cards that are judged together: the hand at some point of the line, or some piles.
struct Holding {
  std::size_t moves = 0;          // that have been made when the hand is judged
  std::vector<Area> areas;        // rising
  Int fewest = 0, most = 0;       // bounds on its size
  bool before_last_card = false;  // of a draw that goes on until some condition

  [[nodiscard]] bool has(Area area) const { return std::ranges::binary_search(areas, area); }
  [[nodiscard]] bool is_hand() const { return has(area::hand); }
  auto operator<=>(Holding const&) const = default;
};

struct Quantity {
  enum class Kind : std::uint8_t {
    Number,
    Mulligans,
    Swept,  // the present count of the step that has a range
    Count,  // of the kinds, in the holding
    Size,
    Pattern,
    Chain,    // the operators applied from left to right. They include comparisons, `min`, `max` and `floor`
    If,       // with arguments as in Expr
    Fault,    // an error for any hand that reaches it, as at the end of a table that has no `else`
    Highest,  // a card's value, and how many cards count. Its kinds are those from outside the deck
    Lowest,
    Shape,     // the arguments, longest first
    HasShape,  // a shape, and then a number for each of its places
    Mean,
    Figure,  // a Chain of means and written numbers, in which nothing is rounded
  };

  Quantity(Kind what, Place where, Holding of = {}) : kind{what}, place{where}, holding{std::move(of)} {}

  [[nodiscard]] bool is(Pattern wanted) const { return kind == Kind::Pattern && pattern == wanted; }

  [[nodiscard]] bool is_figure() const { return kind == Kind::Mean || kind == Kind::Figure; }

  Kind kind;
  bool is_condition = false;
  Pattern pattern{};
  Place place;
  Holding holding;
  Int number = 0;
  std::vector<std::size_t> cards;  // places among the kinds of card in the deck
  std::vector<Quantity> args;
  std::vector<tabletop::OpToken> ops;
  std::string cause;               // of a Fault
  std::vector<std::string> names;  // if there are any, its values are places in this list
};

/// For a line that reads their number.
inline constexpr Int most_mulligans = 100;

// What can be wrong with some hands of a line, and not with others.
inline constexpr std::string_view divisor_is_zero =
    "the divisor can be zero; guard it, as in if n > 0 then x / n else 0";
inline constexpr std::string_view too_few_for_poker =
    "poker takes five cards or more, and this hand can have fewer; a pair in any hand is largest_set >= 2, and "
    "'size >= 5 and' passes over the smaller hands";
inline constexpr std::string_view wrong_size_for_cribbage =
    "cribbage takes a hand of four and a pile of one, and here they can have other sizes; write it like "
    "'draw 4; deal 1 as cut: cribbage(cut)'";

// Every verb is lowered to these three primitives, and whatever plays a line knows only them.

/// Cards at random. Its first need is their number, or else the condition that stops it. That may be followed by a
/// check for the hand that stops, so that its fault shows at the first such hand.
struct Take {
  enum class Stop : std::uint8_t {
    AtCount,
    AtCondition,
    AtBest,  // where the player likes, and at the latest where the condition holds
  };

  Area from;
  std::vector<Area> to;
  Stop stop = Stop::AtCount;
  Int unseen = 0;  // so many more cards must be there, for piles that nothing looks at
};

/// Cards by name, as far as there are any. It needs a count for each item.
struct Transfer {
  struct Item {
    std::vector<std::size_t> kinds;
    Name const* some_of = nullptr;  // if the count may leave some behind
  };

  std::optional<Area> from;  // none for new cards, which are of their item's first kind
  Area to;
  std::vector<Item> items;
  bool empties = false;  // it is sure to take every card
};

/// Where its one need does not hold, the line starts again.
struct Require {};

struct Move {
  Step const* step;  // as it was written
  std::variant<Take, Transfer, Require> what;
  std::vector<Quantity> needs;

  [[nodiscard]] Take const* take() const { return std::get_if<Take>(&what); }
  [[nodiscard]] Transfer const* transfer() const { return std::get_if<Transfer>(&what); }
  [[nodiscard]] bool is_require() const { return std::holds_alternative<Require>(what); }
  [[nodiscard]] bool stops(Take::Stop where) const { return take() != nullptr && take()->stop == where; }
  [[nodiscard]] bool adds_to(Area area) const;
};

struct Script {
  enum class Shows : std::uint8_t { Chance, Numbers, Mean, Names, Shape, Result };

  void for_each_part(std::function<void(Quantity const&)> const& visit) const {
    std::ignore = has([&](Quantity const& part) {
      visit(part);
      return false;
    });
  }
  [[nodiscard]] bool has(std::function<bool(Quantity const&)> const& test) const;

  /// Whether it asks what can only be told from a whole hand, so that the hands must be listed and not counted.
  [[nodiscard]] bool needs_whole_hands() const {
    return has([](Quantity const& part) { return part.is(Pattern::Strength); });
  }

  /// Whether cards can come into play that the deck did not have.
  [[nodiscard]] bool has_gains() const {
    return std::ranges::any_of(moves, [](Move const& move) { return move.transfer() && !move.transfer()->from; });
  }

  [[nodiscard]] bool reads_mulligans() const {
    return has([](Quantity const& part) { return part.kind == Quantity::Kind::Mulligans; });
  }

  /// What must hold at the end: any `given`, and then as one condition any requirements from this move on.
  [[nodiscard]] std::vector<Quantity> conditions_from(std::size_t first_move) const;

  Steps const* steps = nullptr;
  std::vector<Move> moves;
  Area areas = area::first_pile;        // how many. The first piles are those that `hold` and `seen` name
  std::optional<std::size_t> mulligan;  // its place among the moves
  std::optional<std::size_t> choice;    // the place of the move that stops at the best
  bool fills_hand = false;              // some step can make it larger
  Shows shows = Shows::Numbers;
  std::vector<Quantity> asked;     // with no question, whether the hand is a straight, and whether a flush
  std::optional<Quantity> figure;  // what is made of the means of those
  std::optional<Quantity> given;
  Place given_at;
  std::vector<Expr const*> texts;      // every expression that the line uses, with those of its lets
  std::vector<Expr const*> questions;  // those after the colon
};

/// Lowers the steps to moves. The script points into the steps and the lets.
Script script_of(Steps const& steps, DeckState const& deck, Lets const& lets);

/// Fails unless the step can take so many cards from a deck that has so many left.
void require_cards(Step const& step, Int count, Int left);

std::string too_many_cards(Verb verb, Int count, Int left);

/// For a line that reads the number of mulligans, and has had the most that it may.
[[noreturn]] void refuse_more_mulligans(Step const& step);

/// Those that need no brackets, and mean something for this deck.
std::vector<std::string> builtin_words(DeckState const& deck);

/// Whether it is a word that asks about the pattern of some playing cards, as `flush` does.
bool is_pattern_word(std::string const& key);

}  // namespace cards
