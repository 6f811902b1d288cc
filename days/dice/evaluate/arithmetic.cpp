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

Value lower(Value const& a, Value const& b) { return lift(a, b, std::ranges::min, min_dice); }
Value higher(Value const& a, Value const& b) { return lift(a, b, std::ranges::max, max_dice); }
Value minus(Value const& a, Value const& b) { return lift(a, b, checked_subtract, std::minus{}); }

}  // namespace

Value Evaluator::prefix(Expr const& expr) {
  std::string_view const symbol = expr.ops[0].symbol;
  if (symbol == "not") return minus(1, condition(expr.args[0]));
  Value const operand = evaluate(expr.args[0]);
  return symbol == "-" ? minus(0, operand) : operand;
}

Value Evaluator::sum(Expr const& expr) {
  // Equal rolls in a row, as in d6 + d6 + d6, are summed together, which is far quicker for a long row.
  Value result = 0;
  Value term = evaluate(expr.args[0]);
  std::string_view symbol = "+";
  Int repeats = 1;
  auto const add_term = [&] {
    if (repeats > 1) term = repeats * term.total();
    if (symbol == "-") return minus(result, term);
    return result == 0 ? term : lift(result, term, checked_add, std::plus{});
  };
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    Value const next = evaluate(expr.args[i]);
    if (next.fixed() == nullptr && expr.ops[i - 1].symbol == symbol && next == term) {
      ++repeats;
      continue;
    }
    result = add_term();
    term = next;
    symbol = expr.ops[i - 1].symbol;
    repeats = 1;
  }
  return add_term();
}

Value Evaluator::product(Expr const& expr, bool round_up) {
  Value result = evaluate(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    Value const right = evaluate(expr.args[i]);
    Operator const& op = expr.ops[i - 1];
    if (op.symbol == "*" && right.fixed() == nullptr && can_show(result.total(), !between(-1, 1))) {
      context_->note(result.fixed() == nullptr ? notes::random_times : notes::times);
    }
    result = op.place.blame([&] {
      if (op.symbol == "*") return lift(result, right, checked_multiply, roll_n);
      if (op.symbol == "%") return lift(result, right, floor_modulo);
      return round_up ? lift(result, right, ceil_divide) : lift(result, right, floor_divide);
    });
  }
  return result;
}

Value Evaluator::logic(Expr const& expr) {
  bool const all = expr.ops[0].symbol == "and";
  Value result = condition(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size() && result != (all ? 0 : 1); ++i) {
    result = (all ? lower : higher)(result, condition(expr.args[i]));
  }
  return result;
}

Value Evaluator::compare(Expr const& expr) {
  Values operands;
  operands.reserve(expr.args.size());
  for (auto const& arg : expr.args) operands.push_back(evaluate(arg));

  bool holds = true;
  bool random = false;
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    note_bare_pool(expr.args[i], operands[i + 1]);
    note_bare_pool(expr.args[i + 1], operands[i]);
    random = random || operands[i].fixed() == nullptr || operands[i + 1].fixed() == nullptr;
    holds = !random && holds && where(relation_of(expr.ops[i].symbol), *operands[i + 1].fixed())(*operands[i].fixed());
  }
  if (!random) return holds ? 1 : 0;

  std::vector<DieRoll> rolls;
  std::vector<Relation> relations;
  rolls.reserve(operands.size());
  relations.reserve(expr.ops.size());
  for (auto const& operand : operands) rolls.push_back(operand.total());
  for (auto const& op : expr.ops) relations.push_back(relation_of(op.symbol));
  return tabletop::compare(rolls, relations);
}

Value Evaluator::membership(Expr const& expr) {
  Value const value = evaluate(expr.args[0]);
  NumberSet const set = set_of(expr.args[1]);
  if (value.fixed() != nullptr) return Int{set(*value.fixed())};
  return value.total().transform([&](Int outcome) { return Int{set(outcome)}; });
}

void Evaluator::note_bare_pool(Expr const& operand, Value const& target) {
  Expr const* const written = operand.plain_dice();
  if (written == nullptr || operand.bracketed || operand.counts_successes() || target.fixed() == nullptr) return;
  DieRoll const die = total(written->args[1]);
  if (!between(die.min(), die.max())(*target.fixed()) || total(written->args[0]).max() < 2) return;
  if (written != &operand && evaluate(operand, Want::Dice).pool()->most_dice() < 2) return;
  context_->note(notes::bare_pool);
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

  Value result = evaluate(args[0]);
  for (auto const& arg : std::span{args}.subspan(1)) {
    Value const next = evaluate(arg);
    result = expr.is(Builtin::Product) ? lift(result, next, checked_multiply)
                                       : (expr.is(Builtin::Min) ? lower : higher)(result, next);
  }
  return result;
}

}  // namespace dice
