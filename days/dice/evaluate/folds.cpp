// What goes through the faces of pools in turn: `without`, `duel` and the folds.
#include <tabletop/shortcuts.hpp>
#include <tabletop/text.hpp>

#include "evaluator.hpp"

namespace dice {

using namespace tabletop;

Value Evaluator::function_of_pools(Expr const& expr) {
  Values const pools{single_dice(expr.args[0]), single_dice(expr.args[1])};
  require_alike(pools[0].shape(), pools[1].shape());
  Pool const& a = *pools[0].pool();
  Pool const& b = *pools[1].pool();
  if (expr.is(Builtin::Without)) return Value{without(a, b)}.shaped(pools[0].shape());
  if (pools[0].shape() != nullptr) refuse_as_number(*pools[0].shape());
  return memo_.remembered({&expr, Want::Total, pools}, [&] {
    Shape* const shape = shapes_.tuples({nullptr, nullptr, nullptr});
    auto const code_of = [&](Duel const& score) { return shape->code_of({score.won, score.lost, score.tied}); };
    auto const wins = [&](Int won) { return code_of({.won = won}); };
    auto const losses = [&](Int lost) { return code_of({.lost = lost}); };
    if (expr.places_read == name_at(0)) return Value{pairs_won(a, b).transform(wins)}.shaped(shape);
    if (expr.places_read == name_at(1)) return Value{pairs_won(b, a).transform(losses)}.shaped(shape);
    return Value{duel(a, b).transform(code_of)}.shaped(shape);
  });
}

Value Evaluator::fold(Expr const& expr) {
  Expr const& name = expr.args[0];
  if (name.form != Form::Global && name.form != Form::Local) {
    name.place.fail(fmt::format("a fold starts with the name of a function, as in {}", expr.builtin->example));
  }
  auto const found = context_->names->find(name.name);
  auto const* const known =
      found != context_->names->end() && found->second.definition ? &*found->second.definition : nullptr;
  if (known != nullptr && (!known->parameters || known->parameters->size() != expr.args.size())) {
    name.place.fail(fmt::format("{} must take {} arguments: the state, the face, and a count for each pool",
                                quote(name.name), expr.args.size()));
  }
  Definition const& step = definition_for(name, expr.args.size());
  Value const start = evaluate(expr.args[1]);
  std::vector<Pool> pools;
  for (Expr const& arg : std::span{expr.args}.subspan(2)) pools.push_back(numbered_dice(arg));

  Call call{&step.body, Want::Total, Values(expr.args.size(), 0), &step};
  auto const next = [&](Int state, Int face, std::span<Int const> counts) {
    call.arguments[0] = Value{state}.shaped(start.shape());
    call.arguments[1] = face;
    std::ranges::copy(counts, call.arguments.begin() + 2);
    called_from_ = name.place;
    Value const result = finish(enter(call), Want::Total, name.place);
    if (result.certain() == nullptr) {
      name.place.fail(fmt::format("the step of a fold may not roll, but {} is random", text_of(call)));
    }
    require_alike(start.shape(), result.shape());
    return *result.certain();
  };
  try {
    return Value{expr.place.blame([&] {
             return start.outcomes().and_then([&](Int state) {
               return expr.is(Builtin::FoldDown) ? fold_down(pools, state, next) : fold_up(pools, state, next);
             });
           })}
        .shaped(start.shape());
  } catch (InputPastLimit const& error) {
    throw InputError{error, fmt::format("in a fold of {}; the fewer states it has, the less work it is", name.name)};
  }
}

}  // namespace dice
