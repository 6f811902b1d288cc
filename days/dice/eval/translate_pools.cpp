// The formulas for all that looks at dice: modifiers, built-in functions and loops.
#include "operations.hpp"
#include "translator.hpp"

#include <numeric>

namespace dice {

using namespace tabletop;

namespace {

Symbol::Sorted sorted_down(std::vector<JointNumber> numbers) { return {tabletop::sorted(std::move(numbers))}; }

/// The greatest or the least of the terms that count at all. It fails if none does.
JointNumber extreme_among(std::span<std::pair<JointNumber, JointNumber> const> terms, Op which) {
  Int const sign = which == Op::Max ? 1 : -1;
  Int floor = std::numeric_limits<Int>::max();  // below every term, so that it can stand for those that are left out
  for (auto const& [term, times] : terms) floor = std::min(floor, (term * sign).bounds().low);
  floor = std::max(floor, std::numeric_limits<Int>::min() / 4) - 1;
  JointNumber most = floor;
  for (auto const& [term, times] : terms) most = max_of(most, select(times > 0, term * sign, floor));
  return select(most > floor, most, JointNumber{1} / 0) * sign;
}

bool rounds_one_division(Expr const& call) {
  Expr const& inside = call.args[0];
  return call.is(Takes::Division) && inside.kind == NodeKind::Product && inside.ops.size() == 1 &&
         inside.ops[0] == Op::Divide;
}

JointDice kept_by(Modifier modifier, JointDice const& dice, Int count) {
  switch (modifier) {
    case Modifier::KeepHighest: return dice.keep_highest(count);
    case Modifier::KeepLowest: return dice.keep_lowest(count);
    case Modifier::DropHighest: return dice.drop_highest(count);
    default: return dice.drop_lowest(count);
  }
}

}  // namespace

JointNumber Translator::queried(JointNumber answer) {
  auto const is_same = [&](JointNumber other) { return other.is(answer); };
  if (queries_.size() <= 2 && std::ranges::none_of(queries_, is_same)) queries_.push_back(answer);
  return answer;
}

/// A total as one number, which may be a code.
Translator::Found Translator::rolled_once(Expr const& expr) {
  Binding binding{*this};
  if (!bind(binding, expr, 1, {.must_roll = true, .demand = Demand::Total})) return std::nullopt;
  Found const symbol = locals_.names.back().symbol ? locals_.names.back().symbol : symbol_of(locals_.values.back());
  return symbol && std::holds_alternative<JointNumber>(symbol->form) ? symbol : std::nullopt;
}

/// What dice are held against, or how many are kept.
Translator::Number Translator::target(Expr const& expr, OutcomeType const* type) {
  Found const symbol = rolled_once(expr);
  return symbol && symbol->type == type ? Number{std::get<JointNumber>(symbol->form)} : std::nullopt;
}

Translator::Found Translator::of_builtin(Expr const& call) {
  Evaluation* const meaning = call.builtin->evaluate;
  if (call.args.empty() || call.is(Takes::Options)) return std::nullopt;
  if (call.is_loop_over()) return of_loop(call);
  if (call.is(Takes::Pools)) return of_opposed(call);
  if (call.is(Takes::FoldedPools)) return of_fold(call);
  if (call.is(Takes::Dice)) return of_query(call);
  if (meaning == sum_of) return translate(call.args[0], Demand::Total);
  Number result;
  if (meaning == counted) {
    result = of_count(call.args[0]);
  } else if (meaning == extreme || meaning == multiplied || rounds_one_division(call)) {
    std::span const operands{meaning == rounded ? call.args[0].args : call.args};
    result = operand(operands.front());
    for (Expr const& arg : operands.subspan(1)) {
      Number const next = result ? operand(arg) : std::nullopt;
      result = next ? Number{apply(*result, call.builtin->op.value_or(Op::Multiply), *next)} : std::nullopt;
    }
  }
  return result ? Found{Symbol{*result}} : std::nullopt;
}

/// One of the pools that are joined or opposed. Anywhere else, new dice whose count depends on the roll are better
/// rolled afterwards.
Translator::Found Translator::of_part(Expr const& pool) {
  if (pool.kind != NodeKind::Dice || is_constant(pool)) return translate(pool, Demand::Dice);
  if (no_new_rolls_ > 0 || !is_constant(pool.args[1]) || pool.args[1].is_d1()) return std::nullopt;
  Number const count = target(pool.args[0], nullptr);
  if (!count || count->bounds().low < 0) return std::nullopt;
  Value const die = evaluated(pool.args[1], Demand::Total);
  return Symbol{(*roll_)(*count, die.outcomes()), die.type()};
}

/// A join, or some totals in braces.
Translator::Found Translator::of_dice(Expr const& expr) {
  is_compound_ = true;
  if (expr.kind == NodeKind::Members) {
    std::vector<JointNumber> numbers;
    for (Expr const& member : expr.args) {
      Number const number = branch(member);
      if (!number || expr.args.size() == 1) return std::nullopt;
      numbers.push_back(*number);
    }
    return Symbol{sorted_down(numbers)};
  }
  Found all;
  for (Expr const& part : expr.args) {
    Found const pool = of_part(part);
    if (!pool || pool->dice() == nullptr || (all && all->type != pool->type)) return std::nullopt;
    all = all ? Symbol{join(*all->dice(), *pool->dice()), pool->type} : *pool;
  }
  return all;
}

Translator::Found Translator::of_modified(Expr const& expr) {
  Found pool = translate(expr.args[0], Demand::Dice);
  Env const env{*calls_, locals_.values};
  for (Expr const& step : std::span{expr.args}.subspan(1)) {
    JointDice const* const dice = pool ? pool->numbered_dice() : nullptr;
    if (dice == nullptr || !is_constant(step) || rolls_again(step.modifier) || step.modifier == Modifier::BareDrop) {
      return std::nullopt;
    }
    if (step.modifier == Modifier::Successes) {
      auto const passes = [&](std::size_t test) { return queried(count(*dice, passing({&step.args[test], 1}, env))); };
      pool = Symbol{step.args.size() == 1 ? passes(0) : passes(0) - passes(step.args.size() - 1)};
      continue;
    }
    Int const number = fixed(step.args[0], env, "a modifier's number");
    if (changes_each_die(step.modifier)) {
      is_compound_ = true;
      Op const clamp = step.modifier == Modifier::Min ? Op::Max : Op::Min;
      pool = Symbol{dice->transform([&](Int face) { return tabletop::apply(face, clamp, number); })};
    } else {
      ranks_dice_ = true;
      pool = Symbol{kept_by(step.modifier, *dice, number)};
    }
  }
  return pool;
}

Translator::Found Translator::of_query(Expr const& call) {
  Evaluation* const meaning = call.builtin->evaluate;
  Found const pool = translate(call.args[0], Demand::Dice);
  if (auto const* const list = pool ? std::get_if<Symbol::Sorted>(&pool->form) : nullptr) return of_sorted(call, *list);
  if (!pool || pool->dice() == nullptr) return std::nullopt;
  JointDice const& dice = *pool->dice();
  if (meaning == size_of) return Symbol{queried(size(dice))};
  ranks_dice_ = true;
  if (meaning == largest_set_of) return Symbol{queried(largest_set(dice))};
  if (pool->type != nullptr) return std::nullopt;
  if (meaning == longest_run_of) return Symbol{queried(longest_run(dice))};
  if (meaning == dice::sorted) {
    JointNumber const many = size(dice);
    if (many.constant() == nullptr) return std::nullopt;
    Symbol::Sorted list;
    for (Int rank = 0; rank < *many.constant(); ++rank) {
      list.dice.push_back(sum(dice.drop_highest(rank).keep_highest()));
    }
    is_compound_ = true;
    return of_sorted(call, list);
  }
  Number const count = call.args.size() > 1 ? target(call.args[1], nullptr) : 1;
  if (!count || (meaning != kept_total && meaning != nth_die)) return std::nullopt;
  if (meaning == nth_die) return Symbol{queried(sum(dice.drop_highest(*count - 1).keep_highest()))};
  return Symbol{queried(sum(call.is(Op::Max) ? dice.keep_highest(*count) : dice.keep_lowest(*count)))};
}

Translator::Found Translator::of_sorted(Expr const& call, Symbol::Sorted const& sorted) {
  Evaluation* const meaning = call.builtin->evaluate;
  std::span dice{sorted.dice};
  if (meaning == size_of) return Symbol{dice.size()};
  if (meaning == dice::sorted && !dice.empty()) {
    return Symbol{Symbol::Tuple{{dice.rbegin(), dice.rend()}},
                  calls_->types.tuples(std::vector<OutcomeType*>(dice.size()))};
  }
  Number const wanted = call.args.size() > 1 ? operand(call.args[1]) : 1;
  if (!wanted || wanted->constant() == nullptr || *wanted->constant() < 1) return std::nullopt;
  auto const count = static_cast<std::size_t>(*wanted->constant());
  if (meaning == nth_die) return Symbol{count <= dice.size() ? dice[count - 1] : 0};
  if (meaning != kept_total) return std::nullopt;
  dice = call.is(Op::Max) ? dice.first(std::min(count, dice.size())) : dice.last(std::min(count, dice.size()));
  return Symbol{std::accumulate(dice.begin(), dice.end(), JointNumber{0})};
}

Translator::Number Translator::of_count(Expr const& test) {
  bool const is_range = test.ops.size() == 2 && std::ranges::all_of(test.ops, is_less, &OpToken::kind);
  if (!test.compares() || (test.ops.size() > 1 && !is_range)) return std::nullopt;
  Found const pool = translate(test.args[is_range ? 1 : 0], Demand::Dice);
  if (!pool) return std::nullopt;
  if (test.kind == NodeKind::In) {
    if (!is_constant(test.args[1])) return std::nullopt;
    auto const [ranges, type] = listed_values(test.args[1].args, {*calls_, locals_.values}, "a member of a set");
    if (type != pool->type || pool->dice() == nullptr) return std::nullopt;
    return queried(count(*pool->dice(), NumberSet::of(ranges)));
  }
  Op const op = test.ops.back().kind;
  Number const least = is_range ? target(test.args[0], nullptr) : 0;
  Number const bar = target(test.args.back(), pool->type);
  if (!least || !bar || (pool->type != nullptr && op != Op::Equal && op != Op::Unequal)) return std::nullopt;
  auto const holds = [&](JointNumber die) {
    return apply(die, op, *bar) && (is_range ? apply(*least, test.ops[0].kind, die) : 1);
  };
  if (pool->dice() != nullptr) return queried(score(*pool->dice(), holds));
  auto const* const list = std::get_if<Symbol::Sorted>(&pool->form);
  if (list == nullptr) return std::nullopt;
  JointNumber total = 0;
  for (JointNumber const die : list->dice) total = total + holds(die);
  return total;
}

Translator::Found Translator::of_opposed(Expr const& call) {
  is_compound_ = true;
  Found const a = of_part(call.args[0]);
  Found const b = a && a->dice() != nullptr ? of_part(call.args[1]) : std::nullopt;
  if (!b || b->dice() == nullptr || a->type != b->type) return std::nullopt;
  if (call.builtin->evaluate == cancelled) return Symbol{without(*a->dice(), *b->dice()), a->type};
  if (call.builtin->evaluate != duelled || a->type != nullptr) return std::nullopt;
  auto const [won, lost, tied] = duel(*a->dice(), *b->dice());
  return Symbol{Symbol::Tuple{{won, lost, tied}}, calls_->types.tuples({nullptr, nullptr, nullptr})};
}

/// The user's step is called with the state and the counts of each face in turn.
Translator::Found Translator::of_fold(Expr const& fold) {
  is_compound_ = true;
  Definition const& step = step_of_fold(fold, *calls_->context);
  Found state = rolled_once(fold.args[1]);
  if (!state) return std::nullopt;
  std::vector<JointDice> pools;
  for (Expr const& arg : std::span{fold.args}.subspan(2)) {
    Found const pool = translate(arg, Demand::Dice);
    if (!pool || pool->numbered_dice() == nullptr) return std::nullopt;
    pools.push_back(*pool->dice());
  }
  std::vector<std::vector<JointNumber>> steps;  // the arguments of each
  for_each_face(pools, [&](Int face, std::span<JointNumber const> counts) {
    steps.push_back({0, face});
    steps.back().insert(steps.back().end(), counts.begin(), counts.end());
  });
  if (fold.builtin->evaluate == folded_up) std::ranges::reverse(steps);
  auto const next = [&fold, &step, calls = calls_, type = state->type](std::span<Int const> numbers) {
    if (std::ranges::all_of(numbers.subspan(2), exactly(0))) return numbers.front();
    Call call{&step.body, Demand::Total, {numbers.begin(), numbers.end()}, &step};
    call.arguments.front() = call.arguments.front().typed(type);
    return certain_or_failing([&] { return calls->enter_at(fold.place, call); }, type);
  };
  for (std::vector<JointNumber>& arguments : steps) {
    arguments.front() = std::get<JointNumber>(state->form);
    state->form = call(next, arguments);
  }
  return state;
}

bool Translator::for_each_term(Expr const& expr, JointNumber times, VisitTerm const& visit) {
  if (times.is(0)) return true;
  if (expr.kind == NodeKind::Filter) {
    Number const holds = expr.args[0].traits.random ? std::nullopt : of_condition(expr.args[0]);
    return holds && for_each_term(expr.args[1], times.is(1) ? *holds : select(times > 0 && *holds, times, 0), visit);
  }
  if (expr.kind != NodeKind::Loop) {
    Raised const guarded{guards_, times.constant() == nullptr};
    return visit(expr, times);
  }
  auto const with = [&](Value const& value, JointNumber count) {
    Binding binding{*this};
    binding.add(value);
    return for_each_term(expr.args[1], count, visit);
  };
  Expr const& over = expr.args[0];
  if (has_known_values(over)) {
    return std::ranges::all_of(loop_values(over, {*calls_, locals_.values}),
                               [&](Value const& value) { return with(value, times); });
  }
  is_compound_ = true;
  Found const pool = over.traits.random ? std::nullopt : translate(over, Demand::Dice);
  if (!pool || pool->dice() == nullptr) return false;
  Raised const forbidding{no_new_rolls_};  // since one term stands for all the dice on its face
  return std::ranges::all_of(pool->dice()->faces(), [&](JointDice::Face const& shown) {
    return with(Value{shown.face}.typed(pool->type), times * shown.count);
  });
}

/// `pool(... for x in p)`, where each term depends on its die alone.
Translator::Found Translator::of_mapped(Expr const& loop) {
  is_compound_ = true;
  Found const pool = loop.args[0].traits.random ? std::nullopt : translate(loop.args[0], Demand::Dice);
  if (!pool || pool->dice() == nullptr || loop.args[1].kind == NodeKind::Loop) return std::nullopt;
  std::map<Int, Value> terms;
  bool is_mapped = true;
  JointDice const passing = pool->dice()->filter([&](Int face) {
    Binding binding{*this};
    binding.add(Value{face}.typed(pool->type));
    JointNumber passes = 0;
    is_mapped &= for_each_term(loop.args[1], 1, [&](Expr const& term, JointNumber times) {
      passes = times;
      return is_constant(term) &&
             terms.emplace(face, evaluated(term, Demand::Total)).first->second.certain() != nullptr;
    });
    return passes;
  });
  OutcomeType* const type = terms.empty() ? nullptr : terms.begin()->second.type();
  if (!is_mapped || std::ranges::any_of(terms, [&](auto const& term) { return term.second.type() != type; })) {
    return std::nullopt;
  }
  JointDice const& kept = loop.args[1].kind == NodeKind::Filter ? passing : *pool->dice();
  return Symbol{kept.transform([&](Int face) { return *terms.at(face).certain(); }), type};
}

Translator::Found Translator::of_loop(Expr const& call) {
  Expr const& loop = call.args[0];
  if (call.is(Gives::NewPool) && !has_known_values(loop.args[0])) return of_mapped(loop);
  std::vector<std::pair<JointNumber, JointNumber>> terms;  // each with how many times it counts
  bool const is_translated = for_each_term(loop, 1, [&](Expr const& term, JointNumber times) {
    Number const number = call.is(Gives::NewPool) ? branch(term) : operand(term);
    if (number) terms.emplace_back(*number, times);
    return number.has_value();
  });
  if (!is_translated) return std::nullopt;
  if (call.is(Gives::NewPool)) {
    is_compound_ = true;
    if (!std::ranges::all_of(terms, [](auto const& term) { return term.second.is(1); })) return std::nullopt;
    return Symbol{sorted_down(terms | views::transform([](auto const& term) { return term.first; }) | to_vector)};
  }
  if (!call.is(Op::Add)) return terms.empty() ? std::nullopt : Found{Symbol{extreme_among(terms, *call.builtin->op)}};
  JointNumber total = 0;
  for (auto const& [term, times] : terms) total = total + repeated(term, times);
  return Symbol{total};
}

}  // namespace dice
