// A question, made ready for counting: a list of cells, each worked out from the hand or from cells before it.
#pragma once

#include "cards/language/syntax.hpp"
#include "patterns.hpp"

namespace cards {

/// Suit2 to Suit4 are the lengths of the suits after the longest.
enum class Pattern : std::uint8_t { LargestSet, LongestRun, LongestSuit, Straight, Flush, Poker, Suit2, Suit3, Suit4 };

struct Cell {
  enum class Op : std::uint8_t { Tally, Pattern, Test, Compare, Add, Subtract, Multiply, And, Or };

  explicit Cell(Op what, std::vector<std::size_t> from = {}) : op{what}, inputs{std::move(from)} {}

  Op op;
  std::vector<std::size_t> inputs;  // no cell is an input twice

  // A tally is `start` plus so many points for each card, by its kind, and stops rising at `cap`.
  std::map<std::size_t, Int> points;
  Int start = 0;
  Int cap = std::numeric_limits<Int>::max();

  Pattern pattern{};
  tabletop::Condition test;
  tabletop::Relation relation{};
};

struct Formula {
  enum class Shows : std::uint8_t { Chance, Numbers, Poker, Shape, Result };

  std::vector<Cell> cells;
  std::vector<std::size_t> results;  // the condition after `given` comes last
  Shows shows = Shows::Numbers;
  bool conditional = false;
  Needs needs;
  std::set<Pattern> patterns;
  tabletop::cost::Memory memory;
};

/// With no question, it is the assignment's table of straights and flushes.
Formula compile(std::optional<Question> const& question, Place place, Table const& table, Ace ace, Int smallest_hand);

/// The words that ask about playing cards.
std::vector<std::string> pattern_words();

}  // namespace cards
