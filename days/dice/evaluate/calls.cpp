// Using recipes and calling functions.
#include <fmt/ranges.h>

#include <tabletop/spelling.hpp>
#include <tabletop/text.hpp>

#include "call_graph.hpp"
#include "dice/resolve/spot.hpp"
#include "dice/syntax/foreign.hpp"
#include "dice/syntax/parser.hpp"
#include "evaluator.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

void Evaluator::refuse_unknown(Expr const& expr) const {
  std::string const& name = expr.name;
  std::vector<std::string> known = builtin_names();
  if (std::ranges::count(known, name) > 0) {
    expr.place.fail(fmt::format("{} is a function; write {}(...)", quote(name), name));
  }
  if (context_->labels->contains(name)) {
    expr.place.fail(fmt::format("{} is only a label; to name a roll, write {} = ... with no colon", quote(name), name));
  }
  if (auto const advice = advice_on_name(name); !advice.empty()) {
    expr.place.fail(fmt::format("unknown name {}; {}", quote(name), advice));
  }
  for (auto const& [other, meaning] : entries_near(*context_->names, name)) known.push_back(other);
  for (auto const& [other, value] : memo_.setting()) known.push_back(other);
  for (Local const& local : locals_) known.emplace_back(local.name);
  std::ranges::reverse(known);  // of equally near names, the innermost
  expr.place.fail(unknown_name(name, known, "define it on an earlier line, as in bonus = d4"));
}

/// A recipe is used with no list of arguments.
Definition const& Evaluator::definition_for(Expr const& expr, std::optional<std::size_t> arguments) {
  cost::visit(2);
  cost::scan(expr.name.size());
  std::string const& name = expr.name;
  auto const found = context_->names->find(name);
  if (found == context_->names->end()) refuse_unknown(expr);

  auto const& [text, definition, order] = found->second;
  if (!definition) {
    expr.place.fail(
        fmt::format("{} depends on line {}, which failed; mend that first", quote(name), text->line_at(0).number));
  }
  if (!definition->parameters) {
    if (arguments) {
      expr.place.fail(fmt::format("{} is a recipe, not a function; write it without brackets", quote(name)));
    }
  } else if (arguments != definition->parameters->size()) {
    std::vector<std::string> list;
    for (auto const& parameter : *definition->parameters) list.push_back(parameter.name);
    expr.place.fail(fmt::format("{} is a function; call it as {}({})", quote(name), name, fmt::join(list, ", ")));
  }
  return *definition;
}

Expr const* Evaluator::fraction_named(Expr const& name) {
  if (name.form != Form::Global || memo_.read(name.name) != nullptr) return nullptr;
  Expr const& body = definition_for(name, std::nullopt).body;
  return is_fraction(body, [](Expr const&) { return nullptr; }) ? &body : nullptr;
}

Value Evaluator::global(Expr const& expr, Want want) {
  if (Int const* const swept = memo_.read(expr.name)) return *swept;
  Definition const& recipe = definition_for(expr, std::nullopt);
  auto const open = std::span{open_recipes_}.subspan(recipes_outside_);
  cost::scan(recipe.recurs ? open.size() : 0);
  if (recipe.recurs && std::ranges::count(open, &recipe) > 0) {
    expr.place.fail(
        fmt::format("the recipe {} uses itself; give the new one another name, or write a function", quote(expr.name)));
  }
  Call const call{&recipe.body, want, {}, &recipe};
  Value value = [&] {
    open_recipes_.push_back(&recipe);
    Undo const undo{[this] { open_recipes_.pop_back(); }};
    called_from_ = expr.place;
    return expr.is_result && open_calls_.contains(call) ? waiting_for(call) : make(call);
  }();
  if (value.steps() != nullptr && !expr.is_result) value = finish(waiting_for(call), want, expr.place);
  return value;
}

Value Evaluator::call(Expr const& expr, Want want) {
  Definition const& function = definition_for(expr, expr.args.size());
  auto const call = std::make_unique<Call>(Call{&function.body, want, {}, &function});  // off the stack
  call->arguments.reserve(expr.args.size());
  for (auto const& argument : expr.args) {
    if (argument.form == Form::Loop || argument.form == Form::Given) {
      argument.place.fail(fmt::format("your function {} hides the built-in one; rename it", quote(expr.name)));
    }
    std::size_t const at = call->arguments.size();
    call->arguments.push_back(evaluate(argument, analysis_.usage(function.body, static_cast<Int>(at), want).want));
    if (call->arguments[at].endless() != nullptr && !(*function.parameters)[at].recipe) total(argument);  // which fails
  }
  if (expr.is_result && function.recurs) return call_for_result(*call);
  called_from_ = expr.place;
  Value const value = make(*call);
  return value.steps() == nullptr || expr.is_result ? value : finish(waiting_for(*call), want, expr.place);
}

/// Makes a call, which is open meanwhile.
Value Evaluator::make(Call const& call, bool roll_all) {
  if (!call.function->recurs) return apply(call);
  auto const entry = open_calls_.insert(call);
  if (!entry.second) {
    throw ComesBack{called_from_.passage->error(
        called_from_.offset,
        fmt::format("this comes back to {}, a call that is still open, so it must be the result: alone or with "
                    "something added, once in a sum, and not as an option of a choice",
                    text_of(call)))};
  }
  Undo const undo{[&] { open_calls_.erase(entry.first); }};
  return apply(call, 0, roll_all);
}

/// Rolls the arguments from the given one on, and then evaluates the body.
Value Evaluator::apply(Call const& call, std::size_t rolled, bool roll_all) {
  auto const must_roll = [&](std::size_t i) {
    return call.arguments[i].certain() == nullptr && !(*call.function->parameters)[i].recipe &&
           (roll_all || analysis_.usage(*call.expr, static_cast<Int>(i), call.want).must_roll);
  };
  cost::call(call.arguments.size());
  return memo_.remembered(call, [&] {
    while (rolled < call.arguments.size() && !must_roll(rolled)) ++rolled;
    if (rolled == call.arguments.size()) return enter(call);
    auto const next = std::make_unique<Call>(call);
    return roll_once(call.arguments[rolled], call.want, [&](Value const& result) {
      next->arguments[rolled] = result;
      return apply(*next, rolled + 1, roll_all);
    });
  });
}

Value Evaluator::enter(Call const& call) {
  Definition const& function = *call.function;
  if (calls_ > limits::recursion) {
    throw LimitError{fmt::format(
        "this is past the recursion limit of {} calls; give {} a case that ends it, or make the call its result",
        limits::recursion, quote(function.name))};
  }
  std::vector<Local> locals;
  locals.reserve(call.arguments.size() + 2);
  for (Value const& argument : call.arguments) locals.push_back({argument, (*function.parameters)[locals.size()].name});
  locals_.swap(locals);
  ++calls_;
  // A recipe may come back to itself through a function, and `open_calls_` then sees to that.
  std::size_t const recipes_before = recipes_outside_;
  if (function.parameters && function.recurs) recipes_outside_ = open_recipes_.size();
  Undo const undo{[&] {
    locals_.swap(locals);
    --calls_;
    recipes_outside_ = recipes_before;
  }};
  return evaluate(function.body, call.want);
}

/// Of a random argument, it shows one outcome.
std::string Evaluator::text_of(Call const& call) const {
  std::vector<std::string> arguments;
  for (Value const& argument : call.arguments) {
    bool const is_plain = argument.pool() == nullptr && argument.endless() == nullptr;
    arguments.push_back(is_plain ? printable(text_of(argument.outcomes().min(), argument.shape())) : "...");
  }
  return call.function->parameters ? fmt::format("{}({})", call.function->name, fmt::join(arguments, ", "))
                                   : call.function->name;
}

}  // namespace dice
