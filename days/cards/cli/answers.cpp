// From the results of a line's hands to its answer, exact or estimated.
#include "questions.hpp"

#include <cmath>
#include <tabletop/text.hpp>

#include "cards/check/quantities.hpp"
#include "cards/count/play_line.hpp"
#include "cards/simulate/dealer.hpp"
#include "cards/simulate/possible_values.hpp"
#include "margins.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr Int fewest_given = 100;

Dist<Int> results_at(Hands const& hands, std::size_t place) {
  return hands.transform([&](Values const& values) { return values[place]; });
}

/// Answers from the hands that were dealt at random.
class Estimator {
 public:
  Estimator(Script const& script, Situation const& situation, double answers) : script_{&script}, answers_{answers} {
    for (Quantity const& asked : script.asked) widths_.push_back(possible_values(asked, script, situation).width());
  }

  /// The answer's margin is infinite if a divisor may be zero.
  [[nodiscard]] Answer answer(Hands const& hands, double trials) const {
    if (script_->shows == Script::Shows::Mean) return figure(hands, trials);
    Answer answer{"", exact_odds(*script_, hands)};
    Margins const margins{trials, answers_};
    auto const* const chance = std::get_if<Chance>(&answer.value);
    answer.within = chance != nullptr ? margins.of_chance(chance->value.to_double()) : margins.of_rows();
    if (script_->shows != Script::Shows::Numbers) return answer;

    auto& outcomes = std::get<Outcomes>(answer.value);
    Rational const spread = variance(outcomes.dist);
    outcomes.figures = {Approximation{mean(outcomes.dist), margins.of_mean(spread.to_double(), widths_.front())},
                        Approximation{spread, margins.of_variance(spread.to_double(), widths_.front())}};
    return answer;
  }

 private:
  [[nodiscard]] Answer figure(Hands const& hands, double trials) const {
    Margins const margins{trials, answers_ * static_cast<double>(widths_.size())};
    std::vector<Approximation> means;
    for (double const width : widths_) {
      Dist<Int> const numbers = results_at(hands, means.size());
      means.emplace_back(mean(numbers), margins.of_mean(variance(numbers).to_double(), width));
    }
    auto const [value, within] = value_of(*script_->figure, means);
    return {.label = "", .value = value, .within = std::max(within, std::numeric_limits<double>::min())};
  }

  Script const* script_;
  double answers_;
  std::vector<double> widths_;  // of the possible values of each quantity that is asked
};

bool is_close_enough(Answer const& answer) {
  auto const* const figure = std::get_if<Rational>(&answer.value);
  return answer.within <= wanted_margin * std::max(figure != nullptr ? std::abs(figure->to_double()) : 0, 1.0);
}

Int trials_for(Script const& script, Situation const& situation, Estimator const& estimator, Estimate& estimate) {
  if (estimate.trials) return *estimate.trials;
  Dealer pilot{script, situation, (*estimate.random)()};
  Int met = 0;  // the deals that meet any `given`
  std::optional<Hands> hands;
  auto const deal = [&](Int more) { met += pilot.deal(more); };
  return estimate.choose_trials(deal, [&](double times) {
    if (met < fewest_given) return false;
    if (!hands) hands = meeting_given(script, pilot.hands());
    return is_close_enough(estimator.answer(*hands, times * static_cast<double>(met)));
  });
}

}  // namespace

Outcomes table_of(Dist<Result> const& results) {
  return {results, [](Result result) { return name_of(result); }, false};
}

AnswerValue exact_odds(Script const& script, Hands const& hands) {
  using enum Script::Shows;
  switch (script.shows) {
    case Chance: return tabletop::Chance{results_at(hands, 0).probability(1)};
    case Numbers: return Outcomes{results_at(hands, 0)};
    case Shape: return Outcomes{hands, [](Values const& v) { return fmt::format("{}", fmt::join(v, "-")); }, false};
    case Result: return table_of(hands.transform([](Values const& v) { return result_of(v[0] != 0, v[1] != 0); }));
    case Names: {
      Quantity const& asked = script.asked.front();
      auto const name = [&](Int place) { return asked.names.at(static_cast<std::size_t>(place)); };
      return Outcomes{results_at(hands, 0), name, asked.is(Pattern::Poker)};
    }
    case Mean: break;
  }
  std::vector<Approximation> means;
  while (means.size() < script.asked.size()) means.emplace_back(mean(results_at(hands, means.size())));
  return value_of(*script.figure, means).value;
}

Answer estimated_odds(Script const& script, Situation const& situation, Estimate& estimate) {
  check_items(script, situation);
  Estimator const estimator{script, situation, estimate.answers};
  Int const trials = trials_for(script, situation, estimator, estimate);
  Dealer dealer{script, situation, (*estimate.random)()};
  Int const met = dealer.deal(trials);
  if (met < std::min(fewest_given, trials)) {
    script.given_at.fail(
        fmt::format("only {} of {} deals met this condition, and an estimate takes {}; deal more, or loosen it", met,
                    trials, fewest_given));
  }
  Answer answer = estimator.answer(meeting_given(script, dealer.hands()), static_cast<double>(met));
  if (std::isinf(answer.within)) {
    script.figure->place.fail("a divisor here may be zero, as far as these deals can tell");
  }
  answer.trials = trials;
  return answer;
}

}  // namespace cards
