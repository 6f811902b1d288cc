// Questions whose answer is one number: figures, and arithmetic on them.

#include "answers.hpp"
#include "dice/resolve/spot.hpp"
#include "dice/syntax/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

Int percentile_of(Expr const& call, Env const& env) {
  double const risk_before = cutoff->risk;
  Endless const whole = evaluate(call.args[0], env).amount();
  Int const percent = call.is("median") ? 50 : fixed(call.args[1], env, "a percentile");
  if (percent < 0 || percent > 100) call.args[1].place.fail("a percentile is from 0 to 100");
  Endless const roll = whole.only_rises() ? whole : whole.cut(*cutoff);
  Rational const share{percent, 100};
  bool const is_exact = cutoff->risk == risk_before;
  if (percent == 100 && (!is_exact || roll.ordinary() == nullptr)) {
    call.args[1].place.fail("an endless roll has no greatest outcome, so its percentile must be below 100");
  }
  if (percent == 0 && !is_exact) {
    call.args[1].place.fail("this roll may have no least outcome, so its percentile must be above 0");
  }
  // What was cut off is too little to move it, unless a step of the distribution lies that close.
  Rational const margin{1, 1'000'000};
  if (!is_exact && cutoff->risk < 1e-6 && quantile(roll, share - margin) == quantile(roll, share + margin)) {
    cutoff->risk = risk_before;
  }
  return quantile(roll, share);
}

Rational figure(Expr const& call, Env const& env) {
  check_arguments(call);
  if (call.is("chance")) return condition(call.args[0], env).total().probability(1);
  if (!call.is("mean") && !call.is("variance")) return percentile_of(call, env);
  Endless const roll = evaluate(call.args[0], env, Want::Moments).amount();
  return call.is("mean") ? mean(roll, *cutoff) : variance(roll, *cutoff);
}

/// Arithmetic on figures and whole numbers, in which nothing is rounded.
Rational fraction(Expr const& expr, Env const& env) {
  if (expr.is(Role::Figure)) return expr.place.blame([&] { return figure(expr, env); });
  if (expr.form == Form::Global && expr.definition != nullptr &&
      is_fraction(expr.definition->body, [](Expr const&) { return nullptr; })) {
    return fraction(expr.definition->body, env);
  }
  if (!expr.can_join_figures()) {
    Value const value = expr.form == Form::Number || expr.form == Form::Global ? evaluate(expr, env) : Value{d6};
    if (value.fixed() != nullptr) return *value.fixed();
    expr.place.fail(
        "only figures and whole numbers can stand beside a figure; move this inside its brackets, or pick a roll by "
        "its mean with choose_max");
  }
  for (Operator const& op : expr.ops) {
    if (expr.form != Form::Compare && op.symbol != "%" && op.symbol != "not") continue;
    op.place.fail("figures take only + - * /, brackets, and one comparison around it all");
  }
  Rational result = fraction(expr.args[0], env);
  if (expr.form == Form::Prefix) return expr.ops[0].symbol == "-" ? -result : result;
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    result = applied(result, expr.ops[i - 1], fraction(expr.args[i], env));
  }
  return result;
}

}  // namespace

Answer figure_of(Expr const& body, Asker& asker) {
  auto const of = [&](Expr const& expr, Cutoff& where) {
    return asker.at(where, [&](Env const& env) { return fraction(expr, env); });
  };
  if (body.is("chance")) {
    Chance chance;
    double const risk = with_small_risk([&](Cutoff& where) { chance.value = of(body, where); });
    return {.label = "", .value = chance, .within = risk};
  }
  if (body.form != Form::Compare || body.ops.size() > 1) {
    auto const [value, within] = settled([&](Cutoff& where) { return of(body, where); });
    return {.label = "", .value = value, .within = within};
  }
  auto const [lead, within] = settled([&](Cutoff& where) {
    Rational const left = of(body.args[0], where);
    return left - of(body.args[1], where);
  });
  bool const is_sure = within == 0 || std::abs(lead.to_double()) > within;  // if not, the two are taken as equal
  return {.label = "",
          .value = where(relation_of(body.ops[0].symbol), 0)(is_sure ? sgn(lead.numerator()) : 0),
          .within = is_sure ? 0 : within};
}

}  // namespace dice
