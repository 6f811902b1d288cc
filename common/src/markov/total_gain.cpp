// The total that a Markov reward process gains.
//
// Measured against the least that can still be gained from each state, no move gains anything negative: a move that
// gains 2, from a state whose least is 5 to one whose least is 4, is 1 worse than the best. That is its *excess*, and
// the sum of them is what the total exceeds its least by. So once a sum of excesses is past a cap it stays there, and
// the rule need not be followed any further.
#include <queue>
#include <tabletop/markov/visit_counts.hpp>

#include "endless_node.hpp"
#include "state_values.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// How far a rule has got.
struct Reached {
  Int total;
  std::size_t state;
  Int factor;  // for all later gains

  auto operator<=>(Reached const&) const = default;
};

class Rule {
 public:
  Rule(StateGraph chain, Gains gains);

  [[nodiscard]] bool is_endless() const { return endless_; }
  [[nodiscard]] std::optional<Int> least() const { return rises_ ? std::optional{least_.front()} : std::nullopt; }
  [[nodiscard]] DieRoll excess(Int span) const;
  [[nodiscard]] DieRoll cut(Cutoff& cutoff) const;
  [[nodiscard]] Magnitude magnitude() const;
  [[nodiscard]] Approximation mean(Cutoff const& cutoff) const { return means(cutoff).front(); }
  [[nodiscard]] Approximation variance(Cutoff const& cutoff) const;

 private:
  void find_least(std::vector<std::size_t> const& component_of);
  [[nodiscard]] Dist<Reached> excesses_from(std::size_t state, Int span) const;
  [[nodiscard]] std::vector<Approximation> means(Cutoff const& cutoff) const;

  /// The state after the last stands for being done.
  [[nodiscard]] std::size_t target_of(StateGraph::Edge edge) const {
    return std::min<std::size_t>(edge.to, chain_.size());
  }

  StateGraph chain_;
  Gains gains_;
  std::vector<Int> least_;  // 0 throughout, if there are factors
  bool repeats_ = false;
  bool endless_ = false;
  bool rises_ = true;
  bool multiplies_ = false;
};

Rule::Rule(StateGraph chain, Gains gains) : chain_{std::move(chain)}, gains_{std::move(gains)} {
  if (auto const trap = find_trap(chain_)) throw NeverEnds{*trap};
  std::vector<std::size_t> component_of(chain_.size());
  std::size_t components = 0;
  for_each_component(chain_, [&](Subgraph const& component) {
    for (std::size_t const state : component.states) component_of[state] = components;
    ++components;
  });
  for (std::size_t from = 0; from < chain_.size(); ++from) {
    for (auto const edge : chain_.edges(from)) {
      multiplies_ |= edge.to != StateGraph::done && chain_.label(edge).factor != 1;
    }
  }
  for (std::size_t from = 0; from < chain_.size(); ++from) {
    for (auto const edge : chain_.edges(from)) {
      Endless const& gain = gains_[edge.label];
      Int const factor = chain_.label(edge).factor;
      bool const repeats = edge.to != StateGraph::done && component_of[edge.to] == component_of[from];
      repeats_ |= repeats;
      rises_ &= gain.only_rises() && factor >= 1 && (gain.min() >= 0 || (!repeats && !multiplies_));
      endless_ |= gain.ordinary() == nullptr || (repeats && (*gain.ordinary() != DieRoll{0} || factor != 1));
    }
  }
  find_least(component_of);
}

/// Dijkstra's search, backwards from the ends. Only moves between components can be negative, so it takes a component
/// at a time.
void Rule::find_least(std::vector<std::size_t> const& component_of) {
  using Found =
      std::tuple<std::size_t, Int, std::size_t>;  // a component, a total, and a state from which that is possible
  std::priority_queue<Found, std::vector<Found>, std::greater<>> found;
  std::vector<std::vector<std::pair<std::size_t, Int>>> sources(chain_.size());
  for (std::size_t from = 0; from < chain_.size(); ++from) {
    for (auto const edge : chain_.edges(from)) {
      Int const least = rises_ && !multiplies_ ? gains_[edge.label].min() : 0;
      if (edge.to == StateGraph::done) {
        found.emplace(component_of[from], least, from);
      } else {
        sources[edge.to].emplace_back(from, least);
      }
    }
  }
  least_.resize(chain_.size() + 1);
  std::vector<bool> settled(chain_.size());
  while (!found.empty()) {
    auto const [component, least, state] = found.top();
    found.pop();
    if (settled[state]) continue;
    settled[state] = true;
    least_[state] = least;
    for (auto const& [from, gain] : sources[state]) {
      if (!settled[from]) found.emplace(component_of[from], checked_add(least, gain), from);
    }
  }
}

/// Each step's total is its excess.
Dist<Reached> Rule::excesses_from(std::size_t state, Int span) const {
  Mixture<Reached> steps;
  for (auto const edge : chain_.edges(state)) {
    Endless const& gain = gains_[edge.label];
    auto const& [weight, factor] = chain_.label(edge);
    Int const least = std::min(checked_subtract(checked_add(gain.min(), least_[target_of(edge)]), least_[state]), span);
    DieRoll const excess = excess_of(gain, span);
    for (auto const& [more, ways] : excess) {
      steps.add({least + std::min(more, span - least), target_of(edge), factor}, times(ways, weight), excess.total());
    }
  }
  return steps.finish();
}

/// A chain whose states are the rule's, each with the excess so far. It is capped at `span`.
DieRoll Rule::excess(Int span) const {
  std::size_t const done = chain_.size();
  StateGraph capped;
  States<Reached> reached{{0, 0, 1}};
  std::vector<std::optional<Dist<Reached>>> steps(chain_.size());
  for (std::size_t from = 0; from < reached.size(); ++from) {
    auto const [so_far, state, factor] = reached[from];
    if (state == done) {
      add_end(capped, from);
      continue;
    }
    if (!steps[state]) steps[state] = excesses_from(state, span);
    std::map<std::size_t, BigInt> next;
    BigInt past_cap = steps[state]->total();
    for (auto const& [step, weight] : *steps[state]) {
      if (step.total >= ceil_divide(span - so_far, factor)) break;
      Int const capped_factor = step.factor > span / factor ? span : factor * step.factor;
      Int const later = step.state == done ? 1 : capped_factor;
      next[reached.number_of({so_far + factor * step.total, step.state, later})] += weight;
      past_cap -= weight;
    }
    if (past_cap > 0) next[reached.number_of({span, done, 1})] += past_cap;
    for (auto const& [to, weight] : next) add_step(capped, from, to, weight);
  }

  VisitCounts const counts{capped};
  BigInt const total = counts.common_total();
  std::vector<Weighted<Int>> outcomes;
  for (auto const& [end, number] : reached.sorted()) {
    if (end.state == done) outcomes.push_back({end.total, counts.visits(number).over(total)});
  }
  return DieRoll::from_sorted(std::move(outcomes));
}

/// Takes one step after another, until next to nothing is still on its way.
DieRoll Rule::cut(Cutoff& cutoff) const {
  std::size_t const done = chain_.size();
  auto const is_open = [&](Reached const& now) { return now.state != done; };
  std::vector<std::optional<Dist<Reached>>> steps(chain_.size());
  Cutoff gains{cutoff.chance};
  auto const steps_from = [&](std::size_t state) -> Dist<Reached> const& {
    if (steps[state]) return *steps[state];
    Mixture<Reached> all;
    for (auto const edge : chain_.edges(state)) {
      Int const factor = edge.to == StateGraph::done ? 0 : chain_.label(edge).factor;
      auto const step = [&](Int gain) { return Reached{gain, target_of(edge), factor}; };
      all.add(gains_[edge.label].cut(gains).transform(step), chain_.label(edge).weight, 1);
    }
    return steps[state].emplace(all.finish());
  };
  Dist<Reached> reached{{0, 0, 1}};
  double mean_steps = 0;
  for (Rational open = 1; open != 0; open = chance(reached, is_open)) {
    if (open.to_double() <= cutoff.chance) {
      cutoff.risk += std::max(open.to_double(), std::numeric_limits<double>::min());
      break;
    }
    mean_steps += open.to_double();
    reached = reached.and_then([&](Reached const& now) {
      if (!is_open(now)) return certain(now);
      return steps_from(now.state).transform([&](Reached const& step) {
        return Reached{checked_add(now.total, checked_multiply(now.factor, step.total)), step.state,
                       checked_multiply(now.factor, step.factor)};
      });
    });
  }
  cutoff.risk += mean_steps * gains.risk;
  return reached.transform(&Reached::total);
}

/// If no state has a mean of more than T steps to go, the rule ends within any 2T steps at least half the time
/// (Markov's inequality). So those stretches are tries, each of which stops with the chance 1/2.
Magnitude Rule::magnitude() const {
  Magnitude gain;
  for (std::size_t from = 0; from < chain_.size(); ++from) {
    for (auto const edge : chain_.edges(from)) {
      if (edge.to != StateGraph::done && !between(-1, 1)(chain_.label(edge).factor)) return Magnitude::any();
      gain = either(gain, gains_[edge.label].magnitude());
    }
  }
  if (!repeats_) return Magnitude{real(chain_.size())} * gain;
  auto const one = [](StateGraph::Edge) { return Rational{1}; };
  double const longest = std::ranges::max(values_of(chain_, one, 0).value()).to_double();
  return Magnitude::of_tries(0.5) * Magnitude{2 * longest + 1} * gain;
}

std::vector<Approximation> Rule::means(Cutoff const& cutoff) const {
  auto const own = [&](StateGraph::Edge edge) { return tabletop::mean(gains_[edge.label], cutoff); };
  return approximate_values_of(chain_, own, 1);
}

/// A move's total is g + f * rest, whose square is g * g + 2 * g * f * rest + f * f * rest * rest.
Approximation Rule::variance(Cutoff const& cutoff) const {
  std::vector<Approximation> const rests = means(cutoff);
  auto const own = [&](StateGraph::Edge edge) {
    Approximation const gain = tabletop::mean(gains_[edge.label], cutoff);
    Approximation const rest = edge.to == StateGraph::done ? 0 : rests[edge.to] * chain_.label(edge).factor;
    return tabletop::variance(gains_[edge.label], cutoff) + gain * (gain + rest * 2);
  };
  return approximate_values_of(chain_, own, 2).front() - rests.front() * rests.front();
}

}  // namespace

std::pair<StateGraph, Gains> graph_of(Process const& moves, std::span<Turn const> turns) {
  if (moves.empty()) throw std::domain_error{"a rule needs a state to start from"};
  StateGraph graph;
  Gains gains;
  for (std::size_t state = 0; state < moves.size(); ++state) {
    if (moves[state].empty()) throw NeverEnds{state};
    Turn const turn = turns.empty() ? Turn::Chance : turns[state];
    for (auto const& [to, gain, weight, factor] : moves[state]) {
      if (to >= moves.size()) throw std::domain_error{"a move must lead to a state of its rule"};
      auto const label = graph.add_label({turn == Turn::Chance ? weight : 1, factor});
      graph.add_edge(state, {static_cast<StateGraph::Index>(to.value_or(StateGraph::done)), label}, turn);
      gains.push_back(gain);
    }
  }
  return {std::move(graph), std::move(gains)};
}

Endless sum_of_gains(Process const& moves) {
  auto [graph, gains] = graph_of(moves);
  return sum_of_gains(std::move(graph), std::move(gains));
}

Endless sum_of_gains(StateGraph graph, Gains gains) {
  Operation const operation;
  int depth = 0;
  for (Endless const& gain : gains) depth = std::max(depth, depth_of(gain));
  auto const rule = std::make_shared<Rule const>(std::move(graph), std::move(gains));
  Int const least = rule->least().value_or(0);
  if (!rule->is_endless() && rule->least()) return rule->excess(std::numeric_limits<Int>::max()) + least;
  return EndlessNode::make({.least = rule->least(),
                            .magnitude = [=] { return rule->magnitude(); },
                            .below = [=](Int cap) { return rule->excess(checked_subtract(cap, least)) + least; },
                            .cut = [=](Cutoff& at) { return rule->cut(at); },
                            .mean = [=](Cutoff const& at) { return rule->mean(at); },
                            .variance = [=](Cutoff const& at) { return rule->variance(at); }},
                           depth);
}

}  // namespace tabletop
