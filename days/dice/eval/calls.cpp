// Using recipes and calling functions.
#include <fmt/ranges.h>

#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

#include "operations.hpp"
#include "pool_fold.hpp"

namespace dice {

using namespace tabletop;

ComesBack::ComesBack(Place place, std::string_view call)
    : InputError{place.passage->error(
          place.offset, fmt::format("this comes back to {}, which has not finished, so it must be the result, as in "
                                    "f(), not f(), 1 + f(), f() * 2 or an option of a choice",
                                    call))} {}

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
  open_recipes_.push_back(&recipe);
  ranges::scope_exit const undo{[this] { open_recipes_.pop_back(); }};
  return make({&recipe.body, demand, {}, &recipe}, name.place);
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
  return make(prepare(expr, env, demand), expr.place);
}

/// Makes a call, which is open meanwhile.
Value Calls::make(Call const& call, Place place) {
  if (!call.function->recurs) return apply(call, place);
  auto const entry = open_calls_.insert(call);
  if (!entry.second) throw ComesBack{place, text_of(call)};
  ranges::scope_exit const undo{[&] { open_calls_.erase(entry.first); }};
  return apply(call, place);
}

/// Rolls the arguments that must be, and then evaluates the body. A rule rolls totals for itself, so that it is
/// solved only once. It would list a pool, whereas here one is split only as finely as the questions about it need.
Value Calls::apply(Call const& call, Place place) {
  auto const must_roll = [&](std::size_t i) {
    Value const& argument = call.arguments[i];
    bool const is_pool = argument.pool() != nullptr || argument.endless_pool() != nullptr;
    if (argument.certain() != nullptr || (*call.function->parameters)[i].recipe) return false;
    if (call.function->is_rule && !is_pool) return false;
    return analysis.parameters(*call.function, call.demand)[i].must_roll;
  };
  cost::recall(memo.size());
  return memo.remembered(call, [&] {
    // Totals come first, so that all the pools can then go into one fold.
    std::vector<Int> pools;
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < call.arguments.size() && !first; ++i) {
      if (is_unrolled_pool(call.arguments[i]) && must_roll(i)) pools.push_back(static_cast<Int>(i));
      if (call.arguments[i].pool() == nullptr && call.arguments[i].endless_pool() == nullptr && must_roll(i)) first = i;
    }
    if (!first && pools.empty()) return *enter(call, place, {});
    if (auto folded = first || call.function->is_rule ? std::nullopt : enter(call, place, pools)) return *folded;
    std::size_t const rolled = first ? *first : static_cast<std::size_t>(pools.front());
    auto const next = std::make_unique<Call>(call);  // off the stack, which recursion needs
    return roll_once(call.arguments[rolled], call.demand, [&](Value const& result) {
      next->arguments[rolled] = result;
      cost::call(call.arguments.size());
      return apply(*next, place);
    });
  });
}

/// With slots of pools to fold, it gives nothing if they cannot be.
std::optional<Value> Calls::enter(Call const& call, Place place, std::span<Int const> pools) {
  Definition const& function = *call.function;
  if (depth_ > limits::recursion) {
    throw LimitError{fmt::format(
        "this is past the recursion limit of {} calls; give {} a case that ends it, or make the call its result",
        limits::recursion, quote(function.name))};
  }
  ++depth_;
  // A recipe may come back to itself through a function, and `open_calls_` then sees to that.
  std::size_t const recipes_before = recipes_outside_;
  if (function.parameters && function.recurs) recipes_outside_ = open_recipes_.size();
  ranges::scope_exit const undo{[&] {
    --depth_;
    recipes_outside_ = recipes_before;
  }};
  if (function.is_rule) return solve_rule_(call, place);
  Values locals = call.arguments;
  if (!pools.empty()) return by_one_fold(function.body, {*this, locals}, pools, call.demand);
  return evaluate(function.body, {*this, locals}, call.demand);
}

Value Calls::enter_at(Place place, Call const& call) {
  cost::call(call.arguments.size());
  return *enter(call, place, {});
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
