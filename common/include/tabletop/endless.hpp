// Rolls with a least outcome but no greatest, such as the number of tries that a six takes. Nothing is cut off: such a
// roll is kept as the rule that makes it, and each question about it has an exact answer.
#pragma once

#include <optional>
#include <tabletop/detail/states.hpp>
#include <tabletop/dice.hpp>

namespace tabletop {

namespace detail {
struct EndlessNode;
}

/// An ordinary roll is one too, so that the two can be added and mixed. Copies share what has been worked out so far,
/// and so belong to one thread.
class Endless {
 public:
  Endless(DieRoll const& roll);

  /// One of these, by chance.
  static Endless mix(std::vector<Weighted<Endless>> const& cases);

  /// The roll itself if it has a greatest outcome after all, and otherwise null.
  [[nodiscard]] DieRoll const* ordinary() const;

  [[nodiscard]] Int min() const;

  /// The lower of this roll and the cap.
  [[nodiscard]] DieRoll capped(Int cap) const;

  /// For the keys of maps. Two rules that were made apart differ, even if their odds are the same.
  friend std::strong_ordering operator<=>(Endless const& a, Endless const& b);
  friend bool operator==(Endless const& a, Endless const& b) { return (a <=> b) == 0; }

 private:
  friend struct detail::EndlessNode;
  explicit Endless(std::shared_ptr<detail::EndlessNode const> node) : node_{std::move(node)} {}

  std::shared_ptr<detail::EndlessNode const> node_;
};

Endless operator+(Endless const& a, Endless const& b);

/// Rolls `count`, which may not be negative, and then sums that many rolls.
Endless roll_n(DieRoll const& count, Endless const& roll);

Rational mean(Endless const& roll);
Rational variance(Endless const& roll);

/// The least outcome that has at least this share of the chance at or below it. The share must be below 1.
Int quantile(Endless const& roll, Rational const& share);

/// The outcomes up to the first that leaves less than this chance, and then one that stands for all the rest.
DieRoll outcomes_until(Endless const& roll, Rational const& rest);

/// Rolls many times, each outcome with exactly its probability.
std::function<Int(Random&)> sampler_of(Endless const& roll);

/// A step of a rule whose states are numbered. Its chance is its share of the weights of all steps from its state.
struct Move {
  std::optional<std::size_t> to;  // with none, the rule is done
  Endless gain;
  BigInt weight;
};

/// The rule can reach this state, and no steps lead from there to being done.
struct NeverEnds : std::domain_error {
  explicit NeverEnds(std::size_t where)
      : std::domain_error{"this rule never ends from a state that it can reach"}, state{where} {}

  std::size_t state;
};

/// All that is gained from state 0 until the rule is done, given the moves from each state. No move that can be made
/// twice may gain a negative amount. If none of those gains anything, the result is ordinary.
Endless sum_of_gains(std::vector<std::vector<Move>> moves);

/// The same for states of any type. `step(state)` gives the distribution of pairs: the next state, and the gain.
template <class State, class Done, class Step>
Endless sum_until(State const& start, Done done, Step step) {
  detail::Operation const operation;
  detail::States<State> states{start};
  std::vector<std::vector<Move>> moves;
  while (moves.size() < states.size()) {
    State const& state = states[moves.size()];
    auto& from_here = moves.emplace_back();
    if (std::invoke(done, state)) {
      from_here.push_back({std::nullopt, DieRoll{0}, 1});
      continue;
    }
    auto const steps = std::invoke(step, state);
    for (auto const& [outcome, weight] : steps) {
      auto const& [next, gain] = outcome;
      from_here.push_back({states.number_of(next), DieRoll{checked_int(gain)}, weight});
    }
  }
  return sum_of_gains(std::move(moves));
}

}  // namespace tabletop
