// The best choices of a game, in floating point, with a proven bound on the error of its value.
#pragma once

#include <tabletop/play.hpp>

namespace tabletop::detail {

/// What holds from some state to the end of the game. Either may be infinite.
struct PlayBounds {
  double error = 0;  // of its value
  double steps = 0;  // on average, under any choices that are the best or nearly so
};

struct NearPlay {
  Policy choices;
  double value;  // at the start
  PlayBounds bounds;
  double lead;  // as in Play
};

/// `gains` has the mean gain for each label.
NearPlay iterate_values(StateGraph const& game, std::span<Approximation const> gains);

[[noreturn]] void refuse_unbounded();

/// The values and choices so far, while a game is being solved.
struct Iterate {
  struct Label {
    double weight, gain, factor;
  };

  [[nodiscard]] double value_of(StateGraph::Edge edge) const {
    return labels[edge.label].gain + labels[edge.label].factor * (edge.to == StateGraph::done ? 0 : values[edge.to]);
  }

  /// What each edge's weight is divided by, to give its chance. The edges of a choice each have the weight 1.
  [[nodiscard]] double total_weight(std::size_t state) const {
    if (game->turn(state) != Turn::Chance) return 1;
    double total = 0;
    for (auto const edge : game->edges(state)) total += labels[edge.label].weight;
    return total;
  }

  StateGraph const* game;
  std::vector<Label> labels;
  std::vector<double> values;
  Policy choices;
  double gain_error = 0;  // the most by which the gain of any edge may be off
};

/// The bounds of all the states of a component, from the greatest among the states that it leads to. It takes at most
/// so many passes.
PlayBounds bounds_of(Iterate const& iterate, Subgraph const& component, PlayBounds beyond, std::uint64_t passes);

/// The least by which any choice is sure to beat another option, if the values are off by no more than this.
double least_lead(Iterate const& iterate, Subgraph const& component, double error);

}  // namespace tabletop::detail
