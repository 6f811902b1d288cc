#include "possible_values.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

class Possible {
 public:
  Possible(Script const& script, Situation const& situation)
      : situation_{&situation}, from_ranges_{situation.along_deck}, has_gains_{script.has_gains()} {
    if (Step const* const ranged = script.steps->ranged()) from_ranges_ += ranged->size->most - ranged->size->fewest;
  }

  /// Inside `highest` and `lowest`, one card stands for every holding.
  [[nodiscard]] Interval of(Quantity const& quantity, bool of_one_card) const {
    using enum Quantity::Kind;
    cost::descend();
    Int const size = of_one_card ? 1 : checked_add(quantity.holding.most, from_ranges_);
    switch (quantity.kind) {
      case Number: return {quantity.number, quantity.number};
      case Swept: return {situation_->swept, situation_->swept};
      case Mulligans: return {0, most_mulligans};
      case Count: return {0, std::min(size, most_copies(quantity))};
      case Size: return {0, size};
      case Pattern: return of_pattern(quantity, size);
      case Chain: return of_chain(quantity, of_one_card);
      case If: return of_branches(quantity, of_one_card);
      case Highest:
      case Lowest:
        return applied({0, std::clamp<Int>(of(quantity.args.back(), of_one_card).high, 0, size)}, Op::Multiply,
                       of(quantity.args.front(), true));
      default: return {0, 1};
    }
  }

 private:
  /// A card can lie in several piles, once the discards have been shuffled back.
  [[nodiscard]] Int most_copies(Quantity const& count) const {
    if (has_gains_) return Interval{}.high;
    cost::scan(count.cards.size());
    Int copies = 0;
    for (std::size_t const kind : count.cards) copies += situation_->copies(situation_->deck->kinds()[kind]);
    return checked_multiply(copies, std::ssize(count.holding.areas));
  }

  static Interval of_pattern(Quantity const& quantity, Int size) {
    constexpr Int most_for_cribbage = 100;  // 29 with one deck, but a shoe allows five equal cards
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
      all = all ? hull(*all, branch) : branch;
    }
    return all.value_or(Interval{0, 0});
  }

  Situation const* situation_;
  Int from_ranges_;  // cards that a range may leave in the deck, beyond those that a holding reckons with
  bool has_gains_;
};

}  // namespace

Interval possible_values(Quantity const& quantity, Script const& script, Situation const& situation) {
  return Possible{script, situation}.of(quantity, false);
}

}  // namespace cards
