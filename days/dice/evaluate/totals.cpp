// Operators and functions that work on totals.
#include "evaluator.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Fixed numbers are the usual case inside a rule, and need no distribution.
template <class OnNumbers, class OnRolls>
Value lift(Value const& a, Value const& b, OnNumbers on_numbers, OnRolls on_rolls) {
  if (a.fixed() != nullptr && b.fixed() != nullptr) return Int{on_numbers(*a.fixed(), *b.fixed())};
  return on_rolls(a.total(), b.total());
}

template <class OnNumbers>
Value lift(Value const& a, Value const& b, OnNumbers on_numbers) {
  return lift(a, b, on_numbers, [&](DieRoll const& x, DieRoll const& y) { return combine(on_numbers, x, y); });
}

}  // namespace

Value lowest_of(Values const& values) {
  std::optional<Value> lowest;
  for (Value const& value : values) {
    if (value.endless() == nullptr) {
      lowest = lift(lowest.value_or(std::numeric_limits<Int>::max()), value, std::ranges::min, min_dice);
    }
  }
  for (Value const& value : values) {
    if (value.endless() == nullptr) continue;
    DieRoll const ordinary = lowest.value_or(value).total();  // this fails if they are all endless
    lowest = min_dice(ordinary, value.endless()->capped(ordinary.max()));
  }
  return *lowest;
}

Value highest_of(Values const& values) {
  Value highest = std::numeric_limits<Int>::min();
  for (Value const& value : values) highest = lift(highest, value, std::ranges::max, max_dice);
  return highest;
}

void Evaluator::Terms::add(Value const& term, bool subtracted) {
  if (repeats_ == 0 && term.fixed() != nullptr && (!sum_ || sum_->fixed() != nullptr)) {
    sum_ = (subtracted ? checked_subtract : checked_add)(sum_ ? *sum_->fixed() : 0, *term.fixed());
    return;
  }
  bool const is_random = term.certain() == nullptr && term.steps() == nullptr;
  if (repeats_ > 0 && (!is_random || subtracted != subtracted_ || term != term_)) finish();
  term_ = term;
  subtracted_ = subtracted;
  ++repeats_;
}

Value Evaluator::Terms::finish() {
  if (repeats_ == 0) return sum_.value_or(0);
  Value const term = repeats_ > 1 ? repeat(DieRoll{repeats_}, term_) : term_;
  repeats_ = 0;
  if (!sum_) {
    sum_ = term;
  } else if (subtracted_) {
    sum_ = minus(term.shape() != nullptr ? evaluator_->finish(*sum_, Want::Total, place_) : *sum_, term);
  } else {
    sum_ = evaluator_->add_results(*sum_, term, place_);
  }
  return *sum_;
}

Value Evaluator::prefix(Expr const& expr) {
  std::string_view const symbol = expr.ops[0].symbol;
  if (symbol == "not") return minus(1, condition(expr.args[0]));
  Value const operand = evaluate(expr.args[0]);
  if (operand.shape() != nullptr) return repeat(DieRoll{symbol == "-" ? -1 : 1}, operand);
  return symbol == "-" ? minus(0, operand) : operand;
}

/// Most sums in a rule are of numbers and of names that have been rolled.
std::optional<Int> Evaluator::sum_at_hand(Expr const& expr) const {
  Int sum = 0;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Expr const& arg = expr.args[i];
    Int const* term = arg.form == Form::Number ? &arg.number : nullptr;
    if (arg.form == Form::Local) term = locals_[static_cast<std::size_t>(arg.slot)].value.fixed();
    if (term == nullptr) return std::nullopt;
    sum = (i > 0 && expr.ops[i - 1].symbol == "-" ? checked_subtract : checked_add)(sum, *term);
  }
  return sum;
}

Value Evaluator::sum(Expr const& expr) {
  if (auto const known = sum_at_hand(expr)) return *known;
  Terms terms{*this, expr.place};
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    terms.add(evaluate(expr.args[i]), i > 0 && expr.ops[i - 1].symbol == "-");
  }
  return terms.finish();
}

Value Evaluator::product(Expr const& expr, bool round_up) {
  Value result = evaluate(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    Value const right = evaluate(expr.args[i]);
    Operator const& op = expr.ops[i - 1];
    bool const is_ordinary = right.shape() == nullptr && right.endless() == nullptr;
    result = op.place.blame([&] {
      if (op.symbol == "*" && !is_ordinary) return repeat(result.total(), right);
      if (op.symbol == "*") return lift(result, right, checked_multiply, std::multiplies{});
      if (op.symbol == "%") return lift(result, right, floor_modulo);
      return round_up ? lift(result, right, ceil_divide) : lift(result, right, floor_divide);
    });
  }
  return result;
}

Value Evaluator::function_of_totals(Expr const& expr) {
  auto const& args = expr.args;
  if (expr.is(Builtin::Floor) || expr.is(Builtin::Ceil)) {
    Expr const& division = args[0];
    if (division.form != Form::Product || division.ops.back().symbol != "/") {
      division.place.fail(
          fmt::format("{0} takes only a division, as in {0}(d6 / 2); move the rest outside it", expr.name));
    }
    if (expr.is(Builtin::Ceil) && std::ranges::count(division.ops, "/", &Operator::symbol) > 1) {
      division.place.fail("ceil rounds one division; say which way each other one goes, as in ceil(floor(a / b) / c)");
    }
    return product(division, expr.is(Builtin::Ceil));
  }
  if (expr.is(Builtin::Abs)) return total(args[0]).transform([](Int n) { return n < 0 ? checked_subtract(0, n) : n; });
  if (expr.is(Builtin::Subst)) {
    DieRoll const replaced = total(args[0]);
    DieRoll const replacement = total(args[1]);
    DieRoll const roll = total(args[2]);
    return replaced.and_then([&](Int outcome) { return reroll(roll, exactly(outcome), replacement); });
  }

  if (expr.is(Builtin::Sum)) return evaluate(args[0]);

  Values const values = each(args);
  if (!expr.is(Builtin::Product)) return expr.is(Builtin::Min) ? lowest_of(values) : highest_of(values);
  Value result = 1;
  for (Value const& value : values) result = lift(result, value, checked_multiply);
  return result;
}

}  // namespace dice
