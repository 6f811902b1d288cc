#include "translator.hpp"

#include <tabletop/cost.hpp>

#include "operations.hpp"
#include "pool_fold.hpp"

#include <numeric>

namespace dice {

using namespace tabletop;

namespace {

bool is_condition(JointNumber number) { return number.bounds().low >= 0 && number.bounds().high <= 1; }

/// A condition that is neither 0 nor 1 is an error.
JointNumber checked_condition(JointNumber number) {
  return is_condition(number) ? number : select(number == 0 || number == 1, number, JointNumber{1} / 0);
}

}  // namespace

JointNumber apply(JointNumber a, Op op, JointNumber b) {
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide:
    case Op::Floor: return a / b;
    case Op::Ceil: return 0 - (0 - a) / b;
    case Op::Remainder: return a % b;
    case Op::And: return a && b;
    case Op::Or: return a || b;
    case Op::Min: return min_of(a, b);
    case Op::Max: return max_of(a, b);
    default: return compare(a, relation_of(op), b);
  }
}

Int certain_or_failing(std::function<Value()> const& work_out, OutcomeType const* type) {
  try {
    Value const value = work_out();
    if (value.certain() != nullptr && value.type() == type && value.risk == 0) return *value.certain();
  } catch (InputPastLimit const&) {
    throw;
  } catch (InputError const& error) {
    throw std::domain_error{error.what()};
  }
  throw std::domain_error{"this is not one certain outcome"};
}

Translator::Translator(JointRoll& roll, Env const& env)
    : roll_{&roll}, calls_{&env.calls}, locals_{env.locals, std::vector<Name>(env.locals.size())} {}

bool Translator::bind_pools(std::span<Int const> slots) {
  return std::ranges::all_of(slots, [&](Int slot) {
    Name& name = locals_.names[static_cast<std::size_t>(slot)];
    name = {Name::Is::Symbol, symbol_of(locals_.values[static_cast<std::size_t>(slot)].cut())};
    return name.symbol.has_value();
  });
}

bool Translator::mentions(Expr const& expr, Name::Is what) const {
  return any_node(expr, [&](Expr const& part) {
    cost::scan(2);
    return part.kind == NodeKind::Local && part.slot < std::ssize(locals_.names) &&
           locals_.names[static_cast<std::size_t>(part.slot)].is == what;
  });
}

/// Whether it is the same whatever the pools show. It may still roll.
bool Translator::is_constant(Expr const& expr) const {
  return !mentions(expr, Name::Is::Symbol) && !mentions(expr, Name::Is::Unknown);
}

/// For what a loop goes over. A pool whose only use is that loop has not been rolled.
bool Translator::has_known_values(Expr const& over) const {
  return is_constant(over) &&
         (over.kind != NodeKind::Local || !is_unrolled_pool(locals_.values[static_cast<std::size_t>(over.slot)]));
}

Value Translator::evaluated(Expr const& expr, Demand demand) {
  return evaluate(expr, {*calls_, locals_.values}, demand);
}

/// A random value becomes a part of the joint roll, unless it is endless: left whole, that may have an exact answer.
Translator::Found Translator::symbol_of(Value const& value) {
  if (value.restriction() != Value::Restriction::None || value.endless() != nullptr ||
      value.endless_pool() != nullptr) {
    return std::nullopt;
  }
  if (value.certain() != nullptr) return Symbol{*value.certain(), value.type()};
  if (no_new_rolls_ > 0 && (value.pool() == nullptr || !is_rolled(*value.pool()))) return std::nullopt;
  if (value.pool() != nullptr) return Symbol{(*roll_)(*value.pool()), value.type()};
  return Symbol{(*roll_)(value.outcomes()), value.type()};
}

/// Adds so many names for what is rolled, and gives false if they are unknown.
bool Translator::bind(Binding& binding, Expr const& roll, std::size_t names, Usage usage) {
  Demand const demand = usage.demand;
  Found symbol;
  if (is_constant(roll)) {
    OwnRisk const of_roll;
    Value const value = evaluated(roll, demand);
    if (value.certain() != nullptr && names == 1) {
      binding.add(value);
      return true;
    }
    symbol = symbol_of(usage.must_roll && usage.demand == Demand::Dice ? value.cut() : value);
    if (!symbol) cutoff->risk = 0;
  } else {
    symbol = translate(roll, demand);
    if (Number const number = symbol || demand == Demand::Dice ? std::nullopt : branch(roll)) symbol = Symbol{*number};
  }
  OutcomeType* const type = symbol ? symbol->type : nullptr;
  if (symbol && names == 1) {
    binding.add(std::move(*symbol));
    return true;
  }
  bool const takes_apart = type != nullptr && type->places().size() == names && symbol->dice() == nullptr;
  for (std::size_t place = 0; place < names; ++place) {
    if (!takes_apart) {
      binding.add(0, {Name::Is::Unknown});
    } else if (auto const* const tuple = std::get_if<Symbol::Tuple>(&symbol->form)) {
      binding.add(Symbol{tuple->places[place], type->places()[place]});
    } else {
      auto const place_of = [=](std::span<Int const> code) { return type->tuple_of(code.front())[place]; };
      binding.add(Symbol{call(place_of, {&std::get<JointNumber>(symbol->form), 1}), type->places()[place]});
    }
  }
  return takes_apart;
}

std::optional<Questions> Translator::questions_in(Expr const& expr, Demand demand) {
  Questions questions;
  return find(expr, demand, 1, questions) ? std::optional{std::move(questions)} : std::nullopt;
}

/// The guard says whether the expression is reached. Where it is not, its answers are 0, and so tell no cases apart.
bool Translator::find(Expr const& expr, Demand demand, JointNumber guard, Questions& questions) {
  cost::descend();
  if (guard.is(0) || !mentions(expr, Name::Is::Symbol)) return true;
  if (demand != Demand::Dice && !expr.is_piece()) {
    if (Found const symbol = translate(expr, Demand::Total)) return add_question(expr, *symbol, guard, questions);
  }
  if (expr.kind == NodeKind::Local) return false;
  questions.sheet.add_holder(expr);
  if (expr.kind == NodeKind::Let) return find_in_let(expr, demand, guard, questions);
  if (expr.kind == NodeKind::Loop) return find_in_loop(expr, demand, guard, questions);
  return find_in_parts(expr, demand, guard, questions);
}

bool Translator::find_in_parts(Expr const& expr, Demand demand, JointNumber guard, Questions& questions) {
  // `floor` and `ceil` take their division apart, so it cannot be a question.
  if (expr.is(Takes::Division)) return find_in_parts(expr.args[0], Demand::Total, guard, questions);
  // A chooser must not know what an option rolls, and a `given` makes its own rolls again.
  Raised const forbidding{no_new_rolls_, expr.is(Takes::Options) || expr.kind == NodeKind::Given};
  bool const has_conditions = expr.kind == NodeKind::If || expr.kind == NodeKind::Filter ||
                              expr.kind == NodeKind::Check || expr.kind == NodeKind::Logic;
  JointNumber here = guard;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Expr const& part = expr.args[i];
    if (here.is(0) && guard.is(0)) break;
    if (!find(part, calls_->analysis.demand_on_part(expr, i, demand), here, questions)) return false;
    here = guard;
    Number const test =
        has_conditions && i + 1 < expr.args.size() && !expr.is_branch(i) ? truth_of(part, questions) : std::nullopt;
    if (!test) continue;
    JointNumber const holds = *test;
    here = guard && (expr.kind == NodeKind::Logic && expr.ops[0] == Op::Or ? !holds : holds);
    guard = expr.kind == NodeKind::If ? guard && !holds : here;
  }
  return true;
}

/// Of a condition that has just been searched. Translating it again might roll something anew.
Translator::Number Translator::truth_of(Expr const& test, Questions& questions) {
  Number number = questions.latest == &test ? Number{questions.numbers.back()} : std::nullopt;
  questions.latest = nullptr;
  if (is_constant(test) && !test.traits.random) {
    Value const value = evaluated(test, Demand::Total);
    if (value.fixed() != nullptr) number = *value.fixed();
  }
  return number && is_condition(*number) ? number : std::nullopt;
}

bool Translator::find_in_let(Expr const& let, Demand demand, JointNumber guard, Questions& questions) {
  Usage const usage = calls_->analysis.usage_in(let, demand);
  bool is_known = false;
  {
    Binding binding{*this};
    is_known = bind(binding, let.args[0], let.binds.size(), usage);
    if (!find(let.args[1], demand, guard, questions)) return false;
    bool const is_symbol = is_known && locals_.names.back().is == Name::Is::Symbol;
    if (!questions.sheet.agrees_on_binding(let, is_symbol)) return false;
  }
  return is_known || find(let.args[0], usage.demand, guard, questions);
}

bool Translator::find_in_loop(Expr const& loop, Demand demand, JointNumber guard, Questions& questions) {
  if (!has_known_values(loop.args[0])) return false;
  return std::ranges::all_of(loop_values(loop.args[0], {*calls_, locals_.values}), [&](Value const& value) {
    if (value.certain() == nullptr) return false;
    Binding binding{*this};
    binding.add(value);
    loops_.push_back({loop.slot, *value.certain()});
    ranges::scope_exit const undo{[&] { loops_.pop_back(); }};
    return find(loop.args[1], demand, guard, questions);
  });
}

bool Translator::add_question(Expr const& expr, Symbol const& symbol, JointNumber guard, Questions& questions) {
  auto const* const tuple = std::get_if<Symbol::Tuple>(&symbol.form);
  AnswerSheet::Answer const answer{questions.numbers.size(), symbol.type, tuple != nullptr};
  for (JointNumber const number : tuple != nullptr ? tuple->places : std::vector{std::get<JointNumber>(symbol.form)}) {
    questions.numbers.push_back(select(guard, number, 0));
  }
  questions.latest = symbol.number() != nullptr ? &expr : nullptr;
  return questions.sheet.add_question(expr, loops_, answer);
}

/// Used as a number, a pool is its total.
Translator::Found Translator::translate(Expr const& expr, Demand demand) {
  cost::descend();
  Found symbol = translate_node(expr, demand);
  if (!symbol || demand == Demand::Dice) return symbol;
  if (auto const* const sorted = std::get_if<Symbol::Sorted>(&symbol->form)) {
    return Symbol{std::accumulate(sorted->dice.begin(), sorted->dice.end(), JointNumber{0})};
  }
  if (symbol->dice() == nullptr) return symbol;
  return symbol->type == nullptr ? Found{Symbol{queried(sum(*symbol->dice()))}} : std::nullopt;
}

Translator::Found Translator::translate_node(Expr const& expr, Demand demand) {
  auto const as_symbol = [](Number number) { return number ? Found{Symbol{*number}} : std::nullopt; };
  if (expr.is_piece() || mentions(expr, Name::Is::Unknown)) return std::nullopt;
  if (!mentions(expr, Name::Is::Symbol)) {
    // A total that is only added to an answer is better added afterwards.
    if (expr.traits.random && demand != Demand::Dice) return std::nullopt;
    Value const value = evaluated(expr, demand);
    return demand == Demand::Dice || value.certain() != nullptr ? symbol_of(value) : std::nullopt;
  }
  switch (expr.kind) {
    case NodeKind::Local: return locals_.names[static_cast<std::size_t>(expr.slot)].symbol;
    case NodeKind::Let: return of_let(expr, demand);
    case NodeKind::Call: return of_call(expr, demand);
    case NodeKind::Builtin: return of_builtin(expr);
    case NodeKind::Join:
    case NodeKind::Members: return of_dice(expr);
    case NodeKind::Modified: return of_modified(expr);
    case NodeKind::Sum:
    case NodeKind::Product:
    case NodeKind::Prefix:
    case NodeKind::Logic: return as_symbol(of_arithmetic(expr));
    case NodeKind::Compare:
    case NodeKind::In:
    case NodeKind::Contains: return as_symbol(of_comparison(expr));
    case NodeKind::If: return demand == Demand::Dice ? std::nullopt : as_symbol(of_if(expr));
    default: return std::nullopt;
  }
}

Translator::Found Translator::of_let(Expr const& let, Demand demand) {
  Binding binding{*this};
  if (!bind(binding, let.args[0], let.binds.size(), calls_->analysis.usage_in(let, demand))) return std::nullopt;
  return translate(let.args[1], demand);
}

/// The function's body takes the place of the call. A recursion is followed only while constants steer it.
Translator::Found Translator::of_call(Expr const& call, Demand demand) {
  Definition const* const function = call.definition;
  if (function == nullptr || depth_ == limits::nesting || (function->recurs && guards_ > 0)) return std::nullopt;
  Locals inner;
  for (std::size_t i = 0; i < call.args.size(); ++i) {
    if ((*function->parameters)[i].recipe && call.args[i].traits.random) return std::nullopt;
    Binding binding{*this};
    if (!bind(binding, call.args[i], 1, calls_->analysis.parameters(*function, demand)[i])) return std::nullopt;
    inner.values.push_back(locals_.values.back());
    inner.names.push_back(locals_.names.back());
  }
  Raised const deeper{depth_};
  std::swap(locals_, inner);
  std::vector<AnswerSheet::LoopValue> outer_loops = std::exchange(loops_, {});
  ranges::scope_exit const undo{[&] {
    std::swap(locals_, inner);
    loops_ = std::move(outer_loops);
  }};
  Found const body = translate(function->body, demand);
  Number const number = body || demand == Demand::Dice || function->recurs ? std::nullopt : branch(function->body);
  return number ? Symbol{*number} : body;
}

Translator::Number Translator::operand(Expr const& expr) {
  Found const symbol = translate(expr, Demand::Total);
  if (!symbol) return by_evaluating(expr);
  return symbol->number() != nullptr ? Number{*symbol->number()} : std::nullopt;
}

/// Only evaluating it would show whether it is a name.
Translator::Number Translator::branch(Expr const& expr) {
  if (!calls_->types.has_names()) return operand(expr);
  Found const symbol = translate(expr, Demand::Total);
  return symbol && symbol->number() != nullptr ? Number{*symbol->number()} : std::nullopt;
}

/// Any other expression that rolls nothing is a function of the questions in it.
Translator::Number Translator::by_evaluating(Expr const& expr) {
  if (expr.traits.random || expr.traits.tuple || expr.kind == NodeKind::Local || mentions(expr, Name::Is::Unknown)) {
    return std::nullopt;
  }
  auto const questions = std::make_shared<Questions>();
  std::vector<AnswerSheet::LoopValue> outer_loops = std::exchange(loops_, {});
  ranges::scope_exit const undo{[&] { loops_ = std::move(outer_loops); }};
  questions->sheet.add_holder(expr);
  bool const is_found = expr.kind == NodeKind::Let ? find_in_let(expr, Demand::Total, 1, *questions)
                                                   : find_in_parts(expr, Demand::Total, 1, *questions);
  if (!is_found) return std::nullopt;
  auto const work_out = [&expr, questions, calls = calls_,
                         values = locals_.values](std::span<Int const> numbers) mutable {
    questions->sheet.fill_in(numbers);
    return certain_or_failing([&] { return evaluate(expr, {*calls, values, &questions->sheet}); }, nullptr);
  };
  return call(work_out, questions->numbers);
}

Translator::Number Translator::of_arithmetic(Expr const& expr) {
  bool const is_logic = tabletop::is_logic(expr.ops[0].kind);
  Number result = is_logic ? of_condition(expr.args[0]) : operand(expr.args[0]);
  if (result && expr.kind == NodeKind::Prefix) {
    return apply(is_logic ? 1 : 0, is_logic ? Op::Subtract : expr.ops[0].kind, *result);
  }
  for (std::size_t i = 1; i < expr.args.size() && result; ++i) {
    if (is_logic && result->is(expr.ops[0] == Op::Or ? 1 : 0)) break;
    // What stands on the right of `*` is rolled once for each of the left.
    if (expr.ops[i - 1] == Op::Multiply && expr.args[i].traits.random) return std::nullopt;
    Raised const guarded{guards_, is_logic && result->constant() == nullptr};
    Number const next = is_logic ? of_condition(expr.args[i]) : operand(expr.args[i]);
    result = next ? Number{apply(*result, expr.ops[i - 1].kind, *next)} : std::nullopt;
  }
  return result;
}

Translator::Number Translator::of_condition(Expr const& expr) {
  Number const number = operand(expr);
  return number ? Number{checked_condition(*number)} : std::nullopt;
}

Translator::Number Translator::of_comparison(Expr const& expr) {
  if (expr.kind == NodeKind::Contains) {
    Found const pool = translate(expr.args[1], Demand::Dice);
    Number const sought = pool && pool->dice() != nullptr ? target(expr.args[0], pool->type) : std::nullopt;
    if (!sought) return std::nullopt;
    return queried(score(*pool->dice(), [&](Int face) { return *sought == face; })) > 0;
  }
  Number left = branch(expr.args[0]);
  if (!left) return std::nullopt;
  if (expr.kind == NodeKind::In) {
    if (!is_constant(expr.args[1])) return std::nullopt;
    JointNumber any = 0;
    for (auto const& [low, high] : listed_numbers(expr.args[1], {*calls_, locals_.values}, "a member of a set")) {
      any = any || (low == high ? *left == low : *left >= low && *left <= high);
    }
    return any;
  }
  JointNumber all = 1;
  for (std::size_t i = 0; i < expr.ops.size(); ++i) {
    Number const right = branch(expr.args[i + 1]);
    if (!right) return std::nullopt;
    all = all && apply(*left, expr.ops[i].kind, *right);
    left = right;
  }
  return all;
}

Translator::Number Translator::of_if(Expr const& expr) {
  std::vector<std::pair<JointNumber, JointNumber>> cases;
  Raised const restoring{guards_, false};
  std::size_t at = 0;
  for (; at + 1 < expr.args.size(); at += 2) {
    Number const holds = of_condition(expr.args[at]);
    if (!holds) return std::nullopt;
    if (holds->is(0)) continue;
    if (holds->is(1)) {
      ++at;
      break;
    }
    ++guards_;
    Number const result = branch(expr.args[at + 1]);
    if (!result) return std::nullopt;
    cases.emplace_back(*holds, *result);
  }
  Number rest = branch(expr.args[at]);
  for (auto const& [holds, result] : std::views::reverse(cases)) {
    rest = rest ? Number{select(holds, result, *rest)} : rest;
  }
  return rest;
}

}  // namespace dice
