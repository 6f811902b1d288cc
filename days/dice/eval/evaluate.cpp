// The walk over the tree.
#include <bit>
#include <tabletop/cost.hpp>
#include <tabletop/plain.hpp>

#include "answer_sheet.hpp"
#include "dice/parse/parser.hpp"
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

Value tuple_of(Expr const& expr, Env const& env) {
  std::vector<OutcomeType*> places;
  OutcomeType::Tuple known;
  std::vector<std::pair<std::size_t, DieRoll>> random;
  for (Expr const& arg : expr.args) {
    Value const value = evaluate(arg, env);
    if (value.type() != nullptr && value.type()->is_tuple()) arg.place.fail("a tuple holds only numbers and names");
    if (value.certain() == nullptr) random.emplace_back(known.size(), value.outcomes());
    known.push_back(value.certain() != nullptr ? *value.certain() : 0);
    places.push_back(value.type());
  }
  OutcomeType* const type = env.calls.types.tuples(places);
  if (random.empty()) return Value{type->code_of(known)}.typed(type);
  TupleRoll tuples{known};
  for (auto const& [place, roll] : random) {
    auto const with = [at = place](OutcomeType::Tuple tuple, Int outcome) {
      tuple[at] = outcome;
      return tuple;
    };
    tuples = combine(with, tuples, roll);
  }
  return Value{type->codes_of(tuples)}.typed(type);
}

Value local(Expr const& expr, Env const& env) {
  Value const& value = env.locals[static_cast<std::size_t>(expr.slot)];
  cutoff->risk += value.risk;
  return value;
}

Value dispatch(Expr const& expr, Env const& env, Demand demand) {
  switch (expr.kind) {
    case NodeKind::Quoted: return Value{expr.code}.typed(env.calls.types.names());
    case NodeKind::Decimal: expr.place.fail("a roll has only whole numbers; a decimal can stand beside a figure");
    case NodeKind::Tuple: return tuple_of(expr, env);
    case NodeKind::Local: return local(expr, env);
    case NodeKind::Global: return env.calls.use_recipe(expr, demand);
    case NodeKind::Call: return env.calls.call(expr, env, demand);
    case NodeKind::Let: return binding(expr, env, demand);
    case NodeKind::Given: return given(expr, env, demand);
    case NodeKind::Check: return check(expr, env, demand);
    case NodeKind::If: return conditional(expr, env, demand);
    case NodeKind::Table: return table(expr, env, demand);
    case NodeKind::Prefix: return (expr.ops[0] == Op::Not ? negation : prefix_operation)(expr, env, demand);
    case NodeKind::Sum: return sum_of_terms(expr, env, demand);
    case NodeKind::Product: return product_of_factors(expr, env, demand);
    case NodeKind::Logic: return logic(expr, env, demand);
    case NodeKind::Compare: return comparison(expr, env, demand);
    case NodeKind::In: return membership(expr, env, demand);
    case NodeKind::Contains: return containment(expr, env, demand);
    case NodeKind::Dice: return like_dice(expr, env, demand);
    case NodeKind::Sides:
    case NodeKind::ZeroSides: return die_of_sides(expr, env, demand);
    case NodeKind::List: return die_of_faces(expr, env, demand);
    case NodeKind::Members: return members(expr, env, demand);
    case NodeKind::Join: return joined_pools(expr, env, demand);
    case NodeKind::Modified: return modified(expr, env, demand);
    case NodeKind::Builtin: return (expr.is_loop_over() ? looped : expr.builtin->evaluate)(expr, env, demand);
    default: throw std::logic_error{"this node is only a piece of another"};
  }
}

/// A subexpression that needs fewer names than what is around it is remembered by the values of those.
Value reused(Expr const& expr, Env const& env, Demand demand) {
  auto const key = std::make_unique<Call>(Call{&expr, demand, {}});  // off the stack, which recursion needs
  for (NameSet names = expr.needs; names != 0; names &= names - 1) {
    Value const& local = env.locals[static_cast<std::size_t>(std::countr_zero(names))];
    if (local.certain() == nullptr) return dispatch(expr, env, demand);
    key->arguments.push_back(local);
  }
  cost::recall(0);
  return env.calls.memo.remembered(*key, [&] { return dispatch(expr, env, demand).as(demand); });
}

/// Whether its mean and variance follow from those of its operands.
bool adds_up(Expr const& expr) {
  switch (expr.kind) {
    case NodeKind::Sum:
    case NodeKind::Join:
    case NodeKind::Dice: return true;
    case NodeKind::Prefix: return expr.ops[0] != Op::Not;
    case NodeKind::Product: return expr.ops.size() == 1 && expr.ops[0] == Op::Multiply;
    case NodeKind::Modified:
      return std::ranges::all_of(std::span{expr.args}.subspan(1), changes_each_die, &Expr::modifier);
    case NodeKind::Global: return expr.definition != nullptr && !expr.definition->recurs;
    default: return (expr.is(Op::Add) || expr.is(Gives::NewPool)) && !expr.is_loop_over();
  }
}

/// Whether it hands on the mean of a rule, whose distribution is then never needed.
bool hands_on_rule(Expr const& expr) {
  if (!expr.traits.recurs || expr.kind == NodeKind::Logic || expr.kind == NodeKind::Prefix) return false;
  return expr.definition != nullptr || expr.is(Op::Add) || (!expr.args.empty() && expr.passes_on(expr.args.size() - 1));
}

/// What is demanded of the expression's own function, which may be more than is demanded of the expression.
Demand own_demand(Expr const& expr, Demand demand) {
  if (demand == Demand::Total || demand == Demand::Dice) return demand;
  bool const suffices = adds_up(expr) || (demand == Demand::Mean && hands_on_rule(expr));
  return suffices && !PlainMethods::only() ? demand : Demand::Total;
}

}  // namespace

Value evaluate(Expr const& expr, Env const& env, Demand demand) {
  if (expr.kind == NodeKind::Number) return expr.number;
  if (env.answers != nullptr) {
    if (!env.answers->concerns(expr)) return evaluate(expr, {env.calls, env.locals}, demand);
    if (auto answer = env.answers->value_of(expr, env, demand)) return *answer;
  }
  if (expr.kind == NodeKind::Local && env.locals[static_cast<std::size_t>(expr.slot)].certain() != nullptr) {
    return local(expr, env);
  }
  return expr.place.blame([&] {
    cost::descend(1 + expr.args.size() / 4);  // with those that return above
    OwnRisk const own_risk;
    bool const plain = PlainMethods::only();
    Demand const own = own_demand(expr, demand);
    Value value = expr.reusable && !plain && env.answers == nullptr ? reused(expr, env, own) : dispatch(expr, env, own);
    if (value.certain() == nullptr) value = value.as(own).as(plain ? own : demand);
    value.risk = cutoff->risk;
    return value;
  });
}

Values evaluate_each(std::span<Expr const> exprs, Env const& env) {
  return exprs | views::transform([&](Expr const& expr) { return evaluate(expr, env); }) | to_vector;
}

DieRoll total(Expr const& expr, Env const& env) {
  return expr.place.blame([&] { return evaluate(expr, env).total(); });
}

Value condition(Expr const& expr, Env const& env) {
  Value value = evaluate(expr, env);
  if (value.endless() != nullptr) value = value.cut();
  require_condition(value, expr);
  return value;
}

Int fixed(Expr const& expr, Env const& env, std::string_view role) {
  Value const value = evaluate(expr, env);
  if (value.fixed() != nullptr) return *value.fixed();
  if (value.type() != nullptr) expr.place.fail(fmt::format("{} takes numbers, not {}", role, describe(value.type())));
  expr.place.fail(fmt::format(
      "{} cannot be random; roll it first, as in n <- d4; d(n). For several rolls of one recipe, use pool(n, x)",
      role));
}

ValueSet listed_values(std::span<Expr const> items, Env const& env, std::string_view role, bool may_be_empty) {
  ValueSet found;
  cost::visit(items.size());
  for (auto const& item : items) {
    bool const is_range = item.kind == NodeKind::Range;
    Value const first = is_range ? fixed(item.args[0], env, role) : evaluate(item, env);
    if (&item == &items.front()) found.type = first.type();
    item.place.blame([&] { require_alike(found.type, first.type()); });
    if (first.certain() == nullptr && found.type != nullptr) item.place.fail(fmt::format("{} cannot be random", role));
    Int const low = first.certain() != nullptr ? *first.certain() : fixed(item, env, role);
    Int const high = is_range ? fixed(item.args[1], env, role) : low;
    if (low <= high) {
      found.ranges.emplace_back(low, high);
    } else if (!may_be_empty) {
      item.place.fail(fmt::format("the range {}..{} is empty; put the lower end first", low, high));
    }
  }
  return found;
}

std::vector<std::pair<Int, Int>> listed_numbers(Expr const& faces, Env const& env, std::string_view role,
                                                bool may_be_empty) {
  auto [found, type] = listed_values(faces.args, env, role, may_be_empty);
  if (type != nullptr) faces.place.fail(fmt::format("{} takes numbers, not {}", role, describe(type)));
  return found;
}

}  // namespace dice
