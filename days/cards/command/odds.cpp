#include "odds.hpp"

#include <bit>
#include <cmath>
#include <tabletop/text.hpp>

#include "cards/dealing/dealer.hpp"
#include "cards/language/quantities.hpp"
#include "cards/playing/playing.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr Int fewest_given = 100;

Dist<Int> results_at(Hands const& hands, std::size_t place) {
  return hands.transform([&](Values const& values) { return values[place]; });
}

double span_of(Dist<Int> const& numbers) {
  return static_cast<double>(numbers.max()) - static_cast<double>(numbers.min());
}

/// The least and the greatest that a figure can be, if each mean is within its margin.
std::pair<double, double> bounds_of(Quantity const& figure, std::vector<Approximation> const& means) {
  if (figure.form == Quantity::Form::Number) return {figure.number, figure.number};
  if (figure.form == Quantity::Form::Mean) {
    auto const& [value, within] = means[static_cast<std::size_t>(figure.number)];
    return {value.to_double() - within, value.to_double() + within};
  }
  auto so_far = bounds_of(figure.args.front(), means);
  for (std::size_t i = 0; i < figure.ops.size(); ++i) {
    auto const [a, b] = so_far;
    auto [low, high] = bounds_of(figure.args[i + 1], means);
    std::string_view const symbol = figure.ops[i].symbol;
    if (symbol == "/" && low <= 0 && high >= 0) return {-INFINITY, INFINITY};
    if (symbol == "/") std::tie(low, high) = std::pair{1 / high, 1 / low};
    if (symbol == "-") std::tie(low, high) = std::pair{-high, -low};
    bool const adds = symbol == "+" || symbol == "-";
    so_far = adds ? std::pair{a + low, b + high} : std::minmax({a * low, a * high, b * low, b * high});
  }
  return so_far;
}

/// It has no answer as long as a divisor may be zero.
std::optional<Answer> estimate_of_figure(Script const& script, Hands const& hands, Int trials) {
  std::vector<Approximation> means;
  while (means.size() < script.asked.size()) {
    Dist<Int> const numbers = results_at(hands, means.size());
    means.push_back(
        {mean(numbers), margin(variance(numbers).to_double(), span_of(numbers), trials, script.asked.size())});
  }
  auto const [low, high] = bounds_of(*script.figure, means);
  if (!std::isfinite(high - low)) return std::nullopt;
  Answer answer{"", exact_odds(script, hands)};
  double const value = std::get<Rational>(answer.value).to_double();
  answer.within = std::max(high - value, value - low);
  return answer;
}

std::optional<Answer> estimate_of(Script const& script, Hands const& hands, Int trials) {
  if (script.shows == Script::Shows::Mean) return estimate_of_figure(script, hands, trials);
  Answer answer{"", exact_odds(script, hands)};
  for (auto const& [values, weight] : hands) {
    double const chance = approximate_ratio(weight, hands.total());
    answer.within = std::max(answer.within, margin(chance * (1 - chance), 1, trials));
  }
  if (script.shows != Script::Shows::Numbers) return answer;

  auto& outcomes = std::get<Outcomes>(answer.value);
  Rational const middle = mean(outcomes.dist);
  Rational const spread = variance(outcomes.dist);
  double const span = span_of(outcomes.dist);
  double const off = margin(spread.to_double(), span, trials);
  // No squared distance from the mean is above the square of the span, which bounds their own variance.
  double const spread_off = margin(span * span * spread.to_double(), span * span, trials) + off * off;
  outcomes.figures = {Approximation{middle, off}, Approximation{spread, spread_off}};
  return answer;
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
  std::vector<Rational> means;
  while (means.size() < script.asked.size()) means.push_back(mean(results_at(hands, means.size())));
  return value_of(*script.figure, means);
}

Answer estimated_odds(Script const& script, Situation const& situation, Estimate& estimate) {
  check_items(script, situation);
  Dealer dealer{script, situation};
  Int met = 0;  // the deals that meet any `given`
  auto const deal = [&](Int more) { met += dealer.deal_at_random(*estimate.random, more); };
  auto const so_far = [&] { return estimate_of(script, meeting_given(script, dealer.hands()), met); };
  Int const trials = estimate.run(deal, [&] {
    auto const answer = met < fewest_given ? std::nullopt : so_far();
    auto const* const figure = answer ? std::get_if<Rational>(&answer->value) : nullptr;
    return answer &&
           answer->within <= wanted_margin * std::max(figure != nullptr ? std::abs(figure->to_double()) : 0, 1.0);
  });
  if (met < std::min(fewest_given, trials)) {
    script.given_at.fail(
        fmt::format("only {} of {} deals met this condition, and an estimate takes {}; deal more, or loosen it", met,
                    trials, fewest_given));
  }
  auto answer = so_far();
  if (!answer) script.figure->place.fail("a divisor here may be zero, as far as these deals can tell");
  answer->trials = trials;
  return std::move(*answer);
}

}  // namespace cards
