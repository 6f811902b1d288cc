#include "possible_values.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

double as_real(Int number) { return static_cast<double>(number); }

Interval spanning(std::initializer_list<double> values) {
  constexpr double largest = 0x1p63;  // any more is an overflow, and so an error
  return {std::max(std::min(values), -largest), std::min(std::max(values), largest)};
}

Interval operator*(Interval a, Interval b) {
  return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}

Interval applied(Interval a, Op symbol, Interval b) {
  if (symbol == Op::Add) return spanning({a.low + b.low, a.high + b.high});
  if (symbol == Op::Subtract) return spanning({a.low - b.high, a.high - b.low});
  if (symbol == Op::Multiply) return a * b;
  if (symbol == Op::Min) return {std::min(a.low, b.low), std::min(a.high, b.high)};
  if (symbol == Op::Max) return {std::max(a.low, b.low), std::max(a.high, b.high)};
  if (symbol == Op::Remainder) return spanning({b.low, 0, b.high});
  if (!has_divisor(symbol)) return {0, 1};
  if (b.low < 1) return a * Interval{-1, 1};
  Interval const quotient = a * Interval{1 / b.high, 1 / b.low};
  return symbol == Op::Ceil ? Interval{quotient.low, quotient.high + 1} : Interval{quotient.low - 1, quotient.high};
}

class Possible {
 public:
  Possible(Script const& script, Situation const& situation)
      : situation_{&situation}, from_ranges_{as_real(situation.along_deck)}, has_gains_{script.has_step(Verb::Gain)} {
    for (Script::ResolvedStep const& move : script.moves) {
      if (move.step->size) from_ranges_ += as_real(move.step->size->most - move.step->size->fewest);
    }
  }

  /// Inside `highest` and `lowest`, one card stands for every holding.
  [[nodiscard]] Interval of(Quantity const& quantity, bool of_one_card) const {
    using enum Quantity::Kind;
    cost::descend();
    double const size = of_one_card ? 1 : as_real(quantity.holding.most) + from_ranges_;
    switch (quantity.kind) {
      case Number: return {as_real(quantity.number), as_real(quantity.number)};
      case Swept: return {as_real(situation_->swept), as_real(situation_->swept)};
      case Mulligans: return {0, as_real(most_mulligans)};
      case Count: return {0, std::min(size, most_copies(quantity))};
      case Size: return {0, size};
      case Pattern: return of_pattern(quantity, size);
      case Chain: return of_chain(quantity, of_one_card);
      case If: return of_branches(quantity, of_one_card);
      case Highest:
      case Lowest:
        return Interval{0, std::clamp(of(quantity.args.back(), of_one_card).high, 0.0, size)} *
               of(quantity.args.front(), true);
      default: return {0, 1};
    }
  }

 private:
  /// A card can lie in several piles, once the discards have been shuffled back.
  [[nodiscard]] double most_copies(Quantity const& count) const {
    if (has_gains_) return HUGE_VAL;
    cost::scan(count.cards.size());
    double copies = 0;
    for (std::size_t const kind : count.cards) copies += as_real(situation_->copies(situation_->deck->kinds()[kind]));
    return copies * static_cast<double>(std::max<std::size_t>(count.holding.piles.size(), 1));
  }

  static Interval of_pattern(Quantity const& quantity, double size) {
    constexpr double most_for_cribbage = 100;  // 29 with one deck, but a shoe allows five equal cards
    if (quantity.is(Pattern::Cribbage)) return {0, most_for_cribbage};
    return {0, quantity.is_condition ? 1 : size};  // poker is only ever compared
  }

  [[nodiscard]] Interval of_chain(Quantity const& chain, bool of_one_card) const {
    if (chain.is_condition) return {0, 1};
    Interval result = of(chain.args.front(), of_one_card);
    for (std::size_t i = 0; i < chain.ops.size(); ++i) {
      result = applied(result, chain.ops[i].kind, of(chain.args[i + 1], of_one_card));
    }
    return result;
  }

  [[nodiscard]] Interval of_branches(Quantity const& choice, bool of_one_card) const {
    std::optional<Interval> all;
    for (std::size_t i = 0; i < choice.args.size(); ++i) {
      bool const is_test = i % 2 == 0 && i + 1 < choice.args.size();
      if (is_test || choice.args[i].kind == Quantity::Kind::Fault) continue;
      Interval const branch = of(choice.args[i], of_one_card);
      all = all ? spanning({all->low, all->high, branch.low, branch.high}) : branch;
    }
    return all.value_or(Interval{0, 0});
  }

  Situation const* situation_;
  double from_ranges_;  // cards that a range may leave in the deck, beyond those that a holding reckons with
  bool has_gains_;
};

}  // namespace

Interval possible_values(Quantity const& quantity, Script const& script, Situation const& situation) {
  return Possible{script, situation}.of(quantity, false);
}

}  // namespace cards
