// What goes through the faces of pools in turn: `without`, `duel` and the folds.
#include <tabletop/shortcuts.hpp>
#include <tabletop/text.hpp>

#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

Values two_pools(Expr const& expr, Env const& env, decltype(single_dice) dice_of) {
  Values pools{dice_of(expr.args[0], env).cut(), dice_of(expr.args[1], env).cut()};
  require_alike(pools[0].type(), pools[1].type());
  return pools;
}

enum class FaceOrder : std::uint8_t { Falling, Rising };

Value folded(Expr const& expr, Env const& env, FaceOrder order) {
  Expr const& name = expr.args[0];
  Definition const& step = step_of_fold(expr, *env.calls.context);
  Value const start = evaluate(expr.args[1], env);
  std::vector<Pool> pools;
  for (Expr const& arg : std::span{expr.args}.subspan(2)) pools.push_back(*numbered_dice(arg, env).cut().pool());

  Call call{&step.body, Demand::Total, Values(expr.args.size(), 0), &step};
  auto const next = [&](Int state, Int face, std::span<Int const> counts) {
    call.arguments[0] = Value{state}.typed(start.type());
    call.arguments[1] = face;
    std::ranges::copy(counts, call.arguments.begin() + 2);
    Value const result = env.calls.enter_at(name.place, call);
    if (result.certain() == nullptr) {
      name.place.fail(fmt::format("the step of a fold may not roll, but {} is random", env.calls.text_of(call)));
    }
    require_alike(start.type(), result.type());
    return *result.certain();
  };
  auto const from = [&](Int state) {
    return order == FaceOrder::Falling ? fold_down(pools, state, next) : fold_up(pools, state, next);
  };
  try {
    return Value{expr.place.blame([&] { return start.outcomes().and_then(from); })}.typed(start.type());
  } catch (InputPastLimit const& error) {
    throw InputError{error, fmt::format("in a fold of {}; the fewer states it has, the less work it is", name.name)};
  }
}

}  // namespace

Definition const& step_of_fold(Expr const& expr, Context const& context) {
  Expr const& name = expr.args[0];
  if (name.kind != NodeKind::Global && name.kind != NodeKind::Local) {
    name.place.fail(fmt::format("a fold starts with the name of a function, as in {}", expr.builtin->example));
  }
  auto const found = context.names.find(name.name);
  if (found == context.names.end() || !found->second.definition) refuse_use(name, context.names, context.labels);
  Definition const& step = *found->second.definition;
  if (!step.parameters || step.parameters->size() != expr.args.size()) {
    name.place.fail(fmt::format("{} must take {} arguments: the state, the face, and a count for each pool",
                                quote(name.name), expr.args.size()));
  }
  return step;
}

Value cancelled(Expr const& expr, Env const& env, Demand /*demand*/) {
  Values const pools = two_pools(expr, env, joinable_dice);
  return Value{without(*pools[0].pool(), *pools[1].pool())}.typed(pools[0].type());
}

Value duelled(Expr const& expr, Env const& env, Demand /*demand*/) {
  Values const pools = two_pools(expr, env, single_dice);
  Pool const& a = *pools[0].pool();
  Pool const& b = *pools[1].pool();
  if (pools[0].type() != nullptr) refuse_as_number(*pools[0].type());
  return env.calls.memo.remembered({&expr, Demand::Total, pools}, [&] {
    OutcomeType* const type = env.calls.types.tuples({nullptr, nullptr, nullptr});
    auto const code_of = [&](Duel const& score) { return type->code_of({score.won, score.lost, score.tied}); };
    auto const wins = [&](Int won) { return code_of({.won = won}); };
    auto const losses = [&](Int lost) { return code_of({.lost = lost}); };
    if (expr.places_read == name_at(0)) return Value{pairs_won(a, b).transform(wins)}.typed(type);
    if (expr.places_read == name_at(1)) return Value{pairs_won(b, a).transform(losses)}.typed(type);
    return Value{duel(a, b).transform(code_of)}.typed(type);
  });
}

Value folded_down(Expr const& expr, Env const& env, Demand /*demand*/) { return folded(expr, env, FaceOrder::Falling); }
Value folded_up(Expr const& expr, Env const& env, Demand /*demand*/) { return folded(expr, env, FaceOrder::Rising); }

}  // namespace dice
