// The forms that split a roll into cases: `<-`, `if` and `given`.
#include "evaluator.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Dice of the present case, made to last beyond it.
Value lasting(Value const& value, Roll const& roll) {
  if (value.pool() != nullptr) return Value{roll.lasting(*value.pool()), value.caveat()}.shaped(value.shape());
  auto const gives_pool = [](auto const& step) { return step.outcome.value.pool() != nullptr; };
  if (value.steps() == nullptr || std::ranges::none_of(*value.steps(), gives_pool)) return value;
  return Value{value.steps()->transform([&](Step step) {
    step.value = lasting(step.value, roll);
    return step;
  })};
}

}  // namespace

/// The last argument of a Let or a Loop, with these values for its names.
Value Evaluator::with_locals(Expr const& binder, std::span<Value const> values, Want want) {
  Undo const undo{[this, outer = std::ssize(locals_)] { locals_.erase(locals_.begin() + outer, locals_.end()); }};
  for (std::size_t i = 0; i < values.size(); ++i) locals_.push_back({values[i], binder.binds[i]});
  return evaluate(binder.args[1], want);
}

Value Evaluator::binding(Expr const& expr, Want want) {
  Usage const usage = analysis_.usage_in(expr, want);
  if (usage.want == Want::Dice && usage.must_roll && expr.slot > 0 && !expr.is_split && !PlainMethods::only()) {
    if (auto result = binding_by_split(expr, want)) return *result;
  }
  Value const value = evaluate(expr.args[0], usage.want);
  if (value.endless() != nullptr) total(expr.args[0]);  // which fails, and says what to do
  return bind(expr, value, usage, want);
}

std::optional<Value> Evaluator::binding_by_split(Expr const& expr, Want want) {
  auto const [entry, is_new] = splits_.try_emplace({&expr, want});
  if (is_new) entry->second = split_of(expr, want, analysis_);
  if (!entry->second || unsplit_.contains(&expr)) return std::nullopt;
  Expr const& let = entry->second->let;
  std::optional<Value> answers;
  try {
    answers = answers_of(*entry->second);
  } catch (InputError const&) {
    unsplit_.insert(&expr);  // the rule may never have asked that; if it does, it will fail by itself
  }
  if (!answers) return std::nullopt;
  return bind(let, *answers, analysis_.usage_in(let, want), want);
}

/// This pays only if the same pools come again, so it gives nothing the first time that they come.
std::optional<Value> Evaluator::answers_of(Split const& split) {
  Call key{&split.let, Want::Total, {}};
  double cases = 1;
  for (auto const& [input, wanted] : split.inputs) {
    Pool const* const pool = key.arguments.emplace_back(evaluate(*input, wanted)).pool();
    if (pool != nullptr && has_dice_of_case(*pool)) return std::nullopt;
    if (pool != nullptr && split.asks_early) cases *= cases_to_list(Roll{*pool}.dice());
  }
  constexpr double few_cases = 100'000;
  if (cases > few_cases) return std::nullopt;
  bool has_come = true;
  memo_.remembered(key, [&] { return Int{has_come = false}; });
  if (!has_come) return std::nullopt;
  key.expr = &split.let.args.front();
  return memo_.remembered(key, [&] { return evaluate(*key.expr); });
}

Value Evaluator::bind(Expr const& expr, Value const& value, Usage usage, Want want) {
  bool const takes_apart = expr.binds.size() > 1;
  Shape const* const shape = value.shape();
  if (takes_apart && (shape == nullptr || shape->places().size() != expr.binds.size())) {
    expr.place.fail(
        fmt::format("these names need a tuple of {}, but the roll gives {}", expr.binds.size(), describe(shape)));
  }
  Values places;
  places.reserve(takes_apart ? expr.binds.size() : 0);
  auto const body_with = [&](Value const& rolled) {
    if (!takes_apart) return with_locals(expr, {&rolled, 1}, want);
    places.clear();
    for (Int const place : shape->tuple_of(*rolled.certain())) {
      places.push_back(Value{place}.shaped(shape->places()[places.size()]));
    }
    return with_locals(expr, places, want);
  };
  return usage.must_roll && value.certain() == nullptr ? roll_once(value, want, std::ref(body_with)) : body_with(value);
}

Value Evaluator::roll_once(Value const& value, Want want, std::function<Value(Value const&)> const& then) {
  auto const cases = std::make_unique<Cases>(want);  // off the stack, which recursion needs
  if (value.pool() == nullptr) {
    DieRoll const total = value.outcomes();
    for (auto const& [outcome, weight] : total) {
      Value const rolled = value.caveat() == Value::Caveat::None ? outcome : Value{DieRoll{outcome}, value.caveat()};
      cases->add(then(rolled.shaped(value.shape())), weight, total.total());
    }
    return cases->finish();
  }
  Roll roll{*value.pool()};
  do {
    Value const result = lasting(then(Value{roll.dice(), value.caveat()}.shaped(value.shape())), roll);
    cases->add(result, roll.weight(), roll.total());
  } while (roll.next());
  return cases->finish();
}

Value Evaluator::conditional(Expr const& expr, Want want) {
  std::unique_ptr<Cases> cases;
  BigInt reached;  // over `total`, the chance that no condition so far has held
  BigInt total;

  std::size_t at = 0;
  for (; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at]);
    if (holds.fixed() != nullptr) {
      if (*holds.fixed() == 0) continue;
      ++at;
      break;
    }
    if (!cases) {
      cases = std::make_unique<Cases>(want);
      reached = total = 1;
    }
    DieRoll const coin = holds.total();
    BigInt const& no = coin.begin()[0].weight;
    BigInt const& yes = coin.begin()[1].weight;
    total = total * coin.total();
    cases->add(evaluate(expr.args[at + 1], want), reached * yes, total);
    reached = reached * no;
  }
  Value last = evaluate(expr.args[at], want);
  if (!cases) return last;
  cases->add(last, reached, total);
  return cases->finish();
}

Value Evaluator::check(Expr const& expr, Want want) {
  DieRoll const holds = condition(expr.args[0]).total();
  if (holds.max() == 0) return taking({Step::To::Again});
  Value value = evaluate(expr.args[1], want);
  if (holds.is_certain()) return value;
  auto const cases = std::make_unique<Cases>(want);
  cases->add(taking({Step::To::Again}), holds.begin()[0].weight, holds.total());
  cases->add(value, holds.begin()[1].weight, holds.total());
  return cases->finish();
}

/// Only here, outside all the rolls that are made again, are the cases that remain scaled up to 1.
Value Evaluator::given(Expr const& expr, Want want) {
  Value value = evaluate(expr.args[0], want);
  if (value.steps() == nullptr) return value;
  auto const holds = [](Step const& step) { return step.to != Step::To::Again; };
  if (chance(*value.steps(), holds) == 0) expr.place.fail("this condition is impossible, so it can never be given");
  Dist<Step> const steps = value.steps()->given(holds);
  auto const cases = std::make_unique<Cases>(want);
  for (auto const& [step, weight] : steps) {
    cases->add(step.to == Step::To::End ? step.value : taking(step), weight, steps.total());
  }
  return cases->finish();
}

}  // namespace dice
