// Making dice, and modifying them.
#include <numeric>

#include "operations.hpp"

namespace dice {

using namespace tabletop;
using Restriction = Value::Restriction;

namespace {

/// For changing each die, or joining them: a total in braces will do.
void require_pool(Value const& value, Place place) {
  if (value.restriction() == Restriction::NegativeCount) {
    place.fail("the count of these dice can be negative, so there are no single dice to work on");
  }
  if (value.pool() != nullptr || value.endless_pool() != nullptr) return;
  place.fail(
      "this is one total, not a pool of dice; join dice with ++, as in 3d6 ++ 2d8, or make a total one die with "
      "braces, as in {2d6 + 1}");
}

/// For keeping, counting or inspecting them, which makes no sense of one total.
void require_dice(Value const& value, Place place) {
  require_pool(value, place);
  if (value.restriction() != Restriction::OneTotal) return;
  place.fail("braces make one total of each member, so this is a single total; drop the braces, and join dice with ++");
}

/// Keeping and counting, which an endless pool can do as it is.
template <class AnyPool>
Value selected(AnyPool const& pool, Expr const& modifier, Env const& env) {
  std::span const args{modifier.args};
  if (modifier.modifier == Modifier::Successes) {
    NumberSet const success = passing(args.first(1), env);
    return args.size() == 1 ? count(pool, success) : net_successes(pool, success, passing(args.last(1), env));
  }
  Int const number = fixed(args[0], env, "a modifier's number");
  if constexpr (std::same_as<AnyPool, Pool>) {
    if (modifier.modifier == Modifier::BareDrop && pool.most_dice() > 0 && number >= pool.most_dice()) {
      modifier.place.fail("this d drops every die; for a random count of dice write (d4)d6, or to drop them write dl");
    }
  }
  switch (modifier.modifier) {
    case Modifier::KeepHighest: return pool.keep_highest(number);
    case Modifier::KeepLowest: return pool.keep_lowest(number);
    case Modifier::DropHighest: return pool.drop_highest(number);
    default: return pool.drop_lowest(number);
  }
}

Value modify(Value const& value, Expr const& modifier, Env const& env) {
  if (value.type() != nullptr) refuse_as_number(*value.type());
  if (!changes_each_die(modifier.modifier)) {
    require_dice(value, modifier.place);
    return value.pool() != nullptr ? selected(*value.pool(), modifier, env)
                                   : selected(*value.endless_pool(), modifier, env);
  }
  require_pool(value, modifier.place);
  Pool const pool = *value.cut().pool();
  if (!rolls_again(modifier.modifier)) {
    Int const number = fixed(modifier.args[0], env, "a modifier's number");
    Condition const range = modifier.modifier == Modifier::Min ? at_least(number) : at_most(number);
    return {pool.clamp(range.low, range.high), value.restriction()};
  }
  auto const faces = modifier.args.empty() ? std::nullopt : std::optional{passing(modifier.args, env)};
  if (cutoff->risk > 0) {  // the dice may themselves be rolls that were cut off, and each new one is a new risk
    double const stop = modifier.modifier == Modifier::RerollOnce ? 1 : chance_to_stop(pool, faces);
    cutoff->risk = std::min(cutoff->risk * (1 + 1 / stop), 1.0);
  }
  if (modifier.modifier == Modifier::RerollOnce) return {reroll_once(pool, faces.value()), value.restriction()};
  if (modifier.modifier == Modifier::RerollWhile) return {reroll_while(pool, faces.value()), value.restriction()};
  bool const compounds = modifier.modifier == Modifier::Compound;
  Restriction const restriction = compounds ? value.restriction() : Restriction::None;
  auto const depth = env.calls.context->depth;
  if (!depth) return {EndlessPool{pool, faces, compounds}, restriction};
  return {compounds ? compound(pool, faces, *depth) : explode(pool, faces, *depth), restriction};
}

}  // namespace

NumberSet passing(std::span<Expr const> tests, Env const& env) {
  std::vector<std::pair<Int, Int>> faces;
  for (Expr const& test : tests) {
    if (test.ops.empty()) {
      std::ranges::copy(listed_numbers(test.args[0], env, "a member of a set"), std::back_inserter(faces));
      continue;
    }
    Condition const passes = where(relation_of(test.ops[0].kind), fixed(test.args[0], env, "a modifier's number"));
    if (tests.size() == 1) return passes;
    faces.emplace_back(passes.low, passes.high);  // `<` and `>`, which give the outside of a range, have been refused
  }
  return NumberSet::of(std::move(faces));
}

Value like_dice(Expr const& expr, Env const& env, Demand demand) {
  Expr const& die = expr.args[1];
  Value const many = evaluate(expr.args[0], env, die.is_d1() ? Demand::Dice : Demand::Total);
  if (die.is_d1() && many.cut().pool() != nullptr && many.cut().pool()->most_dice() > 1) {
    die.place.fail("a die after a bracket is a count of dice, here one-sided ones; to drop the lowest, write dl1");
  }
  DieRoll const counts = many.total();
  Value one = evaluate(die, env, for_terms(demand));
  if (demand != Demand::Dice) return many == 1 ? one : repeat(counts, one);
  if (counts.min() < 0) return Value{repeat(counts, one).outcomes(), Restriction::NegativeCount}.typed(one.type());
  OwnRisk const of_dice;
  DieRoll const faces = one.outcomes();
  cutoff->risk = (cutoff->risk + one.risk) * static_cast<double>(counts.max());
  auto const so_many = [&](Int n) { return Pool{n, faces}; };
  return Value{counts.is_certain() ? so_many(counts.min()) : Pool::mix(counts.transform(so_many))}.typed(one.type());
}

Value die_of_sides(Expr const& expr, Env const& env, Demand /*demand*/) {
  Int const sides = fixed(expr.args[0], env, "a die's number of sides");
  return expr.kind == NodeKind::ZeroSides ? z(sides) : d(sides);
}

Value one_die_each(Values const& totals) {
  OutcomeType* const type = totals.empty() ? nullptr : totals.front().type();
  auto const as_die = [&](Value const& total) {
    require_alike(type, total.type());
    return Pool{1, total.outcomes()};
  };
  std::vector<Pool> const dice = totals | views::transform(as_die) | to_vector;
  return Value{dice.size() == 1 ? dice.front() : Pool::join(dice)}.typed(type);
}

Value members(Expr const& expr, Env const& env, Demand demand) {
  Values const values = evaluate_each(expr.args, env);
  if (demand != Demand::Dice && std::ranges::any_of(values, &Value::endless)) {
    return std::accumulate(values.begin(), values.end(), Value{0}, plus);
  }
  Value const dice = one_die_each(values);
  // A number that is known is a set of one, as in `seen ++ {r}`.
  bool const is_total = values.size() == 1 && (expr.args[0].traits.random || expr.args[0].traits.pool);
  return !is_total ? dice : Value{*dice.pool(), Restriction::OneTotal}.typed(dice.type());
}

Value joined_pools(Expr const& expr, Env const& env, Demand /*demand*/) {
  Values values;
  for (auto const& part : expr.args) {
    Value const& value = values.emplace_back(evaluate(part, env, Demand::Dice));
    require_alike(values.front().type(), value.type());
    require_pool(value, part.place);
  }
  if (std::ranges::any_of(values, &Value::endless_pool)) {
    auto const endless = [](Value const& value) {
      return value.pool() != nullptr ? EndlessPool{*value.pool()} : *value.endless_pool();
    };
    std::optional all{endless(values.front())};
    for (std::size_t i = 1; all && i < values.size(); ++i) all = EndlessPool::join(std::move(*all), endless(values[i]));
    if (all) return *all;
  }
  auto const cut = [](Value const& value) { return *value.cut().pool(); };
  return Value{Pool::join(values | views::transform(cut) | to_vector)}.typed(values.front().type());
}

Value modified(Expr const& expr, Env const& env, Demand demand) {
  // {d8!, d6!}kh1 is max(d8!, d6!), which needs no cut-off.
  Expr const& last = expr.args.back();
  bool const keeps = last.modifier == Modifier::KeepHighest || last.modifier == Modifier::KeepLowest;
  if (demand != Demand::Dice && expr.traits.endless && expr.args.size() == 2 &&
      expr.args[0].kind == NodeKind::Members && expr.args[0].args.size() > 1 && keeps &&
      last.args[0].written_number() == 1) {
    return extreme_of(evaluate_each(expr.args[0].args, env),
                      last.modifier == Modifier::KeepHighest ? Op::Max : Op::Min);
  }
  Value value = evaluate(expr.args[0], env, Demand::Dice);
  for (auto const& modifier : std::span{expr.args}.subspan(1)) {
    value = modifier.place.blame([&] { return modify(value, modifier, env); });
  }
  return value;
}

Value single_dice(Expr const& expr, Env const& env) {
  Value value = evaluate(expr, env, Demand::Dice);
  require_dice(value, expr.place);
  return value;
}

Value joinable_dice(Expr const& expr, Env const& env) {
  Value value = evaluate(expr, env, Demand::Dice);
  require_pool(value, expr.place);
  return value;
}

Value numbered_dice(Expr const& expr, Env const& env) {
  Value value = single_dice(expr, env);
  if (value.type() != nullptr) refuse_as_number(*value.type());
  return value;
}

Value size_of(Expr const& expr, Env const& env, Demand /*demand*/) {
  Value const dice = joinable_dice(expr.args[0], env);
  return dice.pool() != nullptr ? Value{count_dice(*dice.pool())} : Value{count(*dice.endless_pool(), Condition{})};
}

}  // namespace dice
