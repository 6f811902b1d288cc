// Making dice, modifying them and looking at them.
#include <tabletop/pool_sets.hpp>

#include "evaluator.hpp"

namespace dice {

using namespace tabletop;
using Caveat = Value::Caveat;

namespace {

/// For changing each die, or joining them: a total in braces will do.
Pool const& pool_in(Value const& value, Place place) {
  if (value.caveat() == Caveat::NegativeCount) {
    place.fail("the count of these dice can be negative, so there are no single dice to work on");
  }
  if (value.endless() != nullptr) place.blame([&] { return value.total(); });  // which fails, and says what to do
  if (value.pool() == nullptr) {
    place.fail(
        "this is one total, not a pool of dice; join dice with ++, as in 3d6 ++ 2d8, or make a total one die with "
        "braces, as in {2d6 + 1}");
  }
  return *value.pool();
}

/// For keeping, counting or inspecting them, which makes no sense of one total.
Pool const& dice_in(Value const& value, Place place) {
  if (value.caveat() == Caveat::OneTotal && value.pool() != nullptr) {
    place.fail(
        "braces make one total of each member, so this is a single total; drop the braces, and join dice with ++");
  }
  return pool_in(value, place);
}

}  // namespace

Value Evaluator::dice(Expr const& count, Expr const& die, Want want) {
  Value const many = evaluate(count, die.is_d1() ? Want::Dice : Want::Total);
  if (die.is_d1() && many.pool() != nullptr && many.pool()->most_dice() > 1) {
    die.place.fail("a die after a bracket is a count of dice, here one-sided ones; to drop the lowest, write dl1");
  }
  DieRoll const counts = many.total();
  Value one = evaluate(die);
  DieRoll const faces = one.outcomes();
  if (want == Want::Total && many == 1) return one;
  if (want == Want::Total || counts.min() < 0) {
    DieRoll const sum = repeat(counts, one).outcomes();
    return Value{sum, want == Want::Total ? Caveat::None : Caveat::NegativeCount}.shaped(one.shape());
  }
  auto const so_many = [&](Int n) { return Pool{n, faces}; };
  return Value{counts.is_certain() ? so_many(counts.min()) : Pool::mix(counts.transform(so_many))}.shaped(one.shape());
}

Value Evaluator::sides(Expr const& expr) {
  Int const sides = fixed(expr.args[0], "a die's number of sides");
  return expr.form == Form::ZeroSides ? z(sides) : d(sides);
}

Value Evaluator::faces(Expr const& expr) {
  Mixture<Int> faces;
  auto const [ranges, shape] = listed_values(expr, "a face");
  for (auto const& [low, high] : ranges) {
    DieRoll const part = die_between(low, high);
    faces.add(part, part.total(), 1);
  }
  return Value{faces.finish()}.shaped(shape);
}

Value Evaluator::members(Expr const& expr) {
  std::vector<Pool> parts;
  parts.reserve(expr.args.size());
  Shape* shape = nullptr;
  for (auto const& member : expr.args) {
    Value const value = evaluate(member);
    require_alike(parts.empty() ? value.shape() : shape, value.shape());
    shape = value.shape();
    parts.emplace_back(1, value.outcomes());
  }
  return (parts.size() > 1 ? Value{Pool::join(std::move(parts))} : Value{parts.front(), Caveat::OneTotal})
      .shaped(shape);
}

Value Evaluator::join(Expr const& expr) {
  std::vector<Pool> parts;
  parts.reserve(expr.args.size());
  Shape* shape = nullptr;
  for (auto const& part : expr.args) {
    Value const value = evaluate(part, Want::Dice);
    require_alike(parts.empty() ? value.shape() : shape, value.shape());
    shape = value.shape();
    parts.push_back(pool_in(value, part.place));
  }
  return Value{Pool::join(std::move(parts))}.shaped(shape);
}

Value Evaluator::modified(Expr const& expr) {
  Value value = evaluate(expr.args[0], Want::Dice);
  for (auto const& modifier : std::span{expr.args}.subspan(1)) {
    value = modifier.place.blame([&] { return modify(value, modifier); });
  }
  return value;
}

Value Evaluator::modify(Value const& value, Expr const& modifier) {
  auto const& args = modifier.args;
  if (value.shape() != nullptr) refuse_as_number(*value.shape());
  Pool const& pool = (changes_each_die(modifier.modifier) ? pool_in : dice_in)(value, modifier.place);
  auto const number = [&] { return fixed(args[0], "a modifier's number"); };
  auto const explosive = [&] {
    context_->note(fmt::format("each die explodes at most {0} time{1} (--depth {0})", context_->depth,
                               context_->depth == 1 ? "" : "s"));
    return args.empty() ? std::nullopt : std::optional{any_of(args)};
  };
  switch (modifier.modifier) {
    case Modifier::KeepHighest: return pool.keep_highest(number());
    case Modifier::KeepLowest: return pool.keep_lowest(number());
    case Modifier::DropHighest: return pool.drop_highest(number());
    case Modifier::BareDrop:
      if (pool.most_dice() > 0 && number() >= pool.most_dice()) {
        modifier.place.fail(
            "this d drops every die; for a random count of dice write (d4)d6, or to drop them write dl");
      }
      [[fallthrough]];
    case Modifier::DropLowest: return pool.drop_lowest(number());
    case Modifier::RerollOnce: return {reroll_once(pool, any_of(args)), value.caveat()};
    case Modifier::RerollWhile: return {reroll_while(pool, any_of(args)), value.caveat()};
    case Modifier::Explode: return explode(pool, explosive(), context_->depth);
    case Modifier::Compound: return {compound(pool, explosive(), context_->depth), value.caveat()};
    case Modifier::Min: return {pool.clamp(number(), std::numeric_limits<Int>::max()), value.caveat()};
    case Modifier::Max: return {pool.clamp(std::numeric_limits<Int>::min(), number()), value.caveat()};
    case Modifier::Successes: break;
  }
  NumberSet const success = any_of({args.data(), 1});
  return args.size() == 1 ? tabletop::count(pool, success) : net_successes(pool, success, any_of({&args[1], 1}));
}

NumberSet Evaluator::set_of(Expr const& faces, Shape const* shape) {
  Listed members = listed_values(faces, "a member of a set");
  require_alike(shape, members.shape);
  return NumberSet::of(std::move(members.ranges));
}

/// The faces that pass any of a modifier's tests.
NumberSet Evaluator::any_of(std::span<Expr const> tests) {
  std::vector<std::pair<Int, Int>> faces;
  for (Expr const& test : tests) {
    if (test.ops.empty()) {
      std::ranges::copy(ranges(test.args[0], "a member of a set"), std::back_inserter(faces));
      continue;
    }
    Condition const passes = where(relation_of(test.ops[0].symbol), fixed(test.args[0], "a modifier's number"));
    if (tests.size() == 1) return passes;
    faces.emplace_back(passes.low, passes.high);  // `<` and `>`, which give the outside of a range, have been refused
  }
  return NumberSet::of(std::move(faces));
}

/// Fails unless it is a pool whose dice can be looked at.
Value Evaluator::single_dice(Expr const& expr) {
  Value value = evaluate(expr, Want::Dice);
  dice_in(value, expr.place);
  return value;
}

/// The same, where their order matters.
Pool Evaluator::numbered_dice(Expr const& expr) {
  Value const value = single_dice(expr);
  if (value.shape() != nullptr) refuse_as_number(*value.shape());
  return *value.pool();
}

/// What stands in `count` where its pool should.
Value Evaluator::counted_dice(Expr const& expr) {
  if (expr.form == Form::Number) {
    expr.place.fail("the pool comes first, as in count(5d10 >= 7); join several with ++");
  }
  if (expr.form == Form::Sum || expr.form == Form::Product) {
    expr.place.fail(
        "arithmetic gives one total, not dice to count; join dice with ++, list faces as in count(5d6 in {2, 4, 6}), "
        "or work on each die as in count(pool(5, d6 + 1) >= 4)");
  }
  return single_dice(expr);
}

/// `count(POOL >= 7)`, `count(3 <= POOL <= 5)` or `count(POOL in {1, 2})`.
Value Evaluator::count(Expr const& comparison) {
  if (comparison.form == Form::In) {
    Value const dice = counted_dice(comparison.args[0]);
    return tabletop::count(*dice.pool(), set_of(comparison.args[1], dice.shape()));
  }
  auto const& ops = comparison.ops;
  auto const rising = [](Operator const& op) { return op.symbol.starts_with('<'); };
  if (comparison.form != Form::Compare || (ops.size() > 1 && (ops.size() > 2 || !std::ranges::all_of(ops, rising)))) {
    comparison.place.fail(
        "count takes a pool and what its dice must be, as in count(5d10 >= 7) or count(3 <= 5d10 <= 6)");
  }
  Value const dice = counted_dice(comparison.args[ops.size() - 1]);
  Pool const& pool = *dice.pool();
  Relation const relation = relation_of(ops.back().symbol);
  Value const target = evaluate(comparison.args.back());
  require_alike(dice.shape(), target.shape());
  DieRoll const targets =
      relation == Relation::Equal || relation == Relation::Unequal ? target.outcomes() : target.total();
  if (ops.size() == 1) {
    return targets.and_then([&](Int one) { return tabletop::count(pool, where(relation, one)); });
  }

  auto const range = [&](Int low, Int high) {
    return between(checked_add(low, ops[0].symbol == "<" ? 1 : 0),
                   checked_subtract(high, ops[1].symbol == "<" ? 1 : 0));
  };
  return combine(range, total(comparison.args[0]), targets).and_then([&](Condition c) {
    return tabletop::count(pool, c);
  });
}

Value Evaluator::function_of_pool(Expr const& expr) {
  if (expr.is(Builtin::Count)) return count(expr.args[0]);
  if (expr.is(Builtin::Subsets)) {
    expr.place.fail(fmt::format("subsets gives the values of a loop, as in {}", expr.builtin->example));
  }
  if (expr.is(Builtin::Size)) return count_dice(pool_in(evaluate(expr.args[0], Want::Dice), expr.args[0].place));
  if (expr.is(Builtin::LargestSet)) return largest_set(*single_dice(expr.args[0]).pool());
  Pool const pool = numbered_dice(expr.args[0]);
  if (expr.is(Builtin::LongestRun)) return longest_run(pool);

  return (expr.args.size() > 1 ? total(expr.args[1]) : DieRoll{1}).and_then([&](Int n) {
    if (expr.is(Builtin::Nth)) return nth_highest(pool, n);
    return tabletop::sum(expr.is(Builtin::Highest) ? pool.keep_highest(n) : pool.keep_lowest(n));
  });
}

}  // namespace dice
