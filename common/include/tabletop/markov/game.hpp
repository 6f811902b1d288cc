// A rule or a game whose states are found as it is played. Solver works out what they are worth.
#pragma once

#include <tabletop/markov/state_graph.hpp>
#include <tabletop/numbers/rational.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace tabletop {

/// States are numbered by the game, as it comes upon them. As in a StateGraph, an edge is a target and the number of a
/// label, and `done` is the target that ends the game.
class Game {
 public:
  using Index = StateGraph::Index;
  using Edge = StateGraph::Edge;
  static constexpr Index done = StateGraph::done;

  /// Bits that a state inherits from every edge that can follow it. Those from `first_free_mark` up are the game's own.
  using Marks = std::uint16_t;
  static constexpr Marks has_choice = 1, has_cycle = 2, has_inexact_gain = 4, first_free_mark = 8;

  /// An edge is worth its gain, plus the factor times the worth of its target.
  struct Label {
    double chance = 1;  // as `approximate_ratio` gives it. An option of a choice has 1
    double gain = 0;    // on average. It is 0 only if it is exactly that
    double factor = 1;
    double gain_error = 0;  // the most by which the gain is off before it is rounded
    double toll = 0;        // any amount whose sum along the way is wanted, such as 1 to count the moves
    Marks marks = 0;
  };

  Game() = default;
  Game(Game const&) = delete;
  Game& operator=(Game const&) = delete;
  virtual ~Game() = default;

  /// Appends the edges of a state, of which there must be one, and says who picks among them. It may be asked again,
  /// and must then give the same.
  virtual Turn expand(Index state, std::vector<Edge>& edges) = 0;

  // A label as it is before rounding. The gain is asked for only if its error is 0.
  [[nodiscard]] virtual StateGraph::Label exact_label(Index label) const = 0;
  [[nodiscard]] virtual Rational exact_gain(Index label) const = 0;

  [[nodiscard]] Label const& label(Edge edge) const { return labels_[edge.label]; }

 protected:
  /// A gain as a label holds it.
  static double rounded(Rational const& gain) {
    double const near = gain.to_double();
    return near != 0 || gain.numerator() == 0 ? near : std::numeric_limits<double>::min();
  }

  /// Gives its number. Labels are numbered from 0, in the order in which they are added.
  Index add_label(Label label) {
    if (label.gain_error > 0) label.marks |= has_inexact_gain;
    label.chance = std::max(label.chance, std::numeric_limits<double>::min());  // it can happen, however rarely
    labels_.push_back(label);
    return static_cast<Index>(labels_.size() - 1);
  }

 private:
  std::vector<Label> labels_;
};

}  // namespace tabletop
