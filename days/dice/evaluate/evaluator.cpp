// The walk over the tree, and the forms that split it into cases: `<-`, `if` and `given`.
#include "evaluator.hpp"

#include <fmt/ranges.h>

#include "dice/syntax/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Dice of the present case, made to last beyond it.
Value lasting(Value const& value, Roll const& roll) {
  if (value.pool() != nullptr) return Value{roll.lasting(*value.pool()), value.caveat()}.shaped(value.shape());
  auto const gives_pool = [](auto const& step) { return step.outcome.value.pool() != nullptr; };
  if (value.steps() == nullptr || std::ranges::none_of(*value.steps(), gives_pool)) return value;
  return Value{value.steps()->transform([&](Step step) {
    step.value = lasting(step.value, roll);
    return step;
  })};
}

}  // namespace

Value Evaluator::evaluate(Expr const& expr, Want want) {
  return expr.place.blame([&] {
    cost::descend();
    if (expr.in_term && want == Want::Dice) note_anew_in_loop(expr);
    if (!expr.reusable) return dispatch(expr, want).as(want);
    return remembered({&expr, want, {}}, [&] { return dispatch(expr, want).as(want); });
  });
}

Value Evaluator::dispatch(Expr const& expr, Want want) {
  switch (expr.form) {
    case Form::Number: return expr.number;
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
    case Form::Compare: return compare(expr);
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

Value const* Evaluator::recalled(Call const& key) {
  cost::recall(memory_.size());
  auto const found = memory_.find(key);
  if (found == memory_.end()) return nullptr;
  auto const& [value, only_for] = found->second;
  if (only_for == swept_) ++swept_reads_;
  return only_for == swept_ || only_for == nullptr ? &value : nullptr;
}

void Evaluator::remember(Call key, Value const& value, Int swept_reads_before) {
  // Forgetting costs only time, whereas a deep recursion's results could fill all the memory allowed.
  if (memory_bytes_ > limits::memory_bytes / 4) {
    memory_.clear();
    memory_bytes_ = 0;
  }
  memory_bytes_ += cost::bytes_of(key.arguments, value);
  memory_.insert_or_assign(std::move(key), Memory{value, swept_reads_ == swept_reads_before ? nullptr : swept_});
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

/// The last argument of a Let or a Loop, with these values for its names.
Value Evaluator::with_locals(Expr const& binder, Values const& values, Want want) {
  Undo const undo{[this, outer = std::ssize(locals_)] { locals_.erase(locals_.begin() + outer, locals_.end()); }};
  for (std::size_t i = 0; i < values.size(); ++i) locals_.push_back({values[i], binder.binds[i]});
  return evaluate(binder.args[1], want);
}

Value Evaluator::binding(Expr const& expr, Want want) {
  bool const takes_apart = expr.binds.size() > 1;
  Usage const usage = takes_apart ? Usage{true, Want::Total} : analysis_.usage(expr.args[1], expr.slot, want);
  Value const value = evaluate(expr.args[0], usage.want);
  if (value.endless() != nullptr) total(expr.args[0]);  // which fails, and says what to do
  Shape const* const shape = value.shape();
  if (takes_apart && (shape == nullptr || shape->places().size() != expr.binds.size())) {
    expr.place.fail(
        fmt::format("these names need a tuple of {}, but the roll gives {}", expr.binds.size(), describe(shape)));
  }
  auto const body_with = [&](Value const& rolled) {
    if (!takes_apart) return with_locals(expr, {rolled}, want);
    Values places;
    for (Int const place : shape->tuple_of(*rolled.certain())) {
      places.push_back(Value{place}.shaped(shape->places()[places.size()]));
    }
    return with_locals(expr, places, want);
  };
  return usage.must_roll && value.certain() == nullptr ? roll_once(value, want, std::ref(body_with)) : body_with(value);
}

Value Evaluator::roll_once(Value const& value, Want want, std::function<Value(Value const&)> const& then) {
  auto const cases = std::make_unique<Cases>(want);  // off the stack, which recursion needs
  if (value.pool() == nullptr) {
    DieRoll const total = value.outcomes();
    for (auto const& [outcome, weight] : total) {
      Value const rolled = value.caveat() == Value::Caveat::None ? outcome : Value{DieRoll{outcome}, value.caveat()};
      cases->add(then(rolled.shaped(value.shape())), weight, total.total());
    }
    return cases->finish();
  }
  Roll roll{*value.pool()};
  do {
    Value const result = lasting(then(Value{roll.dice(), value.caveat()}.shaped(value.shape())), roll);
    cases->add(result, roll.weight(), roll.total());
  } while (roll.next());
  return cases->finish();
}

Value Evaluator::conditional(Expr const& expr, Want want) {
  std::unique_ptr<Cases> cases;
  BigInt reached;  // over `total`, the chance that no condition so far has held
  BigInt total;

  std::size_t at = 0;
  for (; at + 1 < expr.args.size(); at += 2) {
    Value const holds = condition(expr.args[at]);
    if (holds.fixed() != nullptr) {
      if (*holds.fixed() == 0) continue;
      ++at;
      break;
    }
    if (!cases) {
      cases = std::make_unique<Cases>(want);
      reached = total = 1;
    }
    DieRoll const coin = holds.total();
    BigInt const& no = coin.begin()[0].weight;
    BigInt const& yes = coin.begin()[1].weight;
    total = cost::product(total, coin.total());
    cases->add(evaluate(expr.args[at + 1], want), cost::product(reached, yes), total);
    reached = cost::product(reached, no);
  }
  Value last = evaluate(expr.args[at], want);
  if (!cases) return last;
  cases->add(last, reached, total);
  return cases->finish();
}

Value Evaluator::check(Expr const& expr, Want want) {
  DieRoll const holds = condition(expr.args[0]).total();
  if (holds.max() == 0) return taking({Step::To::Again});
  Value value = evaluate(expr.args[1], want);
  if (holds.is_certain()) return value;
  auto const cases = std::make_unique<Cases>(want);
  cases->add(taking({Step::To::Again}), holds.begin()[0].weight, holds.total());
  cases->add(value, holds.begin()[1].weight, holds.total());
  return cases->finish();
}

/// Only here, outside all the rolls that are made again, are the cases that remain scaled up to 1.
Value Evaluator::given(Expr const& expr, Want want) {
  Value value = evaluate(expr.args[0], want);
  if (value.steps() == nullptr) return value;
  auto const holds = [](Step const& step) { return step.to != Step::To::Again; };
  if (chance(*value.steps(), holds) == 0) expr.place.fail("this condition is impossible, so it can never be given");
  Dist<Step> const steps = value.steps()->given(holds);
  auto const cases = std::make_unique<Cases>(want);
  for (auto const& [step, weight] : steps) {
    cases->add(step.to == Step::To::End ? step.value : taking(step), weight, steps.total());
  }
  return cases->finish();
}

}  // namespace dice
