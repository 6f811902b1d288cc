// Building a Formula, with as few cells and actions as will do. formula.hpp says what those are.
#pragma once

#include <variant>

#include "formula.hpp"

namespace cards {

/// Points for cards, plus a constant. Sums and multiples of these are more of the same, and so need only one cell.
struct Linear {
  explicit Linear(Int number = 0) : constant{number} {}

  void add(Linear const& other, Int factor);

  std::map<std::pair<Holding, std::size_t>, Int> points;  // by kind
  std::map<Holding, Int> for_any_card;
  Int constant;
};

/// A part of an expression: a sum of points, a pattern, or the place of its cell. The first two get their cell late,
/// once it is known how finely they are looked at: `land >= 3` need not count past 3.
using Operand = std::variant<Linear, Quantity const*, std::size_t>;

std::optional<Int> constant_in(Operand const& operand);

/// Each operand is used up by the call that takes it.
class FormulaBuilder {
 public:
  /// `needs` says what is the same for all patterns: the ace and the ranks.
  FormulaBuilder(Formula& formula, Needs needs) : formula_{&formula}, needs_{needs} {}

  /// `a op b`, for any operator of a Quantity's chain.
  Operand apply(Operand a, tabletop::OpToken op, Operand b);

  Operand choose(Operand const& condition, Operand const& then, Operand const& otherwise);

  /// An error for any hand whose answer needs this operand.
  Operand failure(Place place, std::string_view cause);

  Operand late_size(Holding const& holding);

  /// The greatest first, with the cap as for `cell_for`.
  std::vector<Operand> sorted(std::vector<Operand> operands, Int cap);

  /// Values from `cap` up need not be told apart.
  std::size_t cell_for(Operand const& operand, Int cap = std::numeric_limits<Int>::max());

 private:
  Operand compare(Operand a, Op symbol, Operand b);
  Operand act(Formula::Action action, Operand const& a, Operand const& b, Int cap);
  std::size_t add(Formula::Action action);
  std::size_t add(Formula::Score score);
  std::size_t read(Quantity const& pattern, Int cap);
  std::size_t watch_of(Holding const& holding);
  std::size_t place_of(Holding const& holding);
  Int fault(Place place, std::string_view cause);

  Formula* formula_;
  Needs needs_;
};

}  // namespace cards
