// Operators and functions that work on totals.
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// `a op b`, for each pair of outcomes.
Value combined_by(Value const& a, Op op, Value const& b) {
  if (a.fixed() != nullptr && b.fixed() != nullptr) return apply(*a.fixed(), op, *b.fixed());
  if (op == Op::Min) return min_dice(a.total(), b.total());
  if (op == Op::Max) return max_dice(a.total(), b.total());
  return combine([op](Int x, Int y) { return apply(x, op, y); }, a.total(), b.total());
}

Value negated(Value const& value) { return value.type() != nullptr ? repeat(DieRoll{-1}, value) : times(value, -1); }

Value quotient(Value const& a, Op division, Value const& b) {
  if (a.endless() == nullptr || b.fixed() == nullptr || *b.fixed() <= 0) return combined_by(a, division, b);
  return divided(*a.endless() + DieRoll{division == Op::Ceil ? *b.fixed() - 1 : 0}, *b.fixed());
}

/// `division` is what a `/` stands for.
Value product(Expr const& expr, Env const& env, Demand demand, Op division) {
  // Where only figures are demanded, there are two operands. A count needs its distribution, and what is only
  // multiplied does not.
  bool const repeats = expr.args[1].traits.random;
  Demand const passed_on = for_terms(demand);
  Value result = evaluate(expr.args[0], env, repeats ? Demand::Total : passed_on);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    Value const right = evaluate(expr.args[i], env, passed_on);
    OpToken const& op = expr.ops[i - 1];
    result = op.place.blame([&] {
      if (op == Op::Multiply && right.fixed() != nullptr) return times(result, *right.fixed());
      if (op == Op::Multiply) return repeat(result.total(), right);
      return op == Op::Remainder ? combined_by(result, Op::Remainder, right) : quotient(result, division, right);
    });
  }
  return result;
}

}  // namespace

Value extreme_of(Values values, Op which) {
  std::ranges::stable_partition(values, std::not_fn(&Value::endless));  // an ordinary roll caps the endless ones
  Value result = which == Op::Max ? std::numeric_limits<Int>::min() : std::numeric_limits<Int>::max();
  for (Value const& value : values) {
    if (value.endless() == nullptr) {
      result = combined_by(result, which, value);
    } else if (&value == values.data()) {
      result = value;
    } else {
      result = which == Op::Max ? max_dice(result.amount(), value.amount()) : min_dice(result.amount(), value.amount());
    }
  }
  return result;
}

void Terms::add(Value const& term, bool subtracted) {
  if (repeats_ == 0 && term.fixed() != nullptr && (!sum_ || sum_->fixed() != nullptr)) {
    sum_ = apply(sum_ ? *sum_->fixed() : 0, subtracted ? Op::Subtract : Op::Add, *term.fixed());
    return;
  }
  bool const is_random = term.certain() == nullptr;
  if (repeats_ > 0 && (!is_random || subtracted != subtracted_ || term != term_)) finish();
  term_ = term;
  subtracted_ = subtracted;
  ++repeats_;
}

Value Terms::finish() {
  if (repeats_ == 0) return sum_.value_or(0);
  Value const term = repeats_ > 1 ? repeat(DieRoll{repeats_}, term_) : term_;
  repeats_ = 0;
  if (!sum_) {
    sum_ = term;
  } else if (subtracted_ && sum_->fixed() != nullptr && term.fixed() != nullptr) {
    sum_ = checked_subtract(*sum_->fixed(), *term.fixed());
  } else {
    sum_ = plus(*sum_, subtracted_ ? negated(term) : term);
  }
  return *sum_;
}

Value prefix_operation(Expr const& expr, Env const& env, Demand demand) {
  Value const operand = evaluate(expr.args[0], env, for_terms(demand));
  if (operand.type() != nullptr) operand.type()->require_arithmetic();
  return expr.ops[0] == Op::Subtract ? negated(operand) : operand;
}

Value sum_of_terms(Expr const& expr, Env const& env, Demand demand) {
  Terms terms;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    terms.add(evaluate(expr.args[i], env, for_terms(demand)), i > 0 && expr.ops[i - 1] == Op::Subtract);
  }
  return terms.finish();
}

Value product_of_factors(Expr const& expr, Env const& env, Demand demand) {
  return product(expr, env, demand, Op::Divide);
}

Value rounded(Expr const& expr, Env const& env, Demand /*demand*/) {
  Expr const& division = expr.args[0];
  if (division.kind != NodeKind::Product || division.ops.back() != Op::Divide) {
    division.place.fail(
        fmt::format("{0} takes only a division, as in {0}(d6 / 2); move the rest outside it", expr.name));
  }
  if (expr.is(Op::Ceil) && std::ranges::count(division.ops, Op::Divide, &OpToken::kind) > 1) {
    division.place.fail("ceil rounds one division; say which way each other one goes, as in ceil(floor(a / b) / c)");
  }
  return product(division, env, Demand::Total, *expr.builtin->op);
}

Value absolute(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value value = evaluate(expr.args[0], env);
  if (value.endless() != nullptr && value.endless()->only_rises() && value.endless()->min() >= 0) return value;
  return value.total().transform([](Int n) { return n < 0 ? checked_subtract(0, n) : n; });
}

Value substituted(Expr const& expr, Env const& env, Demand /*demand*/) {
  DieRoll const replaced = total(expr.args[0], env);
  DieRoll const replacement = total(expr.args[1], env);
  DieRoll const roll = total(expr.args[2], env);
  return replaced.and_then([&](Int outcome) { return reroll(roll, exactly(outcome), replacement); });
}

Value sum_of(Expr const& expr, Env const& env, Demand demand) { return evaluate(expr.args[0], env, for_terms(demand)); }

Value extreme(Expr const& expr, Env const& env, Demand /*demand*/) {
  return extreme_of(evaluate_each(expr.args, env), *expr.builtin->op);
}

Value multiplied(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value result = 1;
  for (Value const& value : evaluate_each(expr.args, env)) {
    if (value.fixed() != nullptr || result.fixed() != nullptr) {
      result = value.fixed() != nullptr ? times(result, *value.fixed()) : times(value, *result.fixed());
    } else {
      result = mult_dice(result.total(), value.total());
    }
  }
  return result;
}

}  // namespace dice
