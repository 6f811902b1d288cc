// Rolls with no greatest outcome, such as an exploding die or the number of tries that a six takes.
//
// Such a roll is kept as the rule that makes it. If one more explosion can never lower it, all its outcomes from any
// cap on can be merged, and every question below that cap has an exact answer. So do most means and variances. Any
// other question cuts the roll off where next to nothing is lost, and says how much may have been:
//
//   Endless const boom = sum(Pool{1, d6}.explode());
//   mean(boom);                                                             // exactly 21/5
//   settled([&](Cutoff& at) { return mean(max_dice(boom, boom), at); });    // 5.8, within a millionth of that
#pragma once

#include <optional>
#include <tabletop/dice.hpp>
#include <tabletop/markov/state_graph.hpp>
#include <tabletop/markov/states.hpp>
#include <tabletop/numbers/approximation.hpp>
#include <tabletop/numbers/magnitude.hpp>
#include <tabletop/numbers/widened.hpp>

namespace tabletop {

namespace detail {
struct EndlessNode;
}

/// Where endless rolls are cut off, and what that has risked so far.
struct Cutoff {
  double chance;    // that one roll goes past its cut, at most
  double risk = 0;  // the sum of those chances. It bounds the error of any chance that follows from one roll of each
};

/// No cut-off is fine enough. Each of the next three throws this once the chance of 1e-60 has been tried.
struct Unsettled : std::domain_error {
  using std::domain_error::domain_error;
};

/// Works with ever finer cut-offs until the risk is below one in a million, and gives that risk.
double with_small_risk(std::function<void(Cutoff&)> const& work);

/// A figure, to a millionth or, above 1, to a millionth of itself. It may be any arithmetic on `mean(roll, cutoff)` and
/// `variance(roll, cutoff)`, which bring their own bounds. If it calls `cut` itself, it must be just one chance, mean
/// or variance of the result. Then only 64 bits bound the outcomes, which takes a far finer cut-off.
Approximation settled(std::function<Approximation(Cutoff&)> const& figure);

/// Whether such a figure is below, at or above zero: -1, 0 or 1.
int settled_sign(std::function<Approximation(Cutoff&)> const& figure);

/// An ordinary roll is one too, so that the two can be added and mixed. Copies share what has been worked out so far,
/// and so belong to one thread.
class Endless {
 public:
  Endless(DieRoll const& roll);

  /// A lazy roll: sums and repeats of it are not worked out until they must be. So their means take no distribution.
  static Endless lazy(DieRoll const& roll);

  /// A roll of which only the mean is known. So is that of its sums, multiples and mixtures. Any other question throws
  /// `std::logic_error`.
  static Endless with_mean(Approximation const& mean);
  /// One of these, by chance.
  static Endless mix(std::vector<Weighted<Endless>> const& cases);

  /// The roll itself if it has a greatest outcome after all, and otherwise null.
  [[nodiscard]] DieRoll const* ordinary() const;

  /// Whether going on can never lower it. If not, as for the difference of two, `min`, `capped`, `quantile`,
  /// `outcomes_until` and `sampler_of` throw `std::domain_error`.
  [[nodiscard]] bool only_rises() const;

  /// No outcome is lower.
  [[nodiscard]] Int min() const;

  /// The lower of this roll and the cap.
  [[nodiscard]] DieRoll capped(Int cap) const;
  /// Where a rule's fractions would be too long, this uses floating point, and adds the bound on its error to the risk.
  [[nodiscard]] DieRoll capped(Int cap, Cutoff& cutoff) const;

  [[nodiscard]] Magnitude magnitude() const;

  /// An ordinary roll that differs from this one with a tiny chance, which is added to the risk.
  [[nodiscard]] DieRoll cut(Cutoff& cutoff) const;

  /// For the keys of maps. Two rules that were made apart differ, even if their odds are the same.
  friend std::strong_ordering operator<=>(Endless const& a, Endless const& b);
  friend bool operator==(Endless const& a, Endless const& b) { return (a <=> b) == 0; }

 private:
  friend struct detail::EndlessNode;
  explicit Endless(std::shared_ptr<detail::EndlessNode const> node) : node_{std::move(node)} {}

  std::shared_ptr<detail::EndlessNode const> node_;
};

Endless operator+(Endless const& a, Endless const& b);
Endless operator-(Endless const& a, Endless const& b);

/// One roll, multiplied.
Endless scaled(Endless const& roll, Int factor);

/// One roll, divided by a positive number and rounded down.
Endless divided(Endless const& roll, Int divisor);

/// Rolls `count`, and then sums that many rolls. A negative count negates the sum.
Endless roll_n(DieRoll const& count, Endless const& roll);

Endless max_dice(Endless const& a, Endless const& b);
Endless min_dice(Endless const& a, Endless const& b);

// These are exact for rules, and for their sums, differences, multiples and mixtures, and for the higher of one that
// only rises and an ordinary roll. For any other roll they throw `std::domain_error`, as they do if the figure is
// infinite or its fraction too long.
Rational mean(Endless const& roll);
Rational variance(Endless const& roll);

// These cut off or round whichever parts they must. What that can lose is in their bounds, and not in the risk.
Approximation mean(Endless const& roll, Cutoff const& cutoff);
Approximation variance(Endless const& roll, Cutoff const& cutoff);

/// The least outcome that has at least this share of the chance at or below it. The share must be below 1.
Int quantile(Endless const& roll, Rational const& share);

/// That of any roll whose running totals are within the cut-off's risk of this one's, or nothing if it is too close to
/// tell. Floating point is enough to tell, unless the cut-off is very fine.
std::optional<Int> quantile(Endless const& roll, Rational const& share, Cutoff const& cutoff);
/// The outcomes up to the first that leaves less than this chance, and then one that stands for all the rest.
DieRoll outcomes_until(Endless const& roll, Rational const& rest);
/// In floating point if it must be, as `capped` is.
DieRoll outcomes_until(Endless const& roll, Rational const& rest, Cutoff& cutoff);

/// Rolls many times, each outcome with exactly its probability.
std::function<Int(Random&)> sampler_of(Endless const& roll);

/// A step of a rule whose states are numbered. Its chance is its share of the weights of all steps from its state.
struct Move {
  std::optional<std::size_t> to;  // with none, the rule is done
  Endless gain;
  BigInt weight;
  Int factor = 1;  // by which all later gains are multiplied
};

/// The moves from each state, the start first. This is the easy way to write a small StateGraph.
using Process = std::vector<std::vector<Move>>;

/// What is gained on an edge of a StateGraph, by the number of its label.
using Gains = std::vector<Endless>;

/// With no turns, every state is left to chance. The weights of a choice's moves are ignored.
std::pair<StateGraph, Gains> graph_of(Process const& moves, std::span<Turn const> turns = {});

/// All that is gained until the rule is done. If no move that can be made twice changes that, the result is ordinary,
/// unless its fractions would be too long. Then it must be `cut`, which works in floating point.
Endless sum_of_gains(StateGraph graph, Gains gains);
Endless sum_of_gains(Process const& moves);

/// `sum_of_gains` for states of any type. `step(state)` gives the distribution of pairs: the next state, and the gain.
template <class Start, class Done, class Step>
Endless sum_until(Start const& start, Done done, Step step) {
  using Gaining = typename std::remove_cvref_t<std::invoke_result_t<Step&, Start const&>>::Outcome;
  using State = detail::Widened<Start, decltype(detail::first_of(std::declval<Gaining>()))>;
  detail::Operation const operation;
  detail::States<State> states{start};
  Process moves;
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
  return sum_of_gains(moves);
}

}  // namespace tabletop
