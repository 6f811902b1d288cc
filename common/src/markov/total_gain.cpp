// The total that a Markov reward process gains.
//
// Measured against the least that can still be gained from each state, no move gains anything negative: a move that
// gains 2, from a state whose least is 5 to one whose least is 4, is 1 worse than the best. That is its *excess*, and
// the sum of them is what the total exceeds its least by. So once a sum of excesses is past a cap it stays there, and
// the rule need not be followed any further.
#include <numeric>
#include <queue>
#include <set>
#include <tabletop/markov/visit_counts.hpp>

#include "endless_node.hpp"
#include "rounded_totals.hpp"
#include "stored_game.hpp"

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
  [[nodiscard]] DieRoll excess(Int span, Rounding& rounding) const;
  /// Of a rule that is not endless, and only rises.
  [[nodiscard]] DieRoll whole() const;
  [[nodiscard]] DieRoll cut(Cutoff& cutoff) const;
  [[nodiscard]] Magnitude magnitude() const;
  [[nodiscard]] Approximation mean(Cutoff const& cutoff) const;
  [[nodiscard]] Approximation variance(Cutoff const& cutoff) const;

 private:
  void find_least(std::vector<std::size_t> const& component_of);
  [[nodiscard]] Int least_excess(std::size_t state, StateGraph::Edge edge) const;
  [[nodiscard]] Dist<Reached> excesses_from(std::size_t state, Int span) const;
  [[nodiscard]] DieRoll exact_excess(Int span) const;
  [[nodiscard]] bool may_be_exact(Int span, double most_work) const;
  using RollOf = std::function<DieRoll(Endless const& gain)>;
  [[nodiscard]] std::optional<RoundedTotals> rounded(RollOf const& roll_of, Int span, double tolerance) const;
  [[nodiscard]] DieRoll exact_cut(Cutoff& cutoff) const;
  [[nodiscard]] StoredGame game_of_means(Cutoff const& cutoff) const;
  /// The state after the last stands for being done.
  [[nodiscard]] std::size_t target_of(StateGraph::Edge edge) const {
    return std::min<std::size_t>(edge.to, chain_.size());
  }

  StateGraph chain_;
  Gains gains_;
  std::vector<Int> least_;     // 0 throughout, if there are factors or if no excess is needed
  bool gains_on_way_ = false;  // and not just at its end
  bool gains_again_ = false;   // on a move that can be made twice
  bool endless_ = false;
  bool rises_ = true;
  bool multiplies_ = false;
  mutable Int too_wide_ = std::numeric_limits<Int>::max();  // a span for which fractions have proved too long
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
      rises_ &= gain.only_rises() && factor >= 1 && (gain.min() >= 0 || (!repeats && !multiplies_));
      DieRoll const* const roll = gain.ordinary();
      bool const changes = roll == nullptr || roll->min() != 0 || roll->max() != 0 || factor != 1;
      gains_on_way_ |= changes && edge.to != StateGraph::done;
      gains_again_ |= changes && repeats;
      endless_ |= roll == nullptr || gains_again_;
    }
  }
  least_.resize(chain_.size() + 1);
  if (endless_ || gains_on_way_) find_least(component_of);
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

Int Rule::least_excess(std::size_t state, StateGraph::Edge edge) const {
  return checked_subtract(checked_add(gains_[edge.label].min(), least_[target_of(edge)]), least_[state]);
}

/// Each step's total is its excess.
Dist<Reached> Rule::excesses_from(std::size_t state, Int span) const {
  Mixture<Reached> steps;
  for (auto const edge : chain_.edges(state)) {
    Endless const& gain = gains_[edge.label];
    auto const& [weight, factor] = chain_.label(edge);
    Int const least = std::min(least_excess(state, edge), span);
    DieRoll const excess = exact_excess_of(gain, span);
    for (auto const& [more, ways] : excess) {
      steps.add({least + std::min(more, span - least), target_of(edge), factor}, times(ways, weight), excess.total());
    }
  }
  return steps.finish();
}

/// A rough count of the work and the memory that `exact_excess` takes, so that a hopeless case is not even begun.
bool Rule::may_be_exact(Int span, double most_work) const {
  std::set<Int> excesses;
  double moves = 0;
  double bits = 0;  // that a step adds to the fractions, summed over the states
  for (std::size_t state = 0; state < chain_.size(); ++state) {
    BigInt total;
    for (auto const edge : chain_.edges(state)) {
      total += chain_.label(edge).weight;
      if (edge.to == StateGraph::done) continue;
      Endless const& gain = gains_[edge.label];
      DieRoll const some = gain.ordinary() != nullptr ? *gain.ordinary() - gain.min() : z(2);
      for (auto const& [more, ways] : some) excesses.insert(checked_add(least_excess(state, edge), more));
      moves += real(some.size());
    }
    bits += real(mpz_sizeinbase(total.get_mpz_t(), 2));
  }
  excesses.erase(0);
  if (excesses.empty()) return true;
  double sums = 1;  // of those, below the span
  Int stride = 0;
  for (Int const excess : excesses) {
    sums *= real(span / excess) + 1;
    stride = std::gcd(stride, excess);
  }
  sums = std::min(sums, real(span / stride) + 1);
  double const steps = gains_again_ ? real(span) / real(*excesses.rbegin()) / 2 : 1;
  double const size = 1 + steps * bits / real(chain_.size()) / 64;
  double const work =
      sums * (real(chain_.size()) * price::chain_state + moves * (price::chain_step + price::add(size)));
  double const for_ends = 2 * sums * price::multiply(size, size);  // to bring them to one denominator
  return work + for_ends <= most_work &&
         has_room_for(work / 2 + for_ends, sums * real(chain_.size()) * bytes_of_weight(size) / 2);
}

/// It gives nothing if the error is too large, or the work. With a span, it is of the excess.
std::optional<RoundedTotals> Rule::rounded(RollOf const& roll_of, Int span, double tolerance) const {
  if (multiplies_ || tolerance < 100 * std::numeric_limits<double>::epsilon()) return std::nullopt;
  auto found = if_affordable([&] {
    std::vector<std::vector<RoundedMove>> moves(chain_.size());
    for (std::size_t state = 0; state < chain_.size(); ++state) {
      BigInt total;
      for (auto const edge : chain_.edges(state)) total += chain_.label(edge).weight;
      for (auto const edge : chain_.edges(state)) {
        Int const least = span < std::numeric_limits<Int>::max() ? std::min(least_excess(state, edge), span) : 0;
        double const share = approximate_ratio(chain_.label(edge).weight, total);
        DieRoll const roll = roll_of(gains_[edge.label]);
        charge(price::chain_step * real(roll.size()));
        for (auto const& [gain, ways] : roll) {
          moves[state].push_back({edge.to, checked_add(least, gain), share * approximate_ratio(ways, roll.total())});
        }
      }
    }
    // The budget pays for fewer than a trillion chances, so that all those which are dropped stay within the tolerance.
    return rounded_totals(chain_, moves, span, tolerance / 1e12);
  });
  return found && found->error <= tolerance ? found : std::nullopt;
}

DieRoll Rule::excess(Int span, Rounding& rounding) const {
  if (rounding.tolerance == 0 || multiplies_) return exact_excess(span);
  if (span < too_wide_ && may_be_exact(span, rounding.exact_work)) {
    if (auto const exact = if_affordable([&] { return exact_excess(span); })) return *exact;
    too_wide_ = span;
  }
  auto const found =
      rounded([&](Endless const& gain) { return exact_excess_of(gain, span); }, span, rounding.tolerance);
  if (!found) return exact_excess(span);
  rounding.error += found->error;
  return found->roll;
}

/// A chain whose states are the rule's, each with the excess so far. It is capped at `span`.
DieRoll Rule::exact_excess(Int span) const {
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
  Forecast forecast{reached.size()};
  for (auto const& [end, number] : reached.sorted()) {
    forecast.advance();
    if (end.state == done) outcomes.push_back({end.total, counts.visits(number).over(total)});
  }
  return DieRoll::from_sorted(std::move(outcomes));
}

/// If only the ends gain, all that is needed is the chance of each.
DieRoll Rule::whole() const {
  if (gains_on_way_) return exact_excess(std::numeric_limits<Int>::max()) + least_.front();
  StateGraph with_ends;
  check_work(price::chain_step * real(chain_.edge_count()));
  for (StateGraph::Label const& label : chain_.labels()) with_ends.add_label(label);
  std::map<Endless, StateGraph::Index> ends;
  for (std::size_t state = 0; state < chain_.size(); ++state) {
    charge(price::chain_state + price::chain_step * real(chain_.edges(state).size()));
    for (auto const [to, label] : chain_.edges(state)) {
      auto const next_end = static_cast<StateGraph::Index>(chain_.size() + ends.size());
      with_ends.add_edge(
          state, {to != StateGraph::done ? to : ends.try_emplace(gains_[label], next_end).first->second, label});
    }
  }
  for (auto const& [gain, end] : ends) add_end(with_ends, end);
  VisitCounts const counts{with_ends};
  BigInt const total = counts.common_total();
  Mixture<Int> outcomes;
  for (auto const& [gain, end] : ends) outcomes.add(*gain.ordinary(), counts.visits(end).over(total), 1);
  return outcomes.finish();
}

/// Floating point will do where the result could not be exact anyway. A rule that is not endless is cut only because
/// its fractions are too long.
DieRoll Rule::cut(Cutoff& cutoff) const {
  if (endless_ && !gains_again_) return exact_cut(cutoff);
  double most_risk = 0;  // of one gain
  auto const cut_gain = [&](Endless const& gain) {
    Cutoff own{cutoff.chance};
    DieRoll const roll = gain.cut(own);
    most_risk = std::max(most_risk, own.risk);
    return roll;
  };
  auto const found = rounded(cut_gain, std::numeric_limits<Int>::max(), cutoff.chance);
  if (!found) return exact_cut(cutoff);
  cutoff.risk += found->error + found->steps * most_risk;
  return found->roll;
}

/// Takes one step after another, until next to nothing is still on its way.
DieRoll Rule::exact_cut(Cutoff& cutoff) const {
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
  if (!gains_on_way_) return gain;
  if (!gains_again_) return Magnitude{real(chain_.size())} * gain;
  StoredGame game{chain_, [](StateGraph::Edge) { return 0; }, 0};
  Solver solver{game};
  double longest = 0;
  for (Game::Index state = 0; state < chain_.size(); ++state) longest = std::max(longest, solver.estimate(state).toll);
  return Magnitude::of_tries(0.5) * Magnitude{2 * longest + 1} * gain;
}

StoredGame Rule::game_of_means(Cutoff const& cutoff) const {
  return {chain_, [this, cutoff](StateGraph::Edge edge) { return tabletop::mean(gains_[edge.label], cutoff); }, 1};
}

Approximation Rule::mean(Cutoff const& cutoff) const {
  StoredGame game = game_of_means(cutoff);
  return Solver{game}.mean(0);
}

/// A move's total is g + f * rest, whose square is g * g + 2 * g * f * rest + f * f * rest * rest.
Approximation Rule::variance(Cutoff const& cutoff) const {
  StoredGame game = game_of_means(cutoff);
  Solver means{game};
  Approximation const centre = means.mean(0);
  std::vector<std::optional<Approximation>> rests(chain_.size());
  auto const square = [&](StateGraph::Edge edge) {
    Approximation const gain = tabletop::mean(gains_[edge.label], cutoff);
    Approximation rest;
    if (edge.to != StateGraph::done && (gain.value != 0 || gain.within > 0)) {
      means.estimate(edge.to);  // a graph may have states that the start does not lead to
      if (!rests[edge.to]) rests[edge.to] = means.known_mean(edge.to);
      rest = *rests[edge.to] * chain_.label(edge).factor;
    }
    return tabletop::variance(gains_[edge.label], cutoff) + gain * (gain + rest * 2);
  };
  StoredGame squares{chain_, square, 2};
  return Solver{squares}.mean(0) - centre * centre;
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
  auto const magnitude = [=] { return rule->magnitude(); };
  auto const cut = [=](Cutoff& at) { return rule->cut(at); };
  if (!rule->is_endless() && rule->least()) {
    auto const exact = if_affordable([&] { return rule->whole(); });
    return exact ? *exact : EndlessNode::make({.magnitude = magnitude, .cut = cut}, depth);
  }
  auto const below = [=](Int cap, Rounding& rounding) {
    return rule->excess(checked_subtract(cap, least), rounding) + least;
  };
  return EndlessNode::make({.least = rule->least(),
                            .magnitude = magnitude,
                            .below = below,
                            .cut = cut,
                            .mean = [=](Cutoff const& at) { return rule->mean(at); },
                            .variance = [=](Cutoff const& at) { return rule->variance(at); }},
                           depth);
}

}  // namespace tabletop
