#include "answers.hpp"

#include <tabletop/cost.hpp>

#include "day/figures.hpp"
#include "dice/syntax/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Names in the order in which they were first written, and tuples in rising order.
Dist<Shape::Tuple> in_order(Value const& value) {
  Shape const& shape = *value.shape();
  return value.outcomes().transform(
      [&](Int code) { return shape.is_tuple() ? shape.tuple_of(code) : Shape::Tuple{code}; });
}

Outcomes outcomes_of(Value const& value, Evaluator const& evaluator) {
  if (Endless const* const endless = value.endless()) {
    Outcomes outcomes{outcomes_until(*endless, Rational{1, 1'000'000})};
    outcomes.endless = {mean(*endless), variance(*endless)};
    return outcomes;
  }
  Shape* const shape = value.shape();
  if (shape == nullptr) return Outcomes{value.total()};
  auto const tuples = in_order(value);
  auto const text_of = [&](Shape::Tuple const& tuple) {
    return evaluator.text_of(shape->is_tuple() ? shape->code_of(tuple) : tuple.front(), shape);
  };
  Outcomes outcomes{tuples, text_of, false};
  if (!shape->is_tuple()) return outcomes;
  for (auto const& [tuple, weight] : tuples) {
    auto& places = outcomes.tuples.emplace_back();
    for (Shape const* const place : shape->places()) {
      Int const number = tuple[places.size()];
      place == nullptr ? places.emplace_back(number) : places.emplace_back(evaluator.text_of(number, place));
    }
  }
  return outcomes;
}

AnswerValue sample(Expr const& call, Evaluator& evaluator, Random& random) {
  Value const value = evaluator.evaluate(call.args[0]);
  auto const named = value.shape() != nullptr ? std::optional{outcomes_of(value, evaluator)} : std::nullopt;
  auto const sampler = sampler_of(named ? named->dist : value.amount());
  Int const times = call.args.size() > 1 ? evaluator.fixed(call.args[1], "the number of rolls") : 1;
  if (times < 1) call.args[1].place.fail("the number of rolls must be at least 1");
  if (call.is(Builtin::Tally)) {
    Tally tally{{}, named};
    for (Int i = 0; i < times; ++i) ++tally.counts[sampler(random)];
    return tally;
  }
  cost::outcomes(times);
  Samples rolls{{}, call.args.size() == 1, named};
  for (Int i = 0; i < times; ++i) rolls.values.push_back(sampler(random));
  return rolls;
}

Rational figure(Expr const& call, Evaluator& evaluator) {
  check_arguments(call);
  if (call.is(Builtin::Chance)) return evaluator.condition(call.args[0]).total().probability(1);
  if (call.is(Builtin::Mean)) return evaluator.moments(call.args[0], false).mean;
  if (call.is(Builtin::Variance)) return evaluator.moments(call.args[0], true).variance;
  Endless const roll = evaluator.evaluate(call.args[0]).amount();
  Int const percent = call.is(Builtin::Median) ? 50 : evaluator.fixed(call.args[1], "a percentile");
  if (percent < 0 || percent > 100) call.args[1].place.fail("a percentile is from 0 to 100");
  if (percent == 100 && roll.ordinary() == nullptr) {
    call.args[1].place.fail("an endless roll has no greatest outcome, so its percentile must be below 100");
  }
  return quantile(roll, Rational{percent, 100});
}

/// Arithmetic on figures and whole numbers, in which nothing is rounded.
Rational fraction(Expr const& expr, Evaluator& evaluator) {
  if (expr.is(Role::Figure)) return expr.place.blame([&] { return figure(expr, evaluator); });
  if (Expr const* const named = evaluator.fraction_named(expr)) return fraction(*named, evaluator);
  if (!expr.can_join_figures()) {
    Value const value = expr.form == Form::Number || expr.form == Form::Global ? evaluator.evaluate(expr) : Value{d6};
    if (value.fixed() != nullptr) return *value.fixed();
    expr.place.fail(
        "only figures and whole numbers can stand beside a figure; move this inside its brackets, or pick a roll by "
        "its mean with choose_max");
  }
  for (Operator const& op : expr.ops) {
    if (expr.form != Form::Compare && op.symbol != "%" && op.symbol != "not") continue;
    op.place.fail("figures take only + - * /, brackets, and one comparison around it all");
  }
  Rational result = fraction(expr.args[0], evaluator);
  if (expr.form == Form::Prefix) return expr.ops[0].symbol == "-" ? -result : result;
  for (std::size_t i = 1; i < expr.args.size(); ++i)
    result = applied(result, expr.ops[i - 1], fraction(expr.args[i], evaluator));
  return result;
}

AnswerValue value_of_figures(Expr const& body, Evaluator& evaluator) {
  if (body.is(Builtin::Chance)) return Chance{fraction(body, evaluator)};
  if (body.form != Form::Compare || body.ops.size() > 1) return fraction(body, evaluator);
  Rational const left = fraction(body.args[0], evaluator);
  return where(relation_of(body.ops[0].symbol), 0)(sgn((left - fraction(body.args[1], evaluator)).numerator()));
}

}  // namespace

AnswerValue value_of(Question const& question, Evaluator& evaluator, Random& random) {
  Expr const& body = question.body;
  if (question.is_figure) return value_of_figures(body, evaluator);
  if (body.is(Role::Sample)) return sample(body, evaluator, random);
  if (!body.is_equality()) return outcomes_of(evaluator.evaluate(body), evaluator);

  Value const left = evaluator.evaluate(body.args[0]);
  Value const right = evaluator.evaluate(body.args[1]);
  require_alike(left.shape(), right.shape());
  if ((left.certain() == nullptr) != (right.certain() == nullptr)) {
    return outcomes_of(evaluator.compare(body, {left, right}), evaluator);
  }
  bool const one_is_endless = (left.endless() == nullptr) != (right.endless() == nullptr);
  return (!one_is_endless && left.outcomes() == right.outcomes()) == (body.ops[0].symbol == "==");
}

}  // namespace dice
