// The walk over the tree.
#include <bit>
#include <tabletop/cost.hpp>
#include <tabletop/plain.hpp>

#include "dice/parse/parser.hpp"
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

Value tuple_of(Expr const& expr, Env const& env) {
  std::vector<Shape*> places;
  Shape::Tuple known;
  std::vector<std::pair<std::size_t, DieRoll>> random;
  for (Expr const& arg : expr.args) {
    Value const value = evaluate(arg, env);
    if (value.shape() != nullptr && value.shape()->is_tuple()) arg.place.fail("a tuple holds only numbers and names");
    if (value.certain() == nullptr) random.emplace_back(known.size(), value.outcomes());
    known.push_back(value.certain() != nullptr ? *value.certain() : 0);
    places.push_back(value.shape());
  }
  Shape* const shape = env.calls.shapes.tuples(places);
  if (random.empty()) return Value{shape->code_of(known)}.shaped(shape);
  TupleRoll tuples{known};
  for (auto const& [place, roll] : random) {
    auto const with = [at = place](Shape::Tuple tuple, Int outcome) { return tuple[at] = outcome, tuple; };
    tuples = combine(with, tuples, roll);
  }
  return Value{shape->codes_of(tuples)}.shaped(shape);
}

Value local(Expr const& expr, Env const& env) {
  Value const& value = env.locals[static_cast<std::size_t>(expr.slot)];
  cutoff->risk += value.risk;
  return value;
}

Value dispatch(Expr const& expr, Env const& env, Want want) {
  switch (expr.form) {
    case Form::Quoted: return Value{expr.code}.shaped(env.calls.shapes.names());
    case Form::Tuple: return tuple_of(expr, env);
    case Form::Local: return local(expr, env);
    case Form::Global: return env.calls.use_recipe(expr, want);
    case Form::Call: return env.calls.call(expr, env, want);
    case Form::Let: return binding(expr, env, want);
    case Form::Given: return given(expr, env, want);
    case Form::Check: return check(expr, env, want);
    case Form::If: return conditional(expr, env, want);
    case Form::Table: return table(expr, env, want);
    case Form::Prefix: return (expr.ops[0].symbol == "not" ? negation : prefix_operation)(expr, env, want);
    case Form::Sum: return sum_of_terms(expr, env, want);
    case Form::Product: return product_of_factors(expr, env, want);
    case Form::Logic: return logic(expr, env, want);
    case Form::Compare: return comparison(expr, env, want);
    case Form::In: return membership(expr, env, want);
    case Form::Dice: return like_dice(expr, env, want);
    case Form::Sides:
    case Form::ZeroSides: return die_of_sides(expr, env, want);
    case Form::List: return die_of_faces(expr, env, want);
    case Form::Members: return members(expr, env, want);
    case Form::Join: return joined_pools(expr, env, want);
    case Form::Modified: return modified(expr, env, want);
    case Form::Builtin:
      check_arguments(expr);
      return (expr.is_loop_over() ? looped : expr.builtin->evaluate)(expr, env, want);
    default: throw std::logic_error{"this node is only a piece of another"};
  }
}

/// A subexpression that needs fewer names than what is around it is remembered by the values of those.
Value reused(Expr const& expr, Env const& env, Want want) {
  auto const key = std::make_unique<Call>(Call{&expr, want, {}});  // off the stack, which recursion needs
  for (NameSet names = expr.needs; names != 0; names &= names - 1) {
    Value const& local = env.locals[static_cast<std::size_t>(std::countr_zero(names))];
    if (local.certain() == nullptr) return dispatch(expr, env, want);
    key->arguments.push_back(local);
  }
  cost::recall(0);
  return env.calls.memo.remembered(*key, [&] { return dispatch(expr, env, want).as(want); });
}

/// Whether its mean and variance follow from those of its operands.
bool adds_up(Expr const& expr) {
  switch (expr.form) {
    case Form::Sum:
    case Form::Join:
    case Form::Dice: return true;
    case Form::Prefix: return expr.ops[0].symbol != "not";
    case Form::Product: return expr.ops.size() == 1 && expr.ops[0].symbol == "*";
    case Form::Modified: return std::ranges::all_of(std::span{expr.args}.subspan(1), changes_each_die, &Expr::modifier);
    case Form::Global: return expr.definition != nullptr && !expr.definition->recurs;
    default: return (expr.is("sum") || expr.is("pool")) && !expr.is_loop_over();
  }
}

}  // namespace

Value evaluate(Expr const& expr, Env const& env, Want want) {
  if (expr.form == Form::Number) return expr.number;
  if (expr.form == Form::Local && env.locals[static_cast<std::size_t>(expr.slot)].certain() != nullptr) {
    return local(expr, env);
  }
  return expr.place.blame([&] {
    cost::descend(1 + expr.args.size() / 4);  // with those that return above
    OwnRisk const own_risk;
    bool const plain = PlainMethods::only();
    Want const own = want == Want::Moments && (plain || !adds_up(expr)) ? Want::Total : want;
    Value value = expr.reusable && !plain ? reused(expr, env, own) : dispatch(expr, env, own);
    if (value.certain() == nullptr && value.steps() == nullptr) value = value.as(own).as(plain ? own : want);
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
  if (value.shape() != nullptr) expr.place.fail(fmt::format("{} takes numbers, not {}", role, describe(value.shape())));
  expr.place.fail(fmt::format(
      "{} cannot be random; roll it first, as in n <- d4; d(n). For several rolls of one recipe, use pool(n, x)",
      role));
}

Listed listed_values(std::span<Expr const> items, Env const& env, std::string_view role, bool may_be_empty) {
  Listed found;
  cost::visit(items.size());
  for (auto const& item : items) {
    bool const is_range = item.form == Form::Range;
    Value const first = is_range ? fixed(item.args[0], env, role) : evaluate(item, env);
    if (&item == &items.front()) found.shape = first.shape();
    item.place.blame([&] { require_alike(found.shape, first.shape()); });
    if (first.certain() == nullptr && found.shape != nullptr) item.place.fail(fmt::format("{} cannot be random", role));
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
  auto [found, shape] = listed_values(faces.args, env, role, may_be_empty);
  if (shape != nullptr) faces.place.fail(fmt::format("{} takes numbers, not {}", role, describe(shape)));
  return found;
}

}  // namespace dice
