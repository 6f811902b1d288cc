// The nodes that split a roll into cases: `<-`, `if`, `table` and `given`.
#include <tabletop/plain.hpp>
#include <tabletop/text.hpp>

#include "language/table_rows.hpp"
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Dice of the present case, made to last beyond it.
Value lasting(Value const& value, Roll const& roll) {
  if (value.pool() != nullptr) return Value{roll.lasting(*value.pool()), value.restriction()}.typed(value.type());
  auto const gives_pool = [](auto const& step) { return step.outcome.value.pool() != nullptr; };
  if (value.deferred() == nullptr || std::ranges::none_of(value.deferred()->list, gives_pool)) return value;
  return with_each_step(value, [&](Transition& step) { step.value = lasting(step.value, roll); });
}

/// This pays only if the same pools come again, so it gives nothing the first time that they come.
std::optional<Value> answers_of(Hoisting const& hoisting, Env const& env) {
  Call key{&hoisting.let, Demand::Total, {}};
  double cases = 1;
  for (auto const& [input, demanded] : hoisting.inputs) {
    Pool const* const pool = key.arguments.emplace_back(evaluate(*input, env, demanded)).pool();
    if (pool != nullptr && has_dice_of_case(*pool)) return std::nullopt;
    if (pool != nullptr && hoisting.asks_early) cases *= cases_to_list(Roll{*pool}.dice());
  }
  constexpr double few_cases = 100'000;
  if (cases > few_cases) return std::nullopt;
  if (env.calls.hoisted_inputs.insert(key).second) return std::nullopt;
  key.expr = &hoisting.let.args.front();
  return env.calls.memo.remembered(key, [&] { return evaluate(*key.expr, env); });
}

Value bind(Expr const& expr, Env const& env, Value const& value, Demand demand) {
  bool const takes_apart = expr.binds.size() > 1;
  OutcomeType const* const type = value.type();
  if (takes_apart && (type == nullptr || type->places().size() != expr.binds.size())) {
    expr.place.fail(
        fmt::format("these names need a tuple of {}, but the roll gives {}", expr.binds.size(), describe(type)));
  }
  Values places;
  places.reserve(takes_apart ? expr.binds.size() : 0);
  auto const body_with = [&](Value const& rolled) {
    places.clear();
    for (Int const place : takes_apart ? type->tuple_of(*rolled.certain()) : OutcomeType::Tuple{}) {
      places.push_back(Value{place}.typed(type->places()[places.size()]));
    }
    Scope const scope{env, takes_apart ? std::span<Value const>{places} : std::span{&rolled, 1}};
    return evaluate(expr.args[1], env, demand);
  };
  bool const must_roll = value.certain() == nullptr && (env.calls.analysis.usage_in(expr, demand).must_roll);
  return must_roll ? roll_once(value, demand, std::ref(body_with)) : body_with(value);
}

std::optional<Value> binding_by_hoisting(Expr const& expr, Env const& env, Demand demand) {
  auto const [entry, is_new] = env.calls.hoistings.try_emplace({&expr, demand});
  if (is_new) entry->second = hoist(expr, demand, env.calls.analysis);
  if (!entry->second || entry->second->has_failed) return std::nullopt;
  std::optional<Value> answers;
  try {
    answers = answers_of(*entry->second, env);
  } catch (InputError const&) {
    entry->second->has_failed = true;  // the rule may never have asked that; if it does, it will fail by itself
  }
  return answers ? std::optional{bind(entry->second->let, env, *answers, demand)} : std::nullopt;
}

/// The rows of a table, by the outcomes that they hold.
class Rows {
 public:
  Rows(Expr const& table, Env const& env, OutcomeType const* type)
      : table_{&table}, types_{&env.calls.types}, type_{type} {
    for (std::size_t row = 1; row < table.args.size(); row += 2) {
      ValueSet const keys = listed_values(table.args[row].args, env, "the left side of a row");
      if (!keys.ranges.empty()) table.args[row].place.blame([&] { require_alike(type, keys.type); });
      for (auto const& [low, high] : keys.ranges) spans_.push_back({low, high, row});
    }
    auto const overlap = sort_and_find_overlap(spans_);
    if (!overlap) return;
    auto const [first, second] = std::minmax(overlap->first.row, overlap->second.row);
    table.args[second].place.fail(
        fmt::format("the rows {} and {} both hold {}; take it out of one", quote(table.args[first].extent.bare()),
                    quote(table.args[second].extent.bare()), types_->text_of(overlap->second.low, type)));
  }

  [[nodiscard]] Int highest() const { return spans_.empty() ? 0 : spans_.back().high; }

  /// The place of the result among the table's arguments.
  [[nodiscard]] std::size_t result_for(Int outcome) const {
    auto const after = std::ranges::upper_bound(spans_, outcome, {}, &RowSpan<Int>::low);
    if (after != spans_.begin() && outcome <= std::prev(after)->high) return std::prev(after)->row + 1;
    std::size_t const last = table_->args.size() - 1;
    if (table_->args[last - 1].args.empty()) return last;
    table_->place.fail(
        fmt::format("no row holds the outcome {}; add one, or end with else -> ...", types_->text_of(outcome, type_)));
  }

 private:
  Expr const* table_;
  OutcomeTypes const* types_;
  OutcomeType const* type_;
  std::vector<RowSpan<Int>> spans_;
};

}  // namespace

Value binding(Expr const& expr, Env const& env, Demand demand) {
  Usage const usage = env.calls.analysis.usage_in(expr, demand);
  if (usage.demand == Demand::Dice && usage.must_roll && expr.slot > 0 && !expr.is_hoisted && !PlainMethods::only()) {
    if (auto result = binding_by_hoisting(expr, env, demand)) return *result;
  }
  return bind(expr, env, evaluate(expr.args[0], env, usage.demand), demand);
}

Expr const* certain_branch(Expr const& expr, Env const& env) {
  if (expr.kind == NodeKind::Table) {
    Value const value = evaluate(expr.args[0], env);
    return value.certain() == nullptr ? nullptr
                                      : &expr.args[Rows{expr, env, value.type()}.result_for(*value.certain())];
  }
  for (std::size_t at = 0; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at], env);
    if (holds != 0) return holds == 1 ? &expr.args[at + 1] : nullptr;
  }
  return &expr.args.back();
}

Value table(Expr const& expr, Env const& env, Demand demand) {
  Value const value = evaluate(expr.args[0], env);
  Rows const rows{expr, env, value.type()};
  auto const results =
      comparable(value, rows.highest()).transform([&](Int outcome) { return rows.result_for(outcome); });
  if (results.is_certain()) return evaluate(expr.args[results.min()], env, demand);
  auto const cases = std::make_unique<Cases>(demand);
  for (auto const& [result, weight] : results) {
    cases->add(evaluate(expr.args[result], env, demand), weight, results.total());
  }
  return cases->finish();
}

Value roll_once(Value const& value, Demand demand, std::function<Value(Value const&)> const& then) {
  if (value.endless() != nullptr || value.endless_pool() != nullptr) return roll_once(value.cut(), demand, then);
  auto const cases = std::make_unique<Cases>(demand);  // off the stack, which recursion needs
  if (value.pool() == nullptr) {
    DieRoll const total = value.outcomes();
    for (auto const& [outcome, weight] : total) {
      Value const rolled =
          value.restriction() == Value::Restriction::None ? outcome : Value{DieRoll{outcome}, value.restriction()};
      cases->add(then(rolled.typed(value.type())), weight, total.total());
    }
    return cases->finish();
  }
  Roll roll{*value.pool()};
  do {
    Value const result = lasting(then(Value{roll.dice(), value.restriction()}.typed(value.type())), roll);
    cases->add(result, roll.weight(), roll.total());
  } while (roll.next());
  return cases->finish();
}

Value conditional(Expr const& expr, Env const& env, Demand demand) {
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
      cases = std::make_unique<Cases>(demand);
      reached = total = 1;
    }
    DieRoll const coin = holds.total();
    BigInt const& no = coin.begin()[0].weight;
    BigInt const& yes = coin.begin()[1].weight;
    total = total * coin.total();
    cases->add(evaluate(expr.args[at + 1], env, demand), reached * yes, total);
    reached = reached * no;
  }
  Value last = evaluate(expr.args[at], env, demand);
  if (!cases) return last;
  cases->add(last, reached, total);
  return cases->finish();
}

Value check(Expr const& expr, Env const& env, Demand demand) {
  DieRoll const holds = condition(expr.args[0], env).total();
  if (holds.max() == 0) return taking({Transition::To::Again});
  Value value = evaluate(expr.args[1], env, demand);
  if (holds.is_certain()) return value;
  auto const cases = std::make_unique<Cases>(demand);
  cases->add(taking({Transition::To::Again}), holds.begin()[0].weight, holds.total());
  cases->add(value, holds.begin()[1].weight, holds.total());
  return cases->finish();
}

/// Only here, outside all the rolls that are made again, are the cases that remain scaled up to 1.
Value given(Expr const& expr, Env const& env, Demand demand) {
  Value value = evaluate(expr.args[0], env, demand);
  if (value.deferred() == nullptr) return value;
  BigInt holds;
  for (auto const& [step, weight] : value.deferred()->list) holds += step.to != Transition::To::Again ? weight : 0;
  if (holds == 0) {
    expr.place.fail(value.risk > 0
                        ? "this condition is impossible, or too rare to find among endless rolls; cap them with min"
                        : "this condition is impossible, so it can never be given");
  }
  double const chance = approximate_ratio(holds, value.deferred()->total);
  if (value.risk > 0) cutoff->risk += value.risk * 2 / chance;
  env.calls.memo.note_chance_given(expr, chance - value.risk);
  auto const cases = std::make_unique<Cases>(demand);
  for (auto const& [step, weight] : value.deferred()->list) {
    if (step.to == Transition::To::Again) continue;
    cases->add(step.to == Transition::To::End ? step.value : taking(Transition{step}), weight, holds);
  }
  return cases->finish();
}

}  // namespace dice
