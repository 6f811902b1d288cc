// The built-ins that describe a roll by one number: its chance, mean, variance or a percentile.
#include "operations.hpp"

namespace dice {

using namespace tabletop;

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

Approximation mean_of(Expr const& call, Env const& env) {
  return true_mean(call.args[0], evaluate(call.args[0], env, Demand::Mean), env);
}

Approximation variance_of(Expr const& call, Env const& env) {
  return true_variance(call.args[0], evaluate(call.args[0], env, Demand::Moments), env);
}

/// With no second argument, it is the median.
Approximation percentile_of(Expr const& call, Env const& env) {
  Endless const whole = evaluate(call.args[0], env).amount();
  Int const percent = call.args.size() == 1 ? 50 : fixed(call.args[1], env, "a percentile");
  if (percent < 0 || percent > 100) call.args[1].place.fail("a percentile is from 0 to 100");
  Endless const roll = whole.only_rises() ? whole : whole.cut(*cutoff);
  if (percent == 100 && (cutoff->risk > 0 || roll.ordinary() == nullptr)) {
    call.args[1].place.fail(
        "this roll is endless, or too large for its rarest outcomes to be followed, so its percentile must be below "
        "100");
  }
  if (percent == 0 && cutoff->risk > 0) {
    call.args[1].place.fail(
        "this roll may have no least outcome, or is too large for that to be found, so its percentile must be above 0");
  }
  auto const outcome = quantile(roll, Rational{percent, 100}, *cutoff);
  return outcome && !env.calls.chooser.has_guessed() ? *outcome : Approximation::unknown();
}

Approximation chance_of(Expr const& call, Env const& env) {
  Expr const& expr = call.args[0];
  Rational const chance = condition(expr, env).total().probability(1);
  return env.calls.chooser.guess_matters_to_mean(expr) ? Approximation::unknown() : Approximation{chance, cutoff->risk};
}

}  // namespace dice
