// Questions whose answer is one number: figures, and arithmetic on them.

#include "answers.hpp"
#include "dice/check/ambiguity/node_context.hpp"
#include "dice/eval/magnitude.hpp"
#include "dice/parse/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

Approximation percentile_of(Expr const& call, Env const& env) {
  Endless const whole = evaluate(call.args[0], env).amount();
  Int const percent = call.is("median") ? 50 : fixed(call.args[1], env, "a percentile");
  if (percent < 0 || percent > 100) call.args[1].place.fail("a percentile is from 0 to 100");
  Endless const roll = whole.only_rises() ? whole : whole.cut(*cutoff);
  if (percent == 100 && (cutoff->risk > 0 || roll.ordinary() == nullptr)) {
    call.args[1].place.fail("an endless roll has no greatest outcome, so its percentile must be below 100");
  }
  if (percent == 0 && cutoff->risk > 0) {
    call.args[1].place.fail("this roll may have no least outcome, so its percentile must be above 0");
  }
  auto const outcome = sure_quantile(roll, Rational{percent, 100}, cutoff->risk);
  return outcome && !env.calls.chooser.has_guessed() ? *outcome : Approximation::unknown();
}

Approximation chance_of(Expr const& expr, Env const& env) {
  Rational const chance = condition(expr, env).total().probability(1);
  return env.calls.chooser.guess_matters_to_mean(expr) ? Approximation::unknown() : Approximation{chance, cutoff->risk};
}

/// What it risks goes into its bound, and is not left in the cut-off.
Approximation figure(Expr const& call, Env const& env) {
  check_arguments(call);
  ranges::scope_exit const spend{[] { cutoff->risk = 0; }};
  if (call.is("chance")) return chance_of(call.args[0], env);
  if (!call.is("mean") && !call.is("variance")) return percentile_of(call, env);
  return (call.is("mean") ? true_mean : true_variance)(call.args[0], evaluate(call.args[0], env, Demand::Moments), env);
}

/// Arithmetic on figures and whole numbers, in which nothing is rounded.
Approximation fraction(Expr const& expr, Env const& env) {
  if (expr.is(Role::Figure)) return expr.place.blame([&] { return figure(expr, env); });
  if (expr.kind == NodeKind::Global && expr.definition != nullptr &&
      is_fraction(expr.definition->body, [](Expr const&) { return nullptr; })) {
    return fraction(expr.definition->body, env);
  }
  if (!expr.can_join_figures()) {
    Value const value =
        expr.kind == NodeKind::Number || expr.kind == NodeKind::Global ? evaluate(expr, env) : Value{d6};
    if (value.fixed() != nullptr && value.risk == 0) return *value.fixed();
    expr.place.fail(
        "only figures and whole numbers can stand beside a figure; move this inside its brackets, or pick a roll by "
        "its mean with choose_max");
  }
  for (Operator const& op : expr.ops) {
    if (expr.kind != NodeKind::Compare && op.symbol != "%" && op.symbol != "not") continue;
    op.place.fail("figures take only + - * /, brackets, and one comparison around it all");
  }
  Approximation result = fraction(expr.args[0], env);
  if (expr.kind == NodeKind::Prefix) return applied(0, expr.ops[0], result);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    result = applied(result, expr.ops[i - 1], fraction(expr.args[i], env));
  }
  return result;
}

}  // namespace

Approximation true_mean(Expr const& roll, Value const& value, Env const& env) {
  if (env.calls.chooser.guess_matters_to_mean(roll)) return Approximation::unknown();
  double const cut_off = value.risk > 0 ? magnitude_of(roll, env).error_of_mean(value.risk) : 0;
  return value.mean() + Approximation{0, cut_off};
}

Approximation true_variance(Expr const& roll, Value const& value, Env const& env) {
  if (env.calls.chooser.has_guessed()) return Approximation::unknown();
  double const cut_off = value.risk > 0 ? magnitude_of(roll, env).error_of_variance(value.risk) : 0;
  return variance(value.amount(), *cutoff) + Approximation{0, cut_off};
}

Answer figure_of(Expr const& body, Asker& asker) {
  if (body.kind == NodeKind::Compare && body.ops.size() == 1) {
    int const lead = settled_sign([&](Cutoff& where) {
      return asker.at(where, [&](Env const& env) {
        Approximation const left = fraction(body.args[0], env);
        return left - fraction(body.args[1], env);
      });
    });
    return {"", where(relation_of(body.ops[0].symbol), 0)(lead)};
  }
  auto const [value, within] =
      settled([&](Cutoff& where) { return asker.at(where, [&](Env const& env) { return fraction(body, env); }); });
  return {.label = "", .value = body.is("chance") ? AnswerValue{Chance{value}} : value, .within = within};
}

}  // namespace dice
