#include "answers.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// Names in the order in which they were first written, and tuples in rising order.
Dist<OutcomeType::Tuple> in_order(Value const& value) {
  OutcomeType const& type = *value.type();
  return value.outcomes().transform(
      [&](Int code) { return type.is_tuple() ? type.tuple_of(code) : OutcomeType::Tuple{code}; });
}

Outcomes outcomes_of(Value const& value, OutcomeTypes const& types) {
  if (Endless const* const endless = value.endless(); endless != nullptr && endless->only_rises()) {
    Outcomes outcomes{outcomes_until(*endless, Rational{1, 1'000'000}, *cutoff)};
    Int const last = outcomes.dist.max();
    Cutoff further{cutoff->chance};
    outcomes.endless = endless->capped(checked_add(last, 1), further).max() > last;
    return outcomes;
  }
  OutcomeType* const type = value.type();
  if (type == nullptr) return Outcomes{value.total()};
  auto const tuples = in_order(value);
  auto const text_of = [&](OutcomeType::Tuple const& tuple) {
    return types.text_of(type->is_tuple() ? type->code_of(tuple) : tuple.front(), type);
  };
  Outcomes outcomes{tuples, text_of, false};
  if (!type->is_tuple()) return outcomes;
  for (auto const& [tuple, weight] : tuples) {
    auto& places = outcomes.tuples.emplace_back();
    for (OutcomeType const* const place : type->places()) {
      Int const number = tuple[places.size()];
      if (place == nullptr) {
        places.emplace_back(number);
      } else {
        places.emplace_back(types.text_of(number, place));
      }
    }
  }
  return outcomes;
}

AnswerValue sample(Expr const& call, Value const& value, Env const& env, Random& random) {
  auto const named = value.type() != nullptr ? std::optional{outcomes_of(value, env.calls.types)} : std::nullopt;
  Endless const roll = named ? named->dist : value.amount();
  auto const sampler = sampler_of(roll.only_rises() ? roll : roll.cut(*cutoff));
  Int const times = call.args.size() > 1 ? fixed(call.args[1], env, "the number of rolls") : 1;
  if (times < 1) call.args[1].place.fail("the number of rolls must be at least 1");
  cost::visit(times);
  if (call.is(Gives::Tally)) {
    Tally tally{{}, named};
    for (Int i = 0; i < times; ++i) ++tally.counts[sampler(random)];
    return tally;
  }
  cost::outcomes(times);
  Samples rolls{{}, call.args.size() == 1, named};
  for (Int i = 0; i < times; ++i) rolls.values.push_back(sampler(random));
  return rolls;
}

/// The most by which the chances of one outcome differ. The two are the same roll just when that is 0.
Approximation distance(Value const& left, Value const& right, Env const& env) {
  if (env.calls.chooser.has_guessed()) return Approximation::unknown();
  if (left == right) return {0, cutoff->risk};
  DieRoll const a = left.outcomes();
  DieRoll const b = right.outcomes();
  if (cutoff->risk == 0) return a == b ? 0 : 1;
  Rational most;
  for (DieRoll const& roll : {a, b}) {
    for (auto const& entry : roll) {
      Rational const gap = a.probability(entry.outcome) - b.probability(entry.outcome);
      most = std::max({most, gap, -gap});
    }
  }
  return {most, cutoff->risk};
}

/// A roll's values, at each cut-off that is asked for.
class Evaluations {
 public:
  Evaluations(Expr const& roll, Asker& asker) : roll_{&roll}, asker_{&asker} {}

  /// Whether the two sides of `==` or `!=` have the same odds. It gives nothing where a roll is compared with a number,
  /// which is a roll like any other.
  std::optional<bool> have_same_odds() {
    bool is_roll = false;
    int const sign = settled_sign([&](Cutoff& where) {
      ranges::scope_exit const spend{[&] { where.risk = 0; }};
      return asker_->at(where, [&](Env const& env) -> Approximation {
        Values const sides = evaluate_each(roll_->args, env);
        require_alike(sides[0].type(), sides[1].type());
        is_roll = (sides[0].certain() == nullptr) != (sides[1].certain() == nullptr);
        is_random_ = sides[0].certain() == nullptr;
        Value& holds = values_.emplace(where.chance, comparison_of(*roll_, sides, env)).first->second;
        holds.risk = where.risk;
        return is_roll ? 0 : distance(sides[0], sides[1], env);
      });
    });
    return is_roll ? std::nullopt : std::optional{sign == 0};
  }

  /// After `have_same_odds`, the chance that the two sides are equal, unless neither is random.
  std::optional<Approximation> chance_of_tie() {
    auto const holds = is_random_ ? figure(true_mean) : std::nullopt;
    if (!holds || holds->is_unknown()) return std::nullopt;
    return roll_->ops[0] == Op::Equal ? *holds : Approximation{1} - *holds;
  }

  /// Hands the value to `use` at ever finer cut-offs, and gives the risk that is left in the end.
  double use_with_small_risk(std::function<void(Value const&, Env const&)> const& use) {
    return with_small_risk([&](Cutoff& where) {
      asker_->at(where, [&](Env const& env) {
        Value const& value = value_at(env);
        where.risk = value.risk;
        if (env.calls.chooser.has_guessed()) {
          where.risk = HUGE_VAL;
        } else {
          use(value, env);
        }
      });
    });
  }

  /// A mean or variance, which is left out if it is infinite. It is only shown beside the outcomes, so it may not cost
  /// them their answer.
  std::optional<Approximation> figure(decltype(true_mean)* of) {
    try {
      Budget const spare = Budget::of_spare_work(0.7);
      return settled([&](Cutoff& where) {
        ranges::scope_exit const spend{[&] { where.risk = 0; }};
        return asker_->at(where, [&](Env const& env) { return of(*roll_, value_at(env), env); });
      });
    } catch (Unsettled const&) {
      return Approximation::unknown();
    } catch (std::domain_error const&) {
      return std::nullopt;
    } catch (std::runtime_error const&) {  // a limit, or an overflow that only a finer cut-off comes to
      return Approximation::unknown();
    }
  }

 private:
  Value const& value_at(Env const& env) {
    if (auto const known = values_.find(cutoff->chance); known != values_.end()) return known->second;
    return values_.emplace(cutoff->chance, evaluate(*roll_, env)).first->second;
  }

  Expr const* roll_;
  Asker* asker_;
  std::map<double, Value> values_;
  bool is_random_ = false;  // the first side of an equality is
};

Answer listing_of(Expr const& body, Asker& asker) {
  Evaluations roll{body, asker};
  if (auto const same = body.is_equality() ? roll.have_same_odds() : std::nullopt) {
    Answer answer{"", *same == (body.ops[0] == Op::Equal)};
    if (auto const chance = roll.chance_of_tie()) answer.tie = Tie{*same, *chance};
    return answer;
  }
  std::optional<Outcomes> outcomes;
  double const within = roll.use_with_small_risk(
      [&](Value const& value, Env const& env) { outcomes = outcomes_of(value, env.calls.types); });

  outcomes->is_condition = is_condition(body);

  // If what is listed is not the whole roll, its mean and variance are questions of their own.
  if (outcomes->names.empty() && (outcomes->endless || within > 0)) {
    outcomes->figures = {roll.figure(true_mean), roll.figure(true_variance)};
  }
  return {.label = "", .value = std::move(*outcomes), .within = within};
}

Answer samples_of(Expr const& call, Asker& asker, Random& random) {
  Answer answer{"", false};
  Evaluations{call.args[0], asker}.use_with_small_risk(
      [&](Value const& value, Env const& env) { answer.value = sample(call, value, env, random); });
  return answer;
}

/// Whether every result is 0 or 1. It notes whether any is worked out by a test, and the definitions on the way.
bool gives_truths(Expr const& expr, bool& has_test, std::set<Definition const*>& entered) {
  cost::descend();
  auto const gives = [&](Expr const& part) { return gives_truths(part, has_test, entered); };
  bool const is_test = expr.compares() || expr.kind == NodeKind::Contains || expr.kind == NodeKind::Logic ||
                       (expr.kind == NodeKind::Prefix && expr.ops[0] == Op::Not);
  has_test = has_test || is_test;
  if (is_test) return true;
  if (expr.kind == NodeKind::Number) return expr.number <= 1;
  if (expr.definition != nullptr) return !entered.insert(expr.definition).second || gives(expr.definition->body);
  if (expr.kind == NodeKind::Sum || expr.kind == NodeKind::Prefix || expr.kind == NodeKind::Product) return false;
  bool has_result = false;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (expr.passes_on(i) && !gives(expr.args[i])) return false;
    has_result = has_result || expr.passes_on(i);
  }
  return has_result;
}

}  // namespace

bool is_condition(Expr const& expr) {
  bool has_test = false;
  std::set<Definition const*> entered;
  return gives_truths(expr, has_test, entered) && has_test;
}

Answer answer_to(Question const& question, Asker& asker, Random& random) {
  Expr const& body = question.body;
  try {
    if (question.is_figure) return figure_of(body, asker);
    return body.is_question() ? samples_of(body, asker, random) : listing_of(body, asker);
  } catch (InputPastLimit const& error) {
    if (!asker.has_refined()) throw;
    throw InputError{
        error,
        "it had to be worked out more finely, since it was too close to tell or its bound was too wide; if it has "
        "endless rolls, cap them with min"};
  }
}

}  // namespace dice
