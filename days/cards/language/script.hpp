// A line of steps with all its names looked up: what each expression means, and which cards it judges.
#pragma once

#include "lets.hpp"
#include "steps.hpp"

namespace cards {

/// Suit2 to Suit4 are the lengths of the suits after the longest.
enum class Pattern : std::uint8_t { LargestSet, LongestRun, LongestSuit, Straight, Flush, Poker, Suit2, Suit3, Suit4 };

/// Cards that are judged together: the hand just before a step, or the pile that a step draws. The question comes just
/// before the step after the last.
struct Holding {
  std::size_t step = 0;
  bool is_pile = false;
  Int fewest = 0, most = 0;  // bounds on its size

  auto operator<=>(Holding const&) const = default;
};

struct Quantity {
  enum class Form : std::uint8_t {
    Number,
    Mulligans,
    Swept,  // the present count of the step that has a range
    Count,  // of the kinds, in the holding
    Size,
    Pattern,
    Chain,    // the operators applied from left to right. They include comparisons, `min`, `max` and `floor`
    If,       // with arguments as in Expr
    Highest,  // a card's value, and how many cards count
    Lowest,
    Shape,     // the arguments, longest first
    HasShape,  // a shape, and then a number for each of its places
    Mean,
    Figure,  // a Chain of means and written numbers, in which nothing is rounded
  };

  Quantity(Form what, Place where, Holding of = {}) : form{what}, place{where}, holding{of} {}

  [[nodiscard]] bool is(Pattern wanted) const { return form == Form::Pattern && pattern == wanted; }

  [[nodiscard]] bool is_figure() const { return form == Form::Mean || form == Form::Figure; }

  Form form;
  bool is_condition = false;
  Pattern pattern{};
  Place place;
  Holding holding;
  Int number = 0;
  std::vector<std::size_t> kinds;
  std::vector<Quantity> args;
  std::vector<tabletop::Operator> ops;
};

/// Whether the test holds for the quantity or for any part of it.
bool any_part(Quantity const& quantity, std::function<bool(Quantity const&)> const& test);

struct Script {
  enum class Shows : std::uint8_t { Chance, Numbers, Mean, Poker, Shape, Result };

  /// The meaning of one step.
  struct Move {
    Step const* step;
    std::vector<Quantity> needs;                  // its count or its condition, or else the count of each item
    std::vector<std::vector<std::size_t>> items;  // the kinds of each
  };

  void for_each_part(std::function<void(Quantity const&)> const& visit) const;
  [[nodiscard]] bool has(Quantity::Form form) const;

  std::vector<Move> moves;
  Shows shows = Shows::Numbers;
  std::vector<Quantity> asked;     // with no question, whether the hand is a straight, and whether a flush
  std::optional<Quantity> figure;  // what is made of the means of those
  std::optional<Quantity> given;
  Place given_at;
  std::vector<Expr const*> texts;      // every expression that the line uses, with those of its lets
  std::vector<Expr const*> questions;  // those after the colon
};

/// The script points into the steps and the lets.
Script script_of(Steps const& steps, Table const& table, Lets const& lets);

/// The cause of the error for a step that takes more cards than the deck has.
std::string too_many(Verb verb, Int count, Int left);

/// The words that ask about playing cards.
std::vector<std::string> pattern_words();

}  // namespace cards
