// Operators and functions that work on totals.
#include "operations.hpp"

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

Value extreme_of(Values values, bool highest) {
  auto const of_two = [highest](auto const& a, auto const& b) { return highest ? max_dice(a, b) : min_dice(a, b); };
  std::ranges::stable_partition(values,
                                std::not_fn(&Value::endless));  // an ordinary roll caps the endless ones after it
  Value result = highest ? std::numeric_limits<Int>::min() : std::numeric_limits<Int>::max();
  for (Value const& value : values) {
    if (value.endless() != nullptr) {
      result = &value == values.data() ? value : of_two(result.amount(), *value.endless());
    } else {
      result = lift(
          result, value, [&](Int a, Int b) { return highest ? std::max(a, b) : std::min(a, b); }, of_two);
    }
  }
  return result;
}

/// Most sums in a rule are of numbers and of names that have been rolled.
std::optional<Int> sum_at_hand(Expr const& expr, Env const& env) {
  Int sum = 0;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Expr const& arg = expr.args[i];
    Int const* term = arg.kind == NodeKind::Number ? &arg.number : nullptr;
    if (arg.kind == NodeKind::Local) {
      Value const& local = env.locals[static_cast<std::size_t>(arg.slot)];
      term = local.risk == 0 ? local.fixed() : nullptr;
    }
    if (term == nullptr) return std::nullopt;
    sum = (i > 0 && expr.ops[i - 1].symbol == "-" ? checked_subtract : checked_add)(sum, *term);
  }
  return sum;
}

Value negated(Value const& value) { return value.type() != nullptr ? repeat(DieRoll{-1}, value) : times(value, -1); }

Value quotient(Value const& a, Value const& b, bool round_up) {
  if (a.endless() == nullptr || b.fixed() == nullptr || *b.fixed() <= 0) {
    return lift(a, b, round_up ? ceil_divide : floor_divide);
  }
  return divided(*a.endless() + DieRoll{round_up ? *b.fixed() - 1 : 0}, *b.fixed());
}

Value product(Expr const& expr, Env const& env, Demand demand, bool round_up) {
  // Under Demand::Moments there are two operands. A count needs its distribution, and what is only multiplied does not.
  bool const repeats = expr.args[1].traits.random;
  Demand const passed_on = demand == Demand::Moments ? demand : Demand::Total;
  Value result = evaluate(expr.args[0], env, repeats ? Demand::Total : passed_on);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    Value const right = evaluate(expr.args[i], env, passed_on);
    Operator const& op = expr.ops[i - 1];
    result = op.place.blame([&] {
      if (op.symbol == "*" && right.fixed() != nullptr) return times(result, *right.fixed());
      if (op.symbol == "*") return repeat(env.calls.finish(result, Demand::Total, op.place).total(), right);
      return op.symbol == "%" ? lift(result, right, floor_modulo) : quotient(result, right, round_up);
    });
  }
  return result;
}

}  // namespace

Value lowest_of(Values const& values) { return extreme_of(values, false); }
Value highest_of(Values const& values) { return extreme_of(values, true); }

void Terms::add(Value const& term, bool subtracted) {
  if (repeats_ == 0 && term.fixed() != nullptr && (!sum_ || sum_->fixed() != nullptr)) {
    sum_ = (subtracted ? checked_subtract : checked_add)(sum_ ? *sum_->fixed() : 0, *term.fixed());
    return;
  }
  bool const is_random = term.certain() == nullptr && term.deferred() == nullptr;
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
    sum_ = calls_->add_results(*sum_, subtracted_ ? negated(term) : term, place_);
  }
  return *sum_;
}

Value prefix_operation(Expr const& expr, Env const& env, Demand demand) {
  Value const operand = evaluate(expr.args[0], env, demand == Demand::Moments ? demand : Demand::Total);
  if (operand.type() != nullptr) operand.type()->require_arithmetic();
  return expr.ops[0].symbol == "-" ? negated(operand) : operand;
}

Value sum_of_terms(Expr const& expr, Env const& env, Demand demand) {
  if (auto const known = sum_at_hand(expr, env)) return *known;
  Terms terms{env.calls, expr.place};
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    terms.add(evaluate(expr.args[i], env, demand == Demand::Moments ? demand : Demand::Total),
              i > 0 && expr.ops[i - 1].symbol == "-");
  }
  return terms.finish();
}

Value product_of_factors(Expr const& expr, Env const& env, Demand demand) { return product(expr, env, demand, false); }

Value rounded(Expr const& expr, Env const& env, Demand /*demand*/) {
  Expr const& division = expr.args[0];
  if (division.kind != NodeKind::Product || division.ops.back().symbol != "/") {
    division.place.fail(
        fmt::format("{0} takes only a division, as in {0}(d6 / 2); move the rest outside it", expr.name));
  }
  if (expr.is("ceil") && std::ranges::count(division.ops, "/", &Operator::symbol) > 1) {
    division.place.fail("ceil rounds one division; say which way each other one goes, as in ceil(floor(a / b) / c)");
  }
  return product(division, env, Demand::Total, expr.is("ceil"));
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

Value sum_of(Expr const& expr, Env const& env, Demand demand) {
  return evaluate(expr.args[0], env, demand == Demand::Moments ? demand : Demand::Total);
}

Value extreme(Expr const& expr, Env const& env, Demand /*demand*/) {
  return extreme_of(evaluate_each(expr.args, env), expr.is("max"));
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
