// The walk over the tree.
#include "evaluator.hpp"

#include <fmt/ranges.h>

#include <bit>

#include "dice/syntax/parser.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

Value Evaluator::evaluate(Expr const& expr, Want want) {
  if (expr.form == Form::Number) return expr.number;
  if (expr.form == Form::Local && locals_[static_cast<std::size_t>(expr.slot)].value.certain() != nullptr) {
    return locals_[static_cast<std::size_t>(expr.slot)].value;
  }
  return expr.place.blame([&] {
    cost::descend();
    cost::scan(5 * expr.args.size());  // for those that return above
    Value value = expr.reusable && !PlainMethods::only() ? reused(expr, want) : dispatch(expr, want);
    if (value.pool() != nullptr) value = value.as(want);
    return value;
  });
}

Value Evaluator::reused(Expr const& expr, Want want) {
  auto const key = std::make_unique<Call>(Call{&expr, want, {}});  // off the stack, which recursion needs
  for (NameSet names = expr.needs; names != 0; names &= names - 1) {
    Value const& local = locals_[static_cast<std::size_t>(std::countr_zero(names))].value;
    if (local.certain() == nullptr) return dispatch(expr, want);
    key->arguments.push_back(local);
  }
  return memo_.remembered(*key, [&] { return dispatch(expr, want).as(want); });
}

Value Evaluator::dispatch(Expr const& expr, Want want) {
  switch (expr.form) {
    case Form::Quoted: return Value{expr.code}.shaped(shapes_.names());
    case Form::Tuple: return tuple(expr);
    case Form::Local: return locals_[static_cast<std::size_t>(expr.slot)].value;
    case Form::Global: return global(expr, want);
    case Form::Call: return call(expr, want);
    case Form::Let: return binding(expr, want);
    case Form::Given: return given(expr, want);
    case Form::Check: return check(expr, want);
    case Form::If: return conditional(expr, want);
    case Form::Prefix: return prefix(expr);
    case Form::Sum: return sum(expr);
    case Form::Product: return product(expr);
    case Form::Logic: return logic(expr);
    case Form::Compare: return compare(expr, each(expr.args));
    case Form::In: return membership(expr);
    case Form::Dice: return dice(expr.args[0], expr.args[1], want);
    case Form::Sides:
    case Form::ZeroSides: return sides(expr);
    case Form::Faces: return faces(expr);
    case Form::Members: return members(expr);
    case Form::Join: return join(expr);
    case Form::Modified: return modified(expr);
    case Form::Builtin: return builtin(expr, want);
    default: throw std::logic_error{"this node is only a part of another"};
  }
}

Value Evaluator::builtin(Expr const& expr, Want want) {
  if (expr.is(Role::Figure)) expr.place.fail(fmt::format(errors::figure_in_roll, expr.name));
  check_arguments(expr);
  if (expr.is_loop_over()) return loop(expr, want);
  switch (expr.builtin->role) {
    case Role::MakesDice: return dice(expr.args[0], expr.args[1], want);
    case Role::OnTotals: return function_of_totals(expr);
    case Role::OnPools: return function_of_pools(expr);
    case Role::Folds: return fold(expr);
    case Role::Chooses: return choice(expr, want);
    default: return function_of_pool(expr);
  }
}

Values Evaluator::each(std::vector<Expr> const& args) {
  Values values;
  values.reserve(args.size());
  for (Expr const& arg : args) values.push_back(evaluate(arg));
  return values;
}

DieRoll Evaluator::total(Expr const& expr) {
  return expr.place.blame([&] { return evaluate(expr).total(); });
}

Value Evaluator::condition(Expr const& expr) {
  Value value = evaluate(expr);
  require_condition(value, expr);
  return value;
}

Int Evaluator::fixed(Expr const& expr, std::string_view role) {
  Value const value = evaluate(expr);
  if (value.fixed() != nullptr) return *value.fixed();
  if (value.shape() != nullptr) expr.place.fail(fmt::format("{} takes numbers, not {}", role, describe(value.shape())));
  expr.place.fail(fmt::format(
      "{} cannot be random; roll it first, as in n <- d4; d(n). For several rolls of one recipe, use pool(n, x)",
      role));
}

Listed Evaluator::listed_values(Expr const& faces, std::string_view role, bool may_be_empty) {
  Listed found;
  for (auto const& item : faces.args) {
    bool const is_range = item.form == Form::Range;
    Value const first = is_range ? fixed(item.args[0], role) : evaluate(item);
    if (&item == &faces.args.front()) found.shape = first.shape();
    item.place.blame([&] { require_alike(found.shape, first.shape()); });
    if (first.certain() == nullptr && found.shape != nullptr) item.place.fail(fmt::format("{} cannot be random", role));
    Int const low = first.certain() != nullptr ? *first.certain() : fixed(item, role);
    Int const high = is_range ? fixed(item.args[1], role) : low;
    if (low <= high) {
      found.ranges.emplace_back(low, high);
    } else if (!may_be_empty) {
      item.place.fail(fmt::format("the range {}..{} is empty; put the lower end first", low, high));
    }
  }
  return found;
}

std::vector<std::pair<Int, Int>> Evaluator::ranges(Expr const& faces, std::string_view role) {
  auto [found, shape] = listed_values(faces, role);
  if (shape != nullptr) faces.place.fail(fmt::format("{} takes numbers, not {}", role, describe(shape)));
  return found;
}

std::string Evaluator::text_of(Int outcome, Shape const* shape) const {
  if (shape == nullptr) return std::to_string(outcome);
  if (!shape->is_tuple()) return quoted_names_[static_cast<std::size_t>(outcome)];
  std::vector<std::string> places;
  for (Int const place : shape->tuple_of(outcome)) places.push_back(text_of(place, shape->places()[places.size()]));
  return fmt::format("({})", fmt::join(places, ", "));
}

Value Evaluator::tuple(Expr const& expr) {
  std::vector<Shape*> places;
  Shape::Tuple known;
  std::vector<std::pair<std::size_t, DieRoll>> random;
  for (Expr const& arg : expr.args) {
    Value const value = evaluate(arg);
    if (value.shape() != nullptr && value.shape()->is_tuple()) arg.place.fail("a tuple holds only numbers and names");
    if (value.certain() == nullptr) random.emplace_back(known.size(), value.outcomes());
    known.push_back(value.certain() != nullptr ? *value.certain() : 0);
    places.push_back(value.shape());
  }
  Shape* const shape = shapes_.tuples(places);
  if (random.empty()) return Value{shape->code_of(known)}.shaped(shape);
  TupleRoll tuples{known};
  for (auto const& [place, roll] : random) {
    auto const with = [at = place](Shape::Tuple tuple, Int outcome) { return tuple[at] = outcome, tuple; };
    tuples = combine(with, tuples, roll);
  }
  return Value{shape->codes_of(tuples)}.shaped(shape);
}

}  // namespace dice
