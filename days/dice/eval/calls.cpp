// Using recipes and calling functions.
#include <fmt/ranges.h>

#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

#include "call_graph.hpp"
#include "operations.hpp"

namespace dice {

using namespace tabletop;

// Some failures are caught and the work goes on, so each change to what is open has a scope_exit that undoes it.

Value Calls::use_recipe(Expr const& name, Demand demand) {
  if (name.definition == nullptr) {
    if (Int const* const swept = memo.read(name.name)) return *swept;
    refuse_use(name, context->names, context->labels);
  }
  Definition const& recipe = *name.definition;
  if (recipe.body.kind == NodeKind::Number) return recipe.body.number;
  auto const open = std::span{open_recipes_}.subspan(recipes_outside_);
  cost::scan(recipe.recurs ? open.size() : 0);
  if (recipe.recurs && std::ranges::count(open, &recipe) > 0) {
    name.place.fail(
        fmt::format("the recipe {} uses itself; give the new one another name, or write a function", quote(name.name)));
  }
  Call const call{&recipe.body, demand, {}, &recipe};
  Value const value = [&] {
    open_recipes_.push_back(&recipe);
    ranges::scope_exit const undo{[this] { open_recipes_.pop_back(); }};
    called_from_ = name.place;
    return name.is_tail && open_calls_.contains(call) ? deferred_call(call) : make(call);
  }();
  return value.deferred() == nullptr || name.is_tail ? value : finish(deferred_call(call), demand, name.place);
}

Call Calls::prepare(Expr const& expr, Env const& env, Demand demand) {
  if (expr.definition == nullptr) refuse_use(expr, context->names, context->labels);
  Definition const& function = *expr.definition;
  std::vector<Usage> const& usages = analysis.parameters(function, demand);
  Call call{&function.body, demand, {}, &function};
  call.arguments.reserve(expr.args.size());
  for (auto const& argument : expr.args) {
    if (argument.kind == NodeKind::Loop || argument.kind == NodeKind::Given) {
      argument.place.fail(fmt::format("your function {} hides the built-in one; rename it", quote(expr.name)));
    }
    call.arguments.push_back(evaluate(argument, env, usages[call.arguments.size()].demand));
  }
  cost::call(call.arguments.size());
  return call;
}

Value Calls::call(Expr const& expr, Env const& env, Demand demand) {
  Call call = prepare(expr, env, demand);
  if (expr.is_tail && call.function->recurs) return tail_call(call);
  called_from_ = expr.place;
  Value const value = make(call);
  return value.deferred() == nullptr || expr.is_tail ? value : finish(deferred_call(call), demand, expr.place);
}

/// Makes a call, which is open meanwhile.
Value Calls::make(Call const& call, Making making) {
  if (!call.function->recurs) return apply(call, 0, making);
  auto const entry = open_calls_.insert(call);
  if (!entry.second) {
    called_from_.fail(fmt::format(
        "this comes back to {}, which has not finished, so it must be the result, as in f(), not f(), 1 + f(), "
        "f() * 2 or an option of a choice",
        text_of(call)));
  }
  ranges::scope_exit const undo{[&] { open_calls_.erase(entry.first); }};
  return apply(call, 0, making);
}

/// Rolls the arguments from the given one on, and then evaluates the body.
Value Calls::apply(Call const& call, std::size_t rolled, Making making) {
  auto const must_roll = [&](std::size_t i) {
    return call.arguments[i].certain() == nullptr && !(*call.function->parameters)[i].recipe &&
           (making == Making::ForGraphRollingAll || analysis.parameters(*call.function, call.demand)[i].must_roll);
  };
  auto const work_out = [&] {
    while (rolled < call.arguments.size() && !must_roll(rolled)) ++rolled;
    if (rolled == call.arguments.size()) return enter(call);
    auto const next = std::make_unique<Call>(call);  // off the stack, which recursion needs
    return roll_once(call.arguments[rolled], call.demand, [&](Value const& result) {
      next->arguments[rolled] = result;
      cost::call(call.arguments.size());
      return apply(*next, rolled + 1, making);
    });
  };
  cost::recall(memo.size());
  if (making == Making::AtOnce || rolled > 0) return memo.remembered(call, work_out);
  Value const* const known = memo.recall(call);
  return known != nullptr ? *known : work_out();
}

Value Calls::enter(Call const& call) {
  Definition const& function = *call.function;
  if (depth_ > limits::recursion) {
    throw LimitError{fmt::format(
        "this is past the recursion limit of {} calls; give {} a case that ends it, or make the call its result",
        limits::recursion, quote(function.name))};
  }
  Values locals;
  locals.reserve(call.arguments.size() + 2);
  locals = call.arguments;
  ++depth_;
  // A recipe may come back to itself through a function, and `open_calls_` then sees to that.
  std::size_t const recipes_before = recipes_outside_;
  if (function.parameters && function.recurs) recipes_outside_ = open_recipes_.size();
  ranges::scope_exit const undo{[&] {
    --depth_;
    recipes_outside_ = recipes_before;
  }};
  return evaluate(function.body, {*this, locals}, call.demand);
}

Value Calls::enter_at(Place place, Call const& call) {
  cost::call(call.arguments.size());
  called_from_ = place;
  return finish(enter(call), call.demand, place);
}

std::string Calls::text_of(Call const& call) const {
  std::vector<std::string> arguments;
  for (Value const& argument : call.arguments) {
    bool const is_plain = argument.certain() != nullptr || argument.size() > 1;
    arguments.push_back(is_plain ? printable(types.text_of(argument.outcomes().min(), argument.type())) : "...");
  }
  return call.function->parameters ? fmt::format("{}({})", call.function->name, fmt::join(arguments, ", "))
                                   : call.function->name;
}

}  // namespace dice
