#include "answers.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// Names in the order in which they were first written, and tuples in rising order.
Dist<Shape::Tuple> in_order(Value const& value) {
  Shape const& shape = *value.shape();
  return value.outcomes().transform(
      [&](Int code) { return shape.is_tuple() ? shape.tuple_of(code) : Shape::Tuple{code}; });
}

Outcomes outcomes_of(Value const& value, Shapes const& shapes) {
  if (Endless const* const endless = value.endless(); endless != nullptr && endless->only_rises()) {
    Outcomes outcomes{outcomes_until(*endless, Rational{1, 1'000'000})};
    outcomes.endless = endless->capped(checked_add(outcomes.dist.max(), 1)) != outcomes.dist;
    return outcomes;
  }
  Shape* const shape = value.shape();
  if (shape == nullptr) return Outcomes{value.total()};
  auto const tuples = in_order(value);
  auto const text_of = [&](Shape::Tuple const& tuple) {
    return shapes.text_of(shape->is_tuple() ? shape->code_of(tuple) : tuple.front(), shape);
  };
  Outcomes outcomes{tuples, text_of, false};
  if (!shape->is_tuple()) return outcomes;
  for (auto const& [tuple, weight] : tuples) {
    auto& places = outcomes.tuples.emplace_back();
    for (Shape const* const place : shape->places()) {
      Int const number = tuple[places.size()];
      place == nullptr ? places.emplace_back(number) : places.emplace_back(shapes.text_of(number, place));
    }
  }
  return outcomes;
}

AnswerValue sample(Expr const& call, Env const& env, Random& random) {
  Value const value = evaluate(call.args[0], env);
  auto const named = value.shape() != nullptr ? std::optional{outcomes_of(value, env.calls.shapes)} : std::nullopt;
  Endless const roll = named ? named->dist : value.amount();
  auto const sampler = sampler_of(roll.only_rises() ? roll : roll.cut(*cutoff));
  Int const times = call.args.size() > 1 ? fixed(call.args[1], env, "the number of rolls") : 1;
  if (times < 1) call.args[1].place.fail("the number of rolls must be at least 1");
  cost::visit(times);
  if (call.is("tally")) {
    Tally tally{{}, named};
    for (Int i = 0; i < times; ++i) ++tally.counts[sampler(random)];
    return tally;
  }
  cost::outcomes(times);
  Samples rolls{{}, call.args.size() == 1, named};
  for (Int i = 0; i < times; ++i) rolls.values.push_back(sampler(random));
  return rolls;
}

/// Two distributions that differ by more than their risk are sure to differ.
bool are_equal(Value const& left, Value const& right) {
  if (left == right) return true;
  DieRoll const a = left.outcomes();
  DieRoll const b = right.outcomes();
  if (cutoff->risk == 0) return a == b;
  auto const is_near = [&](Weighted<Int> const& entry) {
    return std::abs((a.probability(entry.outcome) - b.probability(entry.outcome)).to_double()) <= 2 * cutoff->risk;
  };
  if (std::ranges::all_of(a, is_near) && std::ranges::all_of(b, is_near)) return true;
  cutoff->risk = 0;
  return false;
}

/// Its value, or else whether its two distributions are equal.
std::variant<Value, bool> value_of(Expr const& body, Env const& env) {
  if (!body.is_equality()) return evaluate(body, env);
  Values const sides = evaluate_each(body.args, env);
  require_alike(sides[0].shape(), sides[1].shape());
  if ((sides[0].certain() == nullptr) != (sides[1].certain() == nullptr)) return comparison_of(body, sides, env);
  return are_equal(sides[0], sides[1]) == (body.ops[0].symbol == "==");
}

Answer listing_of(Expr const& body, Asker& asker) {
  Answer answer{"", false};
  std::map<double, std::pair<Value, double>> values;  // by their cut-offs, each with its risk
  answer.within = with_small_risk([&](Cutoff& where) {
    asker.at(where, [&](Env const& env) {
      auto const value = value_of(body, env);
      if (auto const* const equal = std::get_if<bool>(&value)) return void(answer.value = *equal);
      values.try_emplace(where.chance, std::get<Value>(value), where.risk);
      answer.value = outcomes_of(std::get<Value>(value), env.calls.shapes);
    });
  });
  auto* const outcomes = std::get_if<Outcomes>(&answer.value);
  if (outcomes == nullptr || !outcomes->names.empty() || (!outcomes->endless && answer.within == 0)) return answer;

  // What is listed is not the whole roll, so its mean and variance are questions of their own.
  auto const figure = [&](Rational (*of)(Endless const&, Cutoff&)) -> std::optional<Approximation> {
    try {
      return settled([&](Cutoff& where) {
        return asker.at(where, [&](Env const& env) {
          if (!values.contains(where.chance)) {
            Value const value = std::get<Value>(value_of(body, env));
            values.try_emplace(where.chance, value, where.risk);
          }
          where.risk = values.at(where.chance).second;
          return of(values.at(where.chance).first.amount(), where);
        });
      });
    } catch (std::domain_error const&) {
      return std::nullopt;  // it is infinite, and the outcomes can be shown all the same
    }
  };
  outcomes->figures = {figure(mean), figure(variance)};
  return answer;
}

}  // namespace

Answer answer_to(Question const& question, Asker& asker, Random& random) {
  Expr const& body = question.body;
  if (question.is_figure) return figure_of(body, asker);
  if (!body.is(Role::Whole)) return listing_of(body, asker);
  Cutoff fine{1e-14};
  return {"", asker.at(fine, [&](Env const& env) { return sample(body, env, random); })};
}

}  // namespace dice
