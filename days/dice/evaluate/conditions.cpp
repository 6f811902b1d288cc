// What is true or false: comparisons, `in`, `and` and `or`.
#include "evaluator.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Beside ordinary rolls, all that matters of an endless one's high outcomes is that they are above those.
std::vector<DieRoll> comparable(Values const& operands) {
  Int highest = std::numeric_limits<Int>::min();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    bool const needs_end = operands[i].endless() == nullptr || (i > 0 && operands[i - 1].endless() != nullptr);
    if (needs_end) highest = std::max(highest, operands[i].outcomes().max());
  }
  std::vector<DieRoll> rolls;
  rolls.reserve(operands.size());
  for (Value const& operand : operands) {
    rolls.push_back(operand.endless() != nullptr ? operand.endless()->capped(checked_add(highest, 1))
                                                 : operand.outcomes());
  }
  return rolls;
}

}  // namespace

Value Evaluator::logic(Expr const& expr) {
  bool const all = expr.ops[0].symbol == "and";
  Int const decided = all ? 0 : 1;
  Value result = condition(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size() && result != decided; ++i) {
    Expr const& operand = expr.args[i];
    Value const next = evaluate(operand);
    if (next.steps() == nullptr) {
      require_condition(next, operand);
      result = (all ? lowest_of : highest_of)({result, next});
      continue;
    }
    Value const checked{next.steps()->transform([&](Step step) {
      step.to == Step::To::End ? require_condition(step.value, operand) : void(step.as_condition = &operand);
      return step;
    })};
    // What is added must be known before the sum can be told to be a condition.
    auto const adds = [](auto const& step) { return step.outcome.to == Step::To::Call && step.outcome.value != 0; };
    bool const can_wait = std::ranges::none_of(*next.steps(), adds);
    Value const last = can_wait ? checked : finish(next, Want::Total, operand.place);
    if (!can_wait) require_condition(last, operand);
    auto const then = [&](Value const& so_far) { return so_far == decided ? so_far : last; };
    result = result.certain() != nullptr ? last : roll_once(result, Want::Total, then);
  }
  return result;
}

Value Evaluator::compare(Expr const& expr, Values operands) {
  bool holds = true;
  bool random = false;
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    Value const& left = operands[i];
    Value const& right = operands[i + 1];
    Relation const relation = relation_of(expr.ops[i].symbol);
    require_alike(left.shape(), right.shape());
    if (left.shape() != nullptr && relation != Relation::Equal && relation != Relation::Unequal) {
      refuse_as_number(*left.shape());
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
    operands[at] = narrowed(expr.args[at], operands[at], std::move(numbers));
  }

  std::vector<Relation> relations;
  relations.reserve(expr.ops.size());
  for (auto const& op : expr.ops) relations.push_back(relation_of(op.symbol));
  return tabletop::compare(comparable(operands), relations);
}

Value Evaluator::membership(Expr const& expr) {
  Value const value = evaluate(expr.args[0]);
  auto const [ranges, shape] = listed_values(expr.args[1], "a member of a set");
  require_alike(value.shape(), shape);
  NumberSet const set = NumberSet::of(ranges);
  if (value.certain() != nullptr) return Int{set(*value.certain())};
  std::vector<Int> ends;
  for (auto const& [low, high] : ranges) ends.insert(ends.end(), {low, high});
  DieRoll const roll = comparable({narrowed(expr.args[0], value, ends), std::ranges::max(ends)}).front();
  return roll.transform([&](Int outcome) { return Int{set(outcome)}; });
}

/// A roll that compares with these numbers as the value does. That saves a pass over a large roll that comes again.
Value Evaluator::narrowed(Expr const& operand, Value const& value, std::vector<Int> numbers) {
  constexpr std::size_t many_outcomes = 50;
  bool const may_come_again =
      operand.reusable || operand.form == Form::Global || operand.form == Form::Call || operand.form == Form::Local;
  if (!may_come_again || value.shape() != nullptr || value.size() < many_outcomes * numbers.size()) return value;
  return memo_.running_totals(value.total()).around(std::move(numbers));
}

}  // namespace dice
