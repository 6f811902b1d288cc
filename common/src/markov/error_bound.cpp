// Values that have stopped changing may still be far off. Fifty heads in a row add next to nothing with each try, and
// yet are sure to come in the end. So the error is bounded by what one step can be off, times the number of steps that
// play can take (sound value iteration: Quatmann and Katoen, 2018).
#include <cmath>

#include "component.hpp"

namespace tabletop::detail {
namespace {

constexpr double no_bound = std::numeric_limits<double>::infinity();

/// What one look at each place shows.
struct Survey {
  double residual = 0;     // the most by which a value differs from what its moves give, with room for rounding
  double rarest_path = 1;  // no path that meets each place at most once is less likely
  bool multiplies = false;
};

Survey survey_of(Component const& component) {
  Survey survey;
  for (std::size_t at = 0; auto const& place : component.places) {
    auto const arcs = component.arcs_of(place);
    double value = place.turn == Turn::Chance ? 0 : component.value_of(arcs.front());
    double size = 0;  // of the terms, since large ones that cancel leave their rounding behind
    double carried = 0;
    double rarest = 1;
    for (auto const& arc : arcs) {
      double const term = component.value_of(arc);
      if (place.turn == Turn::Chance) {
        value += term;
        size += std::abs(arc.gain) + std::abs(term);
        carried += std::abs(arc.factor);
      } else {
        value = place.turn == Turn::Highest ? std::max(value, term) : std::min(value, term);
        size = std::abs(arcs[place.choice].gain) + std::abs(value);
        carried = std::max(carried, std::abs(arc.factor));
      }
      rarest = std::min(rarest, std::abs(arc.factor));
    }
    double const rounding = std::numeric_limits<double>::epsilon() * real(arcs.size() + 2) * size;
    survey.residual =
        std::max(survey.residual, std::abs(value - component.values[at++]) + rounding + component.gain_error);
    survey.rarest_path *= rarest;
    survey.multiplies |= carried > 1.000001;
  }
  return survey;
}

/// The mean number of steps in the passes so far, and the chance of being in the component after them.
struct Stay {
  double steps = 0, chance = 0;

  friend Stay longer(Stay a, Stay b) { return {std::max(a.steps, b.steps), std::max(a.chance, b.chance)}; }
};

/// Follows play one pass further, by whichever options last longest among those within the margin of the best. It gives
/// nothing if no chance has changed, since then none ever will.
std::optional<Stay> extend(std::vector<Stay>& stays, Component const& component, double margin) {
  component.begin_pass(4);
  Stay longest;
  bool changed = false;
  for (std::size_t at = 0; auto const& place : component.places) {
    Stay stay;
    for (auto const& arc : component.arcs_of(place)) {
      Stay const next{std::abs(arc.factor) * stays[arc.to].steps, std::abs(arc.factor) * stays[arc.to].chance};
      if (place.turn == Turn::Chance) {
        stay = {stay.steps + next.steps, stay.chance + next.chance};
      } else if (std::abs(component.value_of(arc) - component.values[at]) <= margin) {
        stay = longer(stay, next);
      }
    }
    changed |= stay.chance != stays[at].chance;
    stays[at] = {stay.steps + 1, stay.chance};
    longest = longer(longest, stays[at++]);
  }
  return changed ? std::optional{longest} : std::nullopt;
}

}  // namespace

Bounds bounds_of(Component const& component, Bounds beyond, std::uint64_t passes) {
  auto const [residual, rarest_path, multiplies] = survey_of(component);
  auto const [least, greatest] = std::ranges::minmax(component.values);
  double const margin = 1e-6 * std::max({-least, greatest, 1.0});  // the error must be less, or worse options count too

  // Choices that are sure to end have a path out from each place. That bounds a small component even if other choices,
  // no worse than those, could go on for ever.
  double const by_paths = multiplies || rarest_path == 0 ? no_bound : real(component.places.size()) / rarest_path;
  if (by_paths < 1000) passes = component.places.size();

  double steps = no_bound;
  std::vector<Stay> stays(component.places.size(), {0, 1});
  stays.emplace_back();
  for (std::optional longest = Stay{0, 1}; longest && longest->chance > 0.5 && passes > 0; --passes) {
    longest = extend(stays, component, margin);
    if (longest && longest->chance < 1 - 1e-9) steps = longest->steps / (1 - longest->chance);
  }

  double const own = residual > 0 ? residual * std::min(steps, by_paths) : 0;
  if (own > margin) return {no_bound, no_bound};
  return {own + (multiplies && beyond.error > 0 ? beyond.error * steps : beyond.error), steps + beyond.steps};
}

double least_lead(Component const& component, double error) {
  double least = no_bound;
  auto const error_of = [&](Component::Arc const& arc) { return error * std::max(std::abs(arc.factor), 1.0); };
  for (auto const& place : component.places) {
    if (place.turn == Turn::Chance) continue;
    auto const arcs = component.arcs_of(place);
    auto const& chosen = arcs[place.choice];
    for (auto const& other : arcs) {
      if (&other == &chosen) continue;
      double const lead = std::abs(component.value_of(chosen) - component.value_of(other));
      least = std::min(least, lead - error_of(chosen) - error_of(other));
    }
  }
  return least;
}

}  // namespace tabletop::detail
