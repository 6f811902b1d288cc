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

/// A risk is a share of this.
double scale_of(Rational const& value) { return std::max(std::abs(value.to_double()), 1.0); }

/// The errors of the operands carry over. A tiny one matters if it is multiplied a lot, or divided by a tiny chance.
Approximation combined(Approximation const& a, Operator const& op, Approximation const& b) {
  if (a.within == 0 && b.within == 0) return {applied(a.value, op, b.value)};
  double const x = std::abs(a.value.to_double());
  double const y = std::abs(b.value.to_double());
  if (op.symbol == "/" && b.within > 0 && y <= b.within) return {0, std::numeric_limits<double>::infinity()};
  return {applied(a.value, op, b.value), op.symbol == "*"   ? a.within * y + b.within * (x + a.within)
                                         : op.symbol == "/" ? (a.within + b.within * x / y) / (y - b.within)
                                                            : a.within + b.within};
}

/// Arithmetic on figures and whole numbers, in which nothing is rounded.
Approximation fraction(Expr const& expr, Env const& env) {
  if (expr.is(Role::Figure)) {
    cutoff->risk = 0;
    Rational const value = expr.place.blame([&] { return figure(expr, env); });
    return {value, cutoff->risk == 0 ? 0 : cutoff->risk * scale_of(value)};
  }
  if (expr.form == Form::Global && expr.definition != nullptr &&
      is_fraction(expr.definition->body, [](Expr const&) { return nullptr; })) {
    return fraction(expr.definition->body, env);
  }
  if (!expr.can_join_figures()) {
    cutoff->risk = 0;
    Value const value = expr.form == Form::Number || expr.form == Form::Global ? evaluate(expr, env) : Value{d6};
    if (value.fixed() != nullptr) return {*value.fixed(), cutoff->risk * scale_of(*value.fixed())};
    expr.place.fail(
        "only figures and whole numbers can stand beside a figure; move this inside its brackets, or pick a roll by "
        "its mean with choose_max");
  }
  for (Operator const& op : expr.ops) {
    if (expr.form != Form::Compare && op.symbol != "%" && op.symbol != "not") continue;
    op.place.fail("figures take only + - * /, brackets, and one comparison around it all");
  }
  Approximation result = fraction(expr.args[0], env);
  if (expr.form == Form::Prefix) return combined({0}, expr.ops[0], result);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    result = combined(result, expr.ops[i - 1], fraction(expr.args[i], env));
  }
  return result;
}

}  // namespace

Answer figure_of(Expr const& body, Asker& asker) {
  bool const compares = body.form == Form::Compare && body.ops.size() == 1;
  // Of a comparison, it gives how far the left side leads.
  auto const value_at = [&](Cutoff& where) {
    auto const [value, within] = asker.at(where, [&](Env const& env) {
      if (!compares) return fraction(body, env);
      Approximation const left = fraction(body.args[0], env);
      return combined(left, {"-", body.place}, fraction(body.args[1], env));
    });
    where.risk = within == 0 ? 0 : within / scale_of(value);
    return value;
  };
  if (body.is("chance")) {
    Chance chance;
    double const risk = with_small_risk([&](Cutoff& where) { chance.value = value_at(where); });
    return {.label = "", .value = chance, .within = risk};
  }
  auto const [value, within] = settled(value_at);
  if (!compares) return {.label = "", .value = value, .within = within};
  bool const is_sure = within == 0 || std::abs(value.to_double()) > within;  // if not, the two are taken as equal
  return {.label = "",
          .value = where(relation_of(body.ops[0].symbol), 0)(is_sure ? sgn(value.numerator()) : 0),
          .within = is_sure ? 0 : within};
}

}  // namespace dice
