// The built-ins that look at the single dice of one pool.
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// What stands in `count` where its pool should.
Value counted_dice(Expr const& expr, Env const& env) {
  if (expr.kind == NodeKind::Number) {
    expr.place.fail("the pool comes first, as in count(5d10 >= 7); join several with ++");
  }
  if (expr.kind == NodeKind::Sum || expr.kind == NodeKind::Product) {
    expr.place.fail(
        "arithmetic gives one total, not dice to count; join dice with ++, list faces as in count(5d6 in {2, 4, 6}), "
        "or work on each die as in count(pool(5, d6 + 1) >= 4)");
  }
  return single_dice(expr, env);
}

/// Asks a pool, endless or not, about each outcome of a roll.
template <class T, class Ask>
Value for_each_outcome(Dist<T> const& roll, Value const& dice, Ask ask) {
  if (dice.pool() != nullptr) return roll.and_then([&](T const& outcome) { return ask(*dice.pool(), outcome); });
  std::vector<Weighted<Endless>> cases;
  for (auto const& [outcome, weight] : roll) cases.push_back({ask(*dice.endless_pool(), outcome), weight});
  return Endless::mix(cases);
}

}  // namespace

/// `count(POOL >= 7)`, `count(3 <= POOL <= 5)` or `count(POOL in {1, 2})`.
Value counted(Expr const& expr, Env const& env, Demand /*demand*/) {
  Expr const& comparison = expr.args[0];
  auto const count_in = [](auto const& pool, NumberSet const& faces) { return count(pool, faces); };
  if (comparison.kind == NodeKind::In) {
    Value const dice = counted_dice(comparison.args[0], env);
    ValueSet faces = listed_values(comparison.args[1].args, env, "a member of a set");
    require_alike(dice.type(), faces.type);
    return for_each_outcome(certain(NumberSet::of(std::move(faces.ranges))), dice, count_in);
  }
  auto const& ops = comparison.ops;
  if (comparison.kind != NodeKind::Compare ||
      (ops.size() > 1 && (ops.size() > 2 || !std::ranges::all_of(ops, is_less, &OpToken::kind)))) {
    comparison.place.fail(
        "count takes a pool and what its dice must be, as in count(5d10 >= 7) or count(3 <= 5d10 <= 6)");
  }
  Value const dice = counted_dice(comparison.args[ops.size() - 1], env);
  Relation const relation = relation_of(ops.back().kind);
  Value const target = evaluate(comparison.args.back(), env);
  require_alike(dice.type(), target.type());
  DieRoll const targets =
      relation == Relation::Equal || relation == Relation::Unequal ? target.outcomes() : target.total();
  if (ops.size() == 1) {
    return for_each_outcome(targets, dice,
                            [&](auto const& pool, Int one) { return count_in(pool, where(relation, one)); });
  }

  auto const range = [&](Int low, Int high) {
    return between(checked_add(low, ops[0] == Op::Less ? 1 : 0), checked_subtract(high, ops[1] == Op::Less ? 1 : 0));
  };
  return for_each_outcome(combine(range, total(comparison.args[0], env), targets), dice, count_in);
}

Value kept_total(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value const dice = numbered_dice(expr.args[0], env);
  DieRoll const kept = expr.args.size() > 1 ? total(expr.args[1], env) : DieRoll{1};
  return for_each_outcome(kept, dice, [&](auto const& pool, Int n) {
    return sum(expr.is(Op::Max) ? pool.keep_highest(n) : pool.keep_lowest(n));
  });
}

Value nth_die(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value const dice = numbered_dice(expr.args[0], env);
  return for_each_outcome(total(expr.args[1], env), dice, [](auto const& pool, Int rank) {
    if (rank < 1) throw std::domain_error{"dice are ranked from 1, the highest"};
    return sum(pool.drop_highest(rank - 1).keep_highest());
  });
}

Value largest_set_of(Expr const& expr, Env const& env, Demand /*demand*/) {
  return largest_set(*single_dice(expr.args[0], env).cut().pool());
}
Value longest_run_of(Expr const& expr, Env const& env, Demand /*demand*/) {
  return longest_run(*numbered_dice(expr.args[0], env).cut().pool());
}

Value sorted(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value const dice = single_dice(expr.args[0], env).cut();
  if (dice.type() != nullptr && dice.type()->is_tuple()) expr.place.fail("a tuple holds only numbers and names");
  DieRoll const size = count_dice(*dice.pool());
  if (!size.is_certain() || size.min() < 1) {
    expr.place.fail("a tuple has a fixed size, so sorted needs a fixed number of dice; keep some first");
  }
  TupleRoll const rolls = fold(*dice.pool(), OutcomeType::Tuple{}, [](OutcomeType::Tuple so_far, Int face, Int count) {
    so_far.insert(so_far.end(), static_cast<std::size_t>(count), face);
    return so_far;
  });
  OutcomeType* const type = env.calls.types.tuples(std::vector<OutcomeType*>(rolls.min().size(), dice.type()));
  return Value{type->codes_of(rolls)}.typed(type);
}

}  // namespace dice
