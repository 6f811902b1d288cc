#include "monotone.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// What one more card can do to a quantity.
struct Trend {
  bool can_rise = false;
  bool can_fall = false;

  [[nodiscard]] bool is_steady() const { return !can_rise && !can_fall; }
  [[nodiscard]] Trend reversed() const { return {.can_rise = can_fall, .can_fall = can_rise}; }
  [[nodiscard]] Trend with(Trend other) const {
    return {.can_rise = can_rise || other.can_rise, .can_fall = can_fall || other.can_fall};
  }
  /// For a result that may move either way when this moves at all.
  [[nodiscard]] Trend blurred() const { return with(reversed()); }
};

bool is_at_least(Quantity const& quantity, Int least) {
  return quantity.kind == Quantity::Kind::Number && quantity.number >= least;
}

Trend trend_of(Quantity const& quantity, std::vector<Area> const& growing);

Trend trend_of_chain(Quantity const& chain, std::vector<Area> const& growing) {
  Quantity const& first = chain.args.front();
  Trend left = trend_of(first, growing);
  bool is_never_negative = first.is_condition || first.kind == Quantity::Kind::Count || is_at_least(first, 0);
  for (std::size_t i = 0; i < chain.ops.size(); ++i) {
    Op const op = chain.ops[i].kind;
    Quantity const& other = chain.args[i + 1];
    Trend const right = trend_of(other, growing);
    bool const is_scaled = op == Op::Multiply && (is_at_least(other, 0) || (is_never_negative && left.is_steady()));
    bool const is_divided = has_divisor(op) && op != Op::Remainder && is_at_least(other, 1);
    bool const is_against_zero = is_never_negative && is_at_least(other, 0) && other.number == 0;
    if (op == Op::Add || op == Op::Min || op == Op::Max || is_logic(op) || is_scaled || is_divided) {
      left = left.with(right);
    } else if (op == Op::Subtract || is_greater(op) || (op == Op::Unequal && is_against_zero)) {
      left = left.with(right.reversed());
    } else if (is_less(op) || (op == Op::Equal && is_against_zero)) {
      left = left.reversed().with(right);
    } else {
      left = left.with(right).blurred();
    }
    is_never_negative = is_comparison(op) || is_logic(op);
  }
  return left;
}

Trend trend_of(Quantity const& quantity, std::vector<Area> const& growing) {
  using enum Quantity::Kind;
  if (quantity.kind == Chain) return trend_of_chain(quantity, growing);
  Trend trend{.can_rise = std::ranges::any_of(growing, [&](Area area) { return quantity.holding.has(area); })};
  if (quantity.kind == Count || quantity.kind == Size) return trend;
  if (quantity.kind == Pattern && !quantity.is_condition && quantity.args.empty()) return trend;
  trend = trend.blurred();
  for (std::size_t i = 0; i < quantity.args.size(); ++i) {
    bool const is_branch = quantity.kind == If && (i % 2 == 1 || i + 1 == quantity.args.size());
    Trend const part = trend_of(quantity.args[i], growing);
    trend = trend.with(is_branch ? part : part.blurred());
  }
  return trend;
}

}  // namespace

bool stays_true(Quantity const& condition, std::vector<Area> const& growing) {
  return !trend_of(condition, growing).can_fall;
}

}  // namespace cards
