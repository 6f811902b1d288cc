// Values that have stopped changing may still be far off. Fifty heads in a row add next to nothing with each try, and
// yet are sure to come in the end. So the error is bounded by what one step can be off, times the number of steps that
// play can take (sound value iteration: Quatmann and Katoen, 2018).
#include <cmath>

#include "value_iteration.hpp"

namespace tabletop::detail {
namespace {

constexpr double no_bound = std::numeric_limits<double>::infinity();

/// What one look at each state shows.
struct Survey {
  double residual = 0;     // the most by which a value differs from what its moves give, with room for rounding
  double rarest_path = 1;  // no path that meets each state at most once is less likely
  double largest = 1;      // of the values, whatever their signs
  bool multiplies = false;
};

Survey survey_of(Iterate const& now, Subgraph const& component) {
  Survey survey;
  for (std::size_t const state : component.states) {
    auto const edges = now.game->edges(state);
    Turn const turn = now.game->turn(state);
    double const total = now.total_weight(state);
    double value = turn == Turn::Chance ? 0 : now.value_of(edges.front());
    double size = 0;  // of the terms, since large ones that cancel leave their rounding behind
    double carried = 0;
    double rarest = 1;
    for (auto const edge : edges) {
      auto const [weight, gain, factor] = now.labels[edge.label];
      double const chance = weight / total;
      double const term = chance * now.value_of(edge);
      if (turn == Turn::Chance) {
        value += term;
        size += chance * std::abs(gain) + std::abs(term);
        carried += chance * std::abs(factor);
      } else {
        value = turn == Turn::Highest ? std::max(value, term) : std::min(value, term);
        size = std::abs(now.labels[edges[now.choices[state]].label].gain) + std::abs(value);
        carried = std::max(carried, std::abs(factor));
      }
      rarest = std::min(rarest, chance * std::abs(factor));
    }
    double const rounding = std::numeric_limits<double>::epsilon() * real(edges.size() + 4) * size;
    survey.residual = std::max(survey.residual, std::abs(value - now.values[state]) + rounding + now.gain_error);
    survey.rarest_path *= rarest;
    survey.largest = std::max(survey.largest, std::abs(now.values[state]));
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
std::optional<Stay> extend(std::vector<Stay>& stays, Iterate const& now, Subgraph const& component, double margin) {
  Stay longest;
  bool changed = false;
  for (std::size_t at = 0; std::size_t const state : component.states) {
    charge(4 * real(now.game->edges(state).size()));
    double const total = now.total_weight(state);
    Stay stay;
    for (auto const edge : now.game->edges(state)) {
      double const carried = now.labels[edge.label].weight / total * std::abs(now.labels[edge.label].factor);
      Stay const& later = stays[component.place_of(edge.to)];
      Stay const next{carried * later.steps, carried * later.chance};
      if (now.game->turn(state) == Turn::Chance) {
        stay = {stay.steps + next.steps, stay.chance + next.chance};
      } else if (std::abs(now.value_of(edge) - now.values[state]) <= margin) {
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

PlayBounds bounds_of(Iterate const& iterate, Subgraph const& component, PlayBounds beyond, std::uint64_t passes) {
  auto const [residual, rarest_path, largest, multiplies] = survey_of(iterate, component);
  double const margin = 1e-6 * largest;  // the error must be less, or worse options count too
  // Choices that are sure to end have a path out from each state. That bounds a small component even if other choices,
  // no worse than those, could go on for ever.
  double const by_paths = multiplies || rarest_path == 0 ? no_bound : real(component.states.size()) / rarest_path;
  if (by_paths < 1000) passes = component.states.size();

  double steps = no_bound;
  std::vector<Stay> stays(component.states.size(), {0, 1});
  stays.emplace_back();
  for (std::optional longest = Stay{0, 1}; longest && longest->chance > 0.5 && passes > 0; --passes) {
    longest = extend(stays, iterate, component, margin);
    if (longest && longest->chance < 1 - 1e-9) steps = longest->steps / (1 - longest->chance);
  }

  double const own = residual > 0 ? residual * std::min(steps, by_paths) : 0;
  if (own > margin) return {no_bound, no_bound};
  return {own + (multiplies && beyond.error > 0 ? beyond.error * steps : beyond.error), steps + beyond.steps};
}

double least_lead(Iterate const& iterate, Subgraph const& component, double error) {
  double least = no_bound;
  auto const error_of = [&](StateGraph::Edge edge) {
    return error * std::max(std::abs(iterate.labels[edge.label].factor), 1.0);
  };
  for (std::size_t const state : component.states) {
    if (iterate.game->turn(state) == Turn::Chance) continue;
    auto const options = iterate.game->edges(state);
    auto const& chosen = options[iterate.choices[state]];
    for (auto const& other : options) {
      if (&other == &chosen) continue;
      double const lead = std::abs(iterate.value_of(chosen) - iterate.value_of(other));
      least = std::min(least, lead - error_of(chosen) - error_of(other));
    }
  }
  return least;
}

}  // namespace tabletop::detail
