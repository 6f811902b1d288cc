// What is true or false: comparisons, `in`, `and` and `or`.
#include <tabletop/plain.hpp>

#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A roll that compares with these numbers as the value does. That saves a pass over a large roll that comes again.
Value narrowed(Expr const& operand, Env const& env, Value const& value, std::vector<Int> numbers) {
  constexpr std::size_t many_outcomes = 50;
  bool const may_come_again = operand.reusable || operand.kind == NodeKind::Global || operand.kind == NodeKind::Call ||
                              operand.kind == NodeKind::Local;
  if (!may_come_again || value.type() != nullptr || value.size() < many_outcomes * numbers.size() ||
      PlainMethods::only()) {
    return value;
  }
  return env.calls.memo.running_totals(value.total()).around(std::move(numbers));
}

}  // namespace

DieRoll comparable(Value const& value, Int highest) {
  bool const can_cap = value.endless() != nullptr && value.endless()->only_rises();
  return can_cap ? value.endless()->capped(checked_add(highest, 1), *cutoff) : value.outcomes();
}

Value negation(Expr const& expr, Env const& env, Demand /*demand*/) {
  return plus(times(condition(expr.args[0], env), -1), 1);
}

Value logic(Expr const& expr, Env const& env, Demand /*demand*/) {
  bool const all = expr.ops[0] == Op::And;
  Int const decided = all ? 0 : 1;
  Value result = condition(expr.args[0], env);
  for (std::size_t i = 1; i < expr.args.size() && result != decided; ++i) {
    result = extreme_of({result, condition(expr.args[i], env)}, all ? Op::Min : Op::Max);
  }
  return result;
}

Value comparison(Expr const& expr, Env const& env, Demand /*demand*/) {
  if (expr.ops.size() > 1) return comparison_of(expr, evaluate_each(expr.args, env), env);
  Value const left = evaluate(expr.args[0], env);
  Value const right = evaluate(expr.args[1], env);
  if (left.fixed() == nullptr || right.fixed() == nullptr) return comparison_of(expr, {left, right}, env);
  return apply(*left.fixed(), expr.ops[0].kind, *right.fixed());
}

Value comparison_of(Expr const& expr, Values operands, Env const& env) {
  bool holds = true;
  bool random = false;
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    Value const& left = operands[i];
    Value const& right = operands[i + 1];
    Relation const relation = relation_of(expr.ops[i].kind);
    require_alike(left.type(), right.type());
    if (left.type() != nullptr && relation != Relation::Equal && relation != Relation::Unequal) {
      refuse_as_number(*left.type());
    }
    random = random || left.certain() == nullptr || right.certain() == nullptr;
    holds = !random && holds && where(relation, *right.certain())(*left.certain());
  }
  if (!random) return holds ? 1 : 0;

  std::vector<Int> numbers;
  for (Value const& operand : operands) {
    if (operand.fixed() != nullptr) numbers.push_back(*operand.fixed());
  }
  if (numbers.size() + 1 == operands.size()) {
    auto const at = static_cast<std::size_t>(std::ranges::find(operands, nullptr, &Value::fixed) - operands.begin());
    operands[at] = narrowed(expr.args[at], env, operands[at], std::move(numbers));
  }

  // Beside ordinary rolls, all that matters of an endless one's high outcomes is that they are above those.
  Int highest = std::numeric_limits<Int>::min();
  bool const has_several = std::ranges::count_if(operands, &Value::endless) > 1;
  for (Value& operand : operands) {
    if (has_several) operand = operand.cut();
    if (operand.endless() == nullptr) highest = std::max(highest, operand.outcomes().max());
  }
  auto const capped = [&](Value const& operand) { return comparable(operand, highest); };
  return compare(operands | views::transform(capped) | to_vector,
                 expr.ops | views::transform([](OpToken op) { return relation_of(op.kind); }) | to_vector);
}

Value membership(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value const value = evaluate(expr.args[0], env);
  auto const [ranges, type] = listed_values(expr.args[1].args, env, "a member of a set");
  require_alike(value.type(), type);
  NumberSet const set = NumberSet::of(ranges);
  if (value.certain() != nullptr) return Int{set(*value.certain())};
  std::vector<Int> ends;
  for (auto const& [low, high] : ranges) ends.insert(ends.end(), {low, high});
  DieRoll const roll = comparable(narrowed(expr.args[0], env, value, ends), std::ranges::max(ends));
  return roll.transform([&](Int outcome) { return Int{set(outcome)}; });
}

Value containment(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value const face = evaluate(expr.args[0], env);
  Value const dice = joinable_dice(expr.args[1], env).cut();
  require_alike(dice.type(), face.type());
  return face.outcomes().and_then(
      [&](Int sought) { return min_dice(count(*dice.pool(), exactly(sought)), DieRoll{1}); });
}

}  // namespace dice
