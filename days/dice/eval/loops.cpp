// What gathers several terms into one: the values of a loop, and the options of a choice.
#include <tabletop/cost.hpp>
#include <tabletop/plain.hpp>

#include "dice/parse/parser.hpp"
#include "operations.hpp"
#include "pool_fold.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// The pool that a loop goes through, or through whose subsets it goes.
Value rolled_pool(Expr const& over, Env const& env) {
  Builtin const* const hidden = over.kind == NodeKind::Call ? find_builtin(over.name) : nullptr;
  if (hidden != nullptr && hidden->gives == Gives::Subsets) {
    over.place.fail(fmt::format("your function '{}' hides the built-in one; rename it", over.name));
  }
  if (!over.is(Gives::Subsets) && !over.traits.pool && evaluate(over, env, Demand::Dice).cut().pool() == nullptr) {
    over.place.fail("a loop takes a range such as 1..6, a list such as {2, 5}, or dice that have been rolled");
  }
  Value dice = single_dice(over.is(Gives::Subsets) ? over.args[0] : over, env);
  if (dice.pool() != nullptr && is_rolled(*dice.pool())) return dice;
  over.place.fail("this needs dice that have been rolled; name them first, as in p <- 5d6;");
}

/// Calls `visit` with the term, once for each setting of the loop's names that passes its `if`.
void for_each_term(Expr const& expr, Env const& env, std::function<void(Expr const&)> const& visit) {
  if (expr.kind == NodeKind::Filter) {
    Value const holds = condition(expr.args[0], env);
    if (holds.certain() == nullptr) refuse_random_filter(expr);
    if (holds == 1) visit(expr.args[1]);
  } else if (expr.kind == NodeKind::Loop) {
    for (Value const& value : loop_values(expr.args[0], env)) {
      cost::allocate();
      Scope const scope{env, {&value, 1}};
      for_each_term(expr.args[1], env, visit);
    }
  } else {
    visit(expr);
  }
}

/// Term by term.
Value gather(Expr const& call, Env const& env, Demand demand) {
  Terms sum;
  Values terms;
  for_each_term(call.args[0], env, [&](Expr const& expr) {
    Value const term = evaluate(expr, env, call.is(Takes::Options) || demand == Demand::Mean ? demand : Demand::Total);
    if (!call.is(Op::Add)) return terms.push_back(term);
    if (term.type() != nullptr) term.type()->require_arithmetic();
    sum.add(term);
  });
  if (call.is(Op::Add)) return sum.finish();
  if (call.is(Gives::NewPool)) return one_die_each(terms);
  if (terms.empty()) refuse_empty_loop(call);
  if (call.is(Takes::Options)) return terms[env.calls.chooser.best_of(call, terms)];
  return extreme_of(std::move(terms), *call.builtin->op);
}

/// Rolls the pools that the terms count, from this one on, and then gathers them one by one.
Value gather_rolled(Expr const& call, Env const& env, std::span<std::size_t const> slots) {
  if (slots.empty()) return gather(call, env, Demand::Total);
  Values locals = env.locals;
  return roll_once(env.locals[slots.front()], Demand::Total, [&](Value const& rolled) {
    locals[slots.front()] = rolled;
    return gather_rolled(call, {env.calls, locals}, slots.subspan(1));
  });
}

/// Each face gives way to its term, which is 0 if a filter leaves it out.
Value mapped_dice(Expr const& call, Env const& env) {
  Expr const& loop = call.args[0];
  Value const dice = single_dice(loop.args[0], env).cut();
  std::optional<OutcomeType*> type;
  OwnRisk const of_terms;
  Pool const mapped = dice.pool()->transform([&](Int face) {
    Value const shown = Value{face}.typed(dice.type());
    Scope const scope{env, {&shown, 1}};
    Value worth = 0;
    for_each_term(loop.args[1], env, [&](Expr const& term) { worth = evaluate(term, env); });
    require_alike(type.value_or(worth.type()), worth.type());
    type = worth.type();
    return call.is(Op::Add) ? worth.total() : worth.outcomes();
  });
  cutoff->risk *= static_cast<double>(mapped.most_dice());
  return call.is(Op::Add) ? Value{sum(mapped)} : Value{mapped}.typed(type.value_or(nullptr));
}

Gather gathering_of(Expr const& call) {
  if (call.is(Op::Add)) return Gather::Sum;
  return call.is(Op::Max) ? Gather::Max : Gather::Min;
}

/// While a term is worked out, each pool that it counts stands for just its dice of that face.
Value gather_by_face(Expr const& call, Env const& env, LoopUse const& use) {
  Expr const& loop = call.args[0];
  Values locals = env.locals;
  std::vector<std::size_t> slots;
  std::vector<Pool> pools;
  for (Int const slot : use.counted) {
    Value& value = locals[static_cast<std::size_t>(slot)];
    value = value.cut();
    if (value.pool() == nullptr) continue;  // an error, if a term does count it
    slots.push_back(static_cast<std::size_t>(slot));
    pools.push_back(*value.pool());
  }
  Values const values = loop_values(loop.args[0], env);
  Traits const& traits = loop.args[1].traits;  // the library gathers only ordinary numbers
  if (values.empty() || pools.empty() || traits.tuple || (traits.endless && traits.random) || PlainMethods::only()) {
    std::vector<Int> const counted{slots.begin(), slots.end()};
    if (auto folded = by_one_fold(call, {env.calls, locals}, counted, Demand::Total)) return *folded;
    return gather_rolled(call, {env.calls, locals}, slots);
  }

  auto const work_out = [&](Int face, std::span<Int const> counts) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      Value& pool = locals[slots[i]];
      pool = Value{Pool{counts[i], DieRoll{face}}, pool.restriction()}.typed(pool.type());
    }
    Env const inner{env.calls, locals};
    Value const shown = Value{face}.typed(values.front().type());
    Scope const scope{inner, {&shown, 1}};
    DieRoll worth{0};
    for_each_term(loop.args[1], inner, [&](Expr const& term) { worth = total(term, inner); });
    return worth;
  };
  std::map<std::vector<Int>, DieRoll> for_any_face;
  auto const term = [&](Int face, std::span<Int const> counts) {
    if (use.faces_differ) return work_out(face, counts);
    std::vector<Int> const key{counts.begin(), counts.end()};
    auto const found = for_any_face.find(key);
    return (found != for_any_face.end() ? found : for_any_face.emplace(key, work_out(face, counts)).first)->second;
  };
  auto const faces = values | views::transform([](Value const& value) { return *value.certain(); }) | to_vector;
  OwnRisk const own;
  DieRoll const gathered = gather_faces(gathering_of(call), pools, faces, term);
  cutoff->risk *= static_cast<double>(faces.size());  // one term may have served for every face
  return gathered;
}

}  // namespace

Values loop_values(Expr const& over, Env const& env) {
  Values values;
  if (over.kind == NodeKind::List) {
    auto const [ranges, type] = listed_values(over.args, env, "a loop's value", true);
    for (auto const& [low, high] : ranges) {
      cost::outcomes(Rational{big(high) - big(low) + 1, 1}.to_double() + static_cast<double>(values.size()));
      for (Int i = 0; i <= high - low; ++i) values.push_back(Value{low + i}.typed(type));
    }
    return values;
  }
  Value const dice = rolled_pool(over, env);
  Pool const whole = listed(*dice.pool());
  if (over.is(Gives::Subsets)) {
    for (Pool const& part : subsets(whole)) values.push_back(Value{part}.typed(dice.type()));
    return values;
  }
  for (Int rank = 1; rank <= whole.most_dice(); ++rank) {
    values.push_back(Value{nth_highest(whole, rank)}.typed(dice.type()));
  }
  return values;
}

void refuse_random_filter(Expr const& filter) {
  filter.args[0].place.fail("a loop's condition cannot be random; roll it first, as in r <- d6;");
}

void refuse_empty_loop(Expr const& call) {
  call.args[0].args[0].place.fail(fmt::format("this range is empty, so {} has nothing to pick", call.name));
}

Value looped(Expr const& expr, Env const& env, Demand demand) {
  Expr const& over = expr.args[0].args[0];
  LoopUse const& use = env.calls.analysis.use_of(expr);
  if (env.answers != nullptr) return gather(expr, env, demand);
  if (env.calls.analysis.maps_dice(expr) && is_unrolled_pool(env.locals[static_cast<std::size_t>(over.slot)])) {
    return mapped_dice(expr, env);
  }
  if (!use.counted.empty()) return gather_by_face(expr, env, use);
  if (!over.is(Gives::Subsets) || PlainMethods::only()) return gather(expr, env, demand);

  // Many rolls end in the same dice, such as 1 2 3 kept and 4 5 thrown, or the other way round.
  Value const dice = rolled_pool(over, env);
  Value const whole = Value{listed(*dice.pool())}.typed(dice.type());
  Call key{&expr, demand, {whole}};
  for (Int const slot : use.others) {
    Value const& value = env.locals[static_cast<std::size_t>(slot)];
    key.arguments.push_back(value == dice ? whole : value);
  }
  return env.calls.memo.remembered(key, [&] { return gather(expr, env, demand); });
}

void for_each_option(Expr const& choice, Env const& env, std::function<void(Expr const&)> const& visit) {
  for (Expr const& arg : choice.args) for_each_term(arg, env, visit);
}

Value chosen(Expr const& expr, Env const& env, Demand demand) {
  Values options;
  options.reserve(expr.args.size());
  for (Expr const& arg : expr.args) options.push_back(evaluate(arg, env, demand));
  return options[env.calls.chooser.best_of(expr, options)];
}

}  // namespace dice
