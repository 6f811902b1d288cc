// The nodes that split a roll into cases: `<-`, `if`, `table` and `given`.
#include <tabletop/plain.hpp>
#include <tabletop/text.hpp>

#include "language/table_rows.hpp"
#include "operations.hpp"
#include "pool_fold.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Dice of the present case, made to last beyond it.
Value lasting(Value const& value, Roll const& roll) {
  if (value.pool() != nullptr) return Value{roll.lasting(*value.pool()), value.restriction()}.typed(value.type());
  if (value.conditioned() == nullptr) return value;
  Value kept{Conditioned{value.conditioned()->chance, lasting(value.conditioned()->value, roll)}};
  kept.risk = value.risk;
  return kept;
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
  // Questions from all the branches at once may tell every roll apart, where no one branch would.
  if (cases > limits::listed_rolls) return std::nullopt;
  if (env.calls.memo.is_new(key)) return std::nullopt;
  key.expr = &hoisting.let.args.front();
  return env.calls.memo.remembered(key, [&] { return evaluate(*key.expr, env); });
}

Value bind(Expr const& expr, Env const& env, Value const& value, Demand demand) {
  bool const takes_apart = expr.binds.size() > 1;
  OutcomeType const* const type = value.type();
  if (takes_apart) require_tuple(expr, type);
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
  if (must_roll && is_unrolled_pool(value)) {
    Scope const scope{env, {&value, 1}};
    if (auto folded = by_one_fold(expr.args[1], env, {&expr.slot, 1}, demand)) return *folded;
  }
  return must_roll ? roll_once(value, demand, std::ref(body_with)) : body_with(value);
}

std::optional<Value> binding_by_hoisting(Expr const& expr, Env const& env, Demand demand) {
  auto const [entry, is_new] = env.calls.hoistings.try_emplace({&expr, demand});
  if (is_new) entry->second = hoist(expr, demand, env.calls.analysis, Asking::RowAlone);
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

  /// Counted from 0.
  [[nodiscard]] Int row_of(Int outcome) const {
    auto const after = std::ranges::upper_bound(spans_, outcome, {}, &RowSpan<Int>::low);
    if (after != spans_.begin() && outcome <= std::prev(after)->high) {
      return static_cast<Int>(std::prev(after)->row / 2);
    }
    std::size_t const last = table_->args.size() - 2;
    if (table_->args[last].args.empty()) return static_cast<Int>(last / 2);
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

void require_tuple(Expr const& let, OutcomeType const* type) {
  if (type != nullptr && type->places().size() == let.binds.size()) return;
  let.place.fail(
      fmt::format("these names need a tuple of {}, but the roll gives {}", let.binds.size(), describe(type)));
}

Value binding(Expr const& expr, Env const& env, Demand demand) {
  Usage const usage = env.calls.analysis.usage_in(expr, demand);
  if (usage.demand == Demand::Dice && usage.must_roll && expr.slot > 0 && !expr.is_hoisted && env.answers == nullptr &&
      !PlainMethods::only()) {
    if (auto result = binding_by_hoisting(expr, env, demand)) return *result;
  }
  return bind(expr, env, evaluate(expr.args[0], env, usage.demand), demand);
}

Expr const* certain_branch(Expr const& expr, Env const& env) {
  if (expr.kind == NodeKind::Table) {
    Value const row = row_taken(expr, env, Demand::Total);
    return row.certain() == nullptr ? nullptr : &expr.result_of_row(*row.certain());
  }
  for (std::size_t at = 0; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at], env);
    if (holds != 0) return holds == 1 ? &expr.args[at + 1] : nullptr;
  }
  return &expr.args.back();
}

Value row_taken(Expr const& table, Env const& env, Demand /*demand*/) {
  Value const value = evaluate(table.args[0], env);
  Rows const rows{table, env, value.type()};
  if (value.certain() != nullptr) return rows.row_of(*value.certain());
  return comparable(value, rows.highest()).transform([&](Int outcome) { return rows.row_of(outcome); });
}

Value table(Expr const& expr, Env const& env, Demand demand) {
  Value const taken = row_taken(expr, env, Demand::Total);
  if (taken.certain() != nullptr) return evaluate(expr.result_of_row(*taken.certain()), env, demand);
  DieRoll const rows = taken.total();
  auto const cases = std::make_unique<Cases>(demand);
  for (auto const& [row, weight] : rows) {
    cases->add(evaluate(expr.result_of_row(row), env, demand), weight, rows.total());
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
  Rational const chance = condition(expr.args[0], env).total().probability(1);
  Value const value = chance > 0 ? evaluate(expr.args[1], env, demand) : 0;
  return chance == 1 ? value : Value{Conditioned{chance, value}};
}

void refuse_impossible(Expr const& given, bool is_cut_off) {
  given.place.fail(is_cut_off
                       ? "this condition is impossible, or too rare to find among endless rolls; cap them with min"
                       : "this condition is impossible, so it can never be given");
}

/// Only here, outside all the rolls that are made again, are the cases that remain scaled up to 1.
Value given(Expr const& expr, Env const& env, Demand demand) {
  Value value = evaluate(expr.args[0], env, demand);
  if (value.conditioned() == nullptr) return value;
  double const chance = value.conditioned()->chance.to_double();
  if (value.conditioned()->chance == 0) refuse_impossible(expr, value.risk > 0);
  if (value.risk > 0) cutoff->risk += value.risk * 2 / chance;
  env.calls.memo.note_chance_given(expr, chance - value.risk);
  return value.conditioned()->value;
}

}  // namespace dice
