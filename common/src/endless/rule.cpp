// The total that a rule gains. Its capped distribution and its figures are each the visits of a chain.
#include <queue>
#include <tabletop/detail/flow.hpp>

#include "node.hpp"
#include "src/chain/components.hpp"

namespace tabletop::detail {
namespace {

using Moves = std::vector<std::vector<Move>>;

/// A component has a higher number than any other that it can reach.
std::vector<std::size_t> components_of(Moves const& moves) {
  std::vector<std::vector<std::size_t>> targets(moves.size());
  for (std::size_t from = 0; from < moves.size(); ++from) {
    for (Move const& move : moves[from]) {
      if (move.to) targets[from].push_back(*move.to);
    }
  }
  std::vector<std::size_t> component_of(moves.size());
  std::size_t components = 0;
  for_each_component(
      moves.size(), [&](std::size_t state) -> auto const& { return targets[state]; },
      [&](std::span<std::size_t const> component) {
        for (std::size_t const state : component) component_of[state] = components;
        ++components;
      });
  return component_of;
}

/// The rule without its gains. One more state, the last, stands for being done.
Flow flow_of(Moves const& moves) {
  Flow flow;
  for (std::size_t from = 0; from < moves.size(); ++from) {
    for (Move const& move : moves[from]) flow.add_step(from, move.to.value_or(moves.size()), move.weight);
  }
  return flow;
}

/// Adds how often a move is made, times an amount.
void add_for_move(Fraction& sum, Flow const& flow, std::size_t from, BigInt const& weight, Rational const& amount) {
  if (amount == 0) return;
  Fraction rate = flow.rate(from);
  rate.divide(amount.denominator());
  sum.add(rate, times(weight, amount.numerator()));
}

}  // namespace

Rule::Rule(Moves moves) : moves_{std::move(moves)} {
  if (moves_.empty()) throw std::domain_error{"a rule needs a state to start from"};
  for (auto const& from_one_state : moves_) {
    for (Move const& move : from_one_state) {
      if (move.weight > 0 && move.to.value_or(0) < moves_.size()) continue;
      throw std::domain_error{"a move needs a positive weight, and must lead to a state of its rule"};
    }
  }
  auto const component_of = components_of(moves_);
  check_repeats(component_of);
  find_least(component_of);
}

void Rule::check_repeats(std::vector<std::size_t> const& component_of) {
  for (std::size_t from = 0; from < moves_.size(); ++from) {
    for (auto const& [to, gain, weight] : moves_[from]) {
      bool const repeats = to && component_of[*to] == component_of[from];
      if (repeats && gain.min() < 0) {
        throw std::domain_error{
            "on its way round this rule can add something negative, so its result has no least outcome; ask for the "
            "gains and the losses apart"};
      }
      endless_ = endless_ || gain.ordinary() == nullptr || (repeats && gain.ordinary()->max() > 0);
    }
  }
}

/// Dijkstra's search, backwards from the ends. Only moves between components can be negative, so it takes a component
/// at a time.
void Rule::find_least(std::vector<std::size_t> const& component_of) {
  using Found =
      std::tuple<std::size_t, Int, std::size_t>;  // a component, a total, and a state from which that is possible
  std::priority_queue<Found, std::vector<Found>, std::greater<>> found;
  std::vector<std::vector<std::pair<std::size_t, Int>>> sources(moves_.size());
  for (std::size_t from = 0; from < moves_.size(); ++from) {
    for (auto const& [to, gain, weight] : moves_[from]) {
      to ? void(sources[*to].emplace_back(from, gain.min())) : found.emplace(component_of[from], gain.min(), from);
    }
  }
  least_.resize(moves_.size());
  std::vector<bool> settled(moves_.size());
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
  for (std::size_t state = moves_.size(); state-- > 0;) {
    if (!settled[state]) throw NeverEnds{state};
  }
}

Int Rule::least_excess(std::size_t from, Move const& move) const {
  return checked_subtract(checked_add(move.gain.min(), move.to ? least_[*move.to] : 0), least_[from]);
}

Rational Rule::mean_excess(std::size_t from, Move const& move) const {
  return tabletop::mean(move.gain) - move.gain.min() + least_excess(from, move);
}

/// A chain whose states are the rule's, each with the excess so far.
DieRoll Rule::excess(Int span) const {
  using Reached = std::pair<Int, std::size_t>;
  std::size_t const done = moves_.size();
  auto const steps_from = [&](std::size_t from) {
    Mixture<Reached> steps;
    for (Move const& move : moves_[from]) {
      Int const least = std::min(least_excess(from, move), span);
      DieRoll const gain = excess_of(move.gain, span);
      for (auto const& [more, weight] : gain) {
        Reached const step{least + std::min(more, span - least), move.to.value_or(done)};
        steps.add(step, times(weight, move.weight), gain.total());
      }
    }
    return steps.finish();
  };

  Flow flow;
  States<Reached> reached{{0, 0}};
  std::vector<std::optional<Dist<Reached>>> steps(moves_.size());
  for (std::size_t from = 0; from < reached.size(); ++from) {
    auto const [so_far, state] = reached[from];
    if (state == done) continue;
    if (!steps[state]) steps[state] = steps_from(state);
    BigInt past_cap = steps[state]->total();
    for (auto const& [step, weight] : *steps[state]) {
      if (step.first >= span - so_far) break;
      flow.add_step(from, reached.number_of({so_far + step.first, step.second}), weight);
      past_cap -= weight;
    }
    if (past_cap > 0) flow.add_step(from, reached.number_of({span, done}), past_cap);
  }

  flow.solve();
  BigInt const total = flow.common_total();
  std::vector<Weighted<Int>> outcomes;
  for (auto const& [state, number] : reached.sorted()) {
    if (state.second != done) continue;
    outcomes.push_back({state.first, flow.visits(number).over(total)});
  }
  return DieRoll::from_sorted(std::move(outcomes));
}

Rational Rule::mean() const {
  Flow flow = flow_of(moves_);
  flow.solve();
  Fraction sum;
  for (std::size_t from = 0; from < moves_.size(); ++from) {
    Rational gained;
    for (Move const& move : moves_[from]) gained += Rational{move.weight, 1} * mean_excess(from, move);
    add_for_move(sum, flow, from, 1, gained);
  }
  return Rational{sum.numerator, sum.denominator} + least();
}

/// A move that gains g, after moves that gained s, makes the square of the total grow by g * g + 2 * s * g. So each
/// state needs the sum of s over all its visits. A gain is carried on from where it arrives just as a visit is, which
/// makes those sums the visits of a second chain, whose arrivals are the gains.
Rational Rule::variance() const {
  Flow visits = flow_of(moves_);
  visits.solve();
  Fraction square;
  std::vector<Fraction> gains(moves_.size() + 1);
  std::vector<Rational> gained(moves_.size());
  for (std::size_t from = 0; from < moves_.size(); ++from) {
    Rational squares;
    for (Move const& move : moves_[from]) {
      Rational const gain = mean_excess(from, move);
      gained[from] += Rational{move.weight, 1} * gain;
      squares += Rational{move.weight, 1} * (tabletop::variance(move.gain) + gain * gain);
      add_for_move(gains[move.to.value_or(moves_.size())], visits, from, move.weight, gain);
    }
    add_for_move(square, visits, from, 1, squares);
  }
  Flow carried = flow_of(moves_);
  carried.solve(std::move(gains));
  for (std::size_t from = 0; from < moves_.size(); ++from) add_for_move(square, carried, from, 2, gained[from]);
  Fraction const& all = carried.rate(moves_.size());  // every gain is carried to the end
  Rational const mean_total{all.numerator, all.denominator};
  return Rational{square.numerator, square.denominator} - mean_total * mean_total;
}

}  // namespace tabletop::detail
