// From quantities to a formula.
#include "formula.hpp"

#include "faces.hpp"
#include "formula_builder.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

/// One card is a set, a run, a straight and a flush, of one suit only.
Int of_one_card(Pattern pattern) {
  return Int{pattern != Pattern::Suit2 && pattern != Pattern::Suit3 && pattern != Pattern::Suit4};
}

/// A part that is known before any card is drawn becomes a constant, and a branch that is not taken leaves no trace.
class Compiler {
 public:
  Compiler(Situation const& situation, Sizes sizes, Formula& formula)
      : situation_{&situation},
        sizes_{sizes},
        formula_{&formula},
        builder_{
            formula,
            {.ace = situation.ace, .ranks = situation.deck->ranks(), .in_deck = ranking_of(*situation.deck).in_deck}} {}

  void show(Quantity const& quantity) {
    auto const results = quantity.kind == Quantity::Kind::Shape ? places(quantity) : std::vector{operand(quantity)};
    for (Operand const& result : results) formula_->results.push_back(builder_.cell_for(result));
  }

 private:
  Operand operand(Quantity const& quantity) {
    using enum Quantity::Kind;
    cost::descend();
    cost::allocate();
    switch (quantity.kind) {
      case Mulligans: return Linear{situation_->mulligans};
      case Swept: return Linear{situation_->swept};
      case Count: return count(quantity.holding, quantity.cards);
      case Size: return size(quantity.holding);
      case Pattern: return pattern(quantity);
      case Fault: return builder_.failure(quantity.place, quantity.cause);
      case Chain: return chain(quantity);
      case If: return conditional(quantity.args);
      case Highest: return extremes(quantity, 1);
      case Lowest: return extremes(quantity, -1);
      case HasShape: return has_shape(quantity);
      default: return Linear{quantity.number};
    }
  }

  Operand pattern(Quantity const& quantity) {
    if (only_card_) return Linear{of_one_card(quantity.pattern)};
    return &quantity;
  }

  [[nodiscard]] Linear count(Holding const& holding, std::vector<std::size_t> const& kinds) const {
    cost::allocate(kinds.size());
    if (only_card_) return Linear{std::ranges::count(kinds, *only_card_)};
    Linear linear;
    for (auto const kind : kinds) linear.points[{holding, kind}] = 1;
    return linear;
  }

  Operand size(Holding const& holding) {
    if (only_card_) return Linear{1};
    if (sizes_ == Sizes::Late) return builder_.late_size(holding);
    Linear linear;
    linear.for_any_card[holding] = 1;
    return linear;
  }

  Operand chain(Quantity const& quantity) {
    Operand result = operand(quantity.args.front());
    for (std::size_t i = 0; i < quantity.ops.size(); ++i) {
      OpToken const op = quantity.ops[i];
      auto const known = constant_in(result);
      if (known && (op == Op::And || op == Op::Or)) {
        if ((*known != 0) == (op == Op::And)) result = operand(quantity.args[i + 1]);
      } else {
        result = builder_.apply(std::move(result), op, operand(quantity.args[i + 1]));
      }
    }
    return result;
  }

  Operand conditional(std::vector<Quantity> const& args) {
    std::vector<std::pair<Operand, Operand>> open;  // the conditions that depend on cards, each with its value
    std::size_t last = args.size() - 1;
    for (std::size_t i = 0; i + 1 < last; i += 2) {
      Operand test = operand(args[i]);
      auto const known = constant_in(test);
      if (!known) open.emplace_back(std::move(test), operand(args[i + 1]));
      if (known.value_or(0) != 0) last = i + 1;
    }
    Operand result = operand(args[last]);
    for (; !open.empty(); open.pop_back()) result = builder_.choose(open.back().first, open.back().second, result);
    return result;
  }

  std::vector<Operand> places(Quantity const& shape, Int cap = std::numeric_limits<Int>::max()) {
    auto const count_of = [&](Quantity const& part) { return operand(part); };
    return builder_.sorted(shape.args | views::transform(count_of) | to_vector, cap);
  }

  Operand has_shape(Quantity const& test) {
    Operand all = Linear{1};
    std::size_t i = 0;
    Int const too_long = checked_add(test.args[1].number, 1);
    for (Operand& place : places(test.args.front(), too_long)) {
      Operand same = builder_.apply(std::move(place), {Op::Equal, test.place}, Linear{test.args[++i].number});
      all = builder_.apply(std::move(all), {Op::And, test.place}, std::move(same));
    }
    return all;
  }

  /// The kinds in play, by what the quantity is for a hand of just that card, times the sign.
  std::map<Int, std::vector<std::size_t>, std::greater<>> kinds_by_value(Quantity const& extremes, Int sign) {
    Quantity const& value = extremes.args.front();
    std::map<Int, std::vector<std::size_t>, std::greater<>> kinds;
    auto const& all = situation_->deck->kinds();
    auto const outer = only_card_;
    for (std::size_t kind = outer.value_or(0); kind < (outer ? *outer + 1 : all.size()); ++kind) {
      if (situation_->copies(all[kind]) == all[kind].seen && !std::ranges::binary_search(extremes.cards, kind)) {
        continue;
      }
      only_card_ = kind;
      auto const known = constant_in(operand(value));
      if (!known) value.place.fail("for some card, a divisor here is zero or a table has no row; guard it with 'if'");
      kinds[checked_multiply(*known, sign)].push_back(kind);
    }
    only_card_ = outer;
    return kinds;
  }

  /// The sum of the highest cards needs only scores. With the values 7, 4 and 1, each card that counts gives 1; each
  /// of at least 4 gives 3 more; and each of 7 gives another 3. The lowest are the highest with their signs changed.
  Operand extremes(Quantity const& quantity, Int sign) {
    auto const apply = [&](Operand a, Op symbol, Operand b) {
      return builder_.apply(std::move(a), {symbol, quantity.place}, std::move(b));
    };
    auto const kinds = kinds_by_value(quantity, sign);
    Operand sum = Linear{};
    Linear so_high;
    for (auto level = kinds.begin(); level != kinds.end(); ++level) {
      bool const is_last = std::next(level) == kinds.end();
      so_high.add(count(quantity.holding, level->second), 1);
      Int const rise = checked_subtract(level->first, is_last ? 0 : std::next(level)->first);
      if (rise == 0) continue;
      cost::allocate(so_high.points.size());
      Operand counted = apply(is_last ? size(quantity.holding) : Operand{so_high}, Op::Min,
                              apply(operand(quantity.args.back()), Op::Max, Linear{}));
      sum =
          apply(std::move(sum), Op::Add, apply(std::move(counted), Op::Multiply, Linear{checked_multiply(rise, sign)}));
    }
    return sum;
  }

  Situation const* situation_;
  Sizes sizes_;
  Formula* formula_;
  FormulaBuilder builder_;
  std::optional<std::size_t> only_card_;  // while one card is being valued as if it were the whole hand
};

}  // namespace

Formula compile(std::span<Quantity const> quantities, Situation const& situation, std::span<Quantity const> conditions,
                Sizes sizes) {
  Formula formula;
  Compiler compiler{situation, sizes, formula};
  for (Quantity const& quantity : quantities) compiler.show(quantity);
  for (Quantity const& condition : conditions) compiler.show(condition);
  formula.conditions = conditions.size();
  return formula;
}

}  // namespace cards
