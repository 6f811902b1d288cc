// The forms that split a roll into cases: `<-`, `if`, `table` and `given`.
#include <tabletop/plain.hpp>
#include <tabletop/text.hpp>

#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Dice of the present case, made to last beyond it.
Value lasting(Value const& value, Roll const& roll) {
  if (value.pool() != nullptr) return Value{roll.lasting(*value.pool()), value.caveat()}.shaped(value.shape());
  auto const gives_pool = [](auto const& step) { return step.outcome.value.pool() != nullptr; };
  if (value.steps() == nullptr || std::ranges::none_of(value.steps()->list, gives_pool)) return value;
  return with_each_step(value, [&](Step& step) { step.value = lasting(step.value, roll); });
}

/// This pays only if the same pools come again, so it gives nothing the first time that they come.
std::optional<Value> answers_of(Split const& split, Env const& env) {
  Call key{&split.let, Want::Total, {}};
  double cases = 1;
  for (auto const& [input, wanted] : split.inputs) {
    Pool const* const pool = key.arguments.emplace_back(evaluate(*input, env, wanted)).pool();
    if (pool != nullptr && has_dice_of_case(*pool)) return std::nullopt;
    if (pool != nullptr && split.asks_early) cases *= cases_to_list(Roll{*pool}.dice());
  }
  constexpr double few_cases = 100'000;
  if (cases > few_cases) return std::nullopt;
  bool has_come = true;
  env.calls.memo.remembered(key, [&] { return Int{has_come = false}; });
  if (!has_come) return std::nullopt;
  key.expr = &split.let.args.front();
  return env.calls.memo.remembered(key, [&] { return evaluate(*key.expr, env); });
}

Value bind(Expr const& expr, Env const& env, Value const& value, Want want) {
  bool const takes_apart = expr.binds.size() > 1;
  Shape const* const shape = value.shape();
  if (takes_apart && (shape == nullptr || shape->places().size() != expr.binds.size())) {
    expr.place.fail(
        fmt::format("these names need a tuple of {}, but the roll gives {}", expr.binds.size(), describe(shape)));
  }
  Values places;
  places.reserve(takes_apart ? expr.binds.size() : 0);
  auto const body_with = [&](Value const& rolled) {
    places.clear();
    for (Int const place : takes_apart ? shape->tuple_of(*rolled.certain()) : Shape::Tuple{}) {
      places.push_back(Value{place}.shaped(shape->places()[places.size()]));
    }
    Scope const scope{env, takes_apart ? std::span<Value const>{places} : std::span{&rolled, 1}};
    return evaluate(expr.args[1], env, want);
  };
  bool const must_roll = value.certain() == nullptr && (env.calls.analysis.usage_in(expr, want).must_roll);
  return must_roll ? roll_once(value, want, std::ref(body_with)) : body_with(value);
}

std::optional<Value> binding_by_split(Expr const& expr, Env const& env, Want want) {
  auto const [entry, is_new] = env.calls.splits.try_emplace({&expr, want});
  if (is_new) entry->second = split_of(expr, want, env.calls.analysis);
  if (!entry->second || entry->second->has_failed) return std::nullopt;
  std::optional<Value> answers;
  try {
    answers = answers_of(*entry->second, env);
  } catch (InputError const&) {
    entry->second->has_failed = true;  // the rule may never have asked that; if it does, it will fail by itself
  }
  return answers ? std::optional{bind(entry->second->let, env, *answers, want)} : std::nullopt;
}

/// The rows of a table, by the outcomes that they hold.
class Rows {
 public:
  Rows(Expr const& table, Env const& env, Shape const* shape)
      : table_{&table}, shapes_{&env.calls.shapes}, shape_{shape} {
    for (std::size_t row = 1; row < table.args.size(); row += 2) {
      Listed const keys = listed_values(table.args[row].args, env, "the left side of a row");
      if (!keys.ranges.empty()) table.args[row].place.blame([&] { require_alike(shape, keys.shape); });
      for (auto const& [low, high] : keys.ranges) stretches_.push_back({low, high, row});
    }
    std::ranges::sort(stretches_, {}, &Stretch::low);
    for (std::size_t i = 1; i < stretches_.size(); ++i) {
      Stretch const before = stretches_[i - 1];
      if (stretches_[i].low > before.high) continue;
      auto const [first, second] = std::minmax(before.row, stretches_[i].row);
      if (first != second) {
        table.args[second].place.fail(
            fmt::format("the rows {} and {} both hold {}; take it out of one", quote(table.args[first].extent.bare()),
                        quote(table.args[second].extent.bare()), shapes_->text_of(stretches_[i].low, shape)));
      }
      stretches_[i].high = std::max(stretches_[i].high, before.high);
    }
  }

  [[nodiscard]] Int highest() const { return stretches_.empty() ? 0 : stretches_.back().high; }

  /// The place of the result among the table's arguments.
  [[nodiscard]] std::size_t result_for(Int outcome) const {
    auto const after = std::ranges::upper_bound(stretches_, outcome, {}, &Stretch::low);
    if (after != stretches_.begin() && outcome <= std::prev(after)->high) return std::prev(after)->row + 1;
    std::size_t const last = table_->args.size() - 1;
    if (table_->args[last - 1].args.empty()) return last;
    table_->place.fail(fmt::format("no row holds the outcome {}; add one, or end with else -> ...",
                                   shapes_->text_of(outcome, shape_)));
  }

 private:
  struct Stretch {
    Int low, high;
    std::size_t row;
  };

  Expr const* table_;
  Shapes const* shapes_;
  Shape const* shape_;
  std::vector<Stretch> stretches_;
};

}  // namespace

Value binding(Expr const& expr, Env const& env, Want want) {
  Usage const usage = env.calls.analysis.usage_in(expr, want);
  if (usage.want == Want::Dice && usage.must_roll && expr.slot > 0 && !expr.is_split && !PlainMethods::only()) {
    if (auto result = binding_by_split(expr, env, want)) return *result;
  }
  return bind(expr, env, evaluate(expr.args[0], env, usage.want), want);
}

Expr const* certain_branch(Expr const& expr, Env const& env) {
  if (expr.form == Form::Table) {
    Value const value = evaluate(expr.args[0], env);
    return value.certain() == nullptr ? nullptr
                                      : &expr.args[Rows{expr, env, value.shape()}.result_for(*value.certain())];
  }
  for (std::size_t at = 0; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at], env);
    if (holds != 0) return holds == 1 ? &expr.args[at + 1] : nullptr;
  }
  return &expr.args.back();
}

Value table(Expr const& expr, Env const& env, Want want) {
  Value const value = evaluate(expr.args[0], env);
  Rows const rows{expr, env, value.shape()};
  auto const results =
      comparable(value, rows.highest()).transform([&](Int outcome) { return rows.result_for(outcome); });
  if (results.is_certain()) return evaluate(expr.args[results.min()], env, want);
  auto const cases = std::make_unique<Cases>(want);
  for (auto const& [result, weight] : results) {
    cases->add(evaluate(expr.args[result], env, want), weight, results.total());
  }
  return cases->finish();
}

Value roll_once(Value const& value, Want want, std::function<Value(Value const&)> const& then) {
  if (value.endless() != nullptr || value.endless_pool() != nullptr) return roll_once(value.cut(), want, then);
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

Value conditional(Expr const& expr, Env const& env, Want want) {
  std::unique_ptr<Cases> cases;
  BigInt reached;  // over `total`, the chance that no condition so far has held
  BigInt total;

  std::size_t at = 0;
  for (; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at], env);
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
    cases->add(evaluate(expr.args[at + 1], env, want), reached * yes, total);
    reached = reached * no;
  }
  Value last = evaluate(expr.args[at], env, want);
  if (!cases) return last;
  cases->add(last, reached, total);
  return cases->finish();
}

Value check(Expr const& expr, Env const& env, Want want) {
  DieRoll const holds = condition(expr.args[0], env).total();
  if (holds.max() == 0) return taking({Step::To::Again});
  Value value = evaluate(expr.args[1], env, want);
  if (holds.is_certain()) return value;
  auto const cases = std::make_unique<Cases>(want);
  cases->add(taking({Step::To::Again}), holds.begin()[0].weight, holds.total());
  cases->add(value, holds.begin()[1].weight, holds.total());
  return cases->finish();
}

/// Only here, outside all the rolls that are made again, are the cases that remain scaled up to 1.
Value given(Expr const& expr, Env const& env, Want want) {
  Value value = evaluate(expr.args[0], env, want);
  if (value.steps() == nullptr) return value;
  BigInt holds;
  for (auto const& [step, weight] : value.steps()->list) holds += step.to != Step::To::Again ? weight : 0;
  if (holds == 0) {
    expr.place.fail(value.risk > 0
                        ? "this condition is impossible, or too rare to find among endless rolls; cap them with min"
                        : "this condition is impossible, so it can never be given");
  }
  double const chance = approximate_ratio(holds, value.steps()->total);
  if (value.risk > 0) cutoff->risk += value.risk * 2 / chance;
  env.calls.memo.note_chance_given(expr, chance - value.risk);
  auto const cases = std::make_unique<Cases>(want);
  for (auto const& [step, weight] : value.steps()->list) {
    if (step.to == Step::To::Again) continue;
    cases->add(step.to == Step::To::End ? step.value : taking(Step{step}), weight, holds);
  }
  return cases->finish();
}

}  // namespace dice
