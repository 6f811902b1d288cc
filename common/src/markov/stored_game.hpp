// A StateGraph as a Game, so that Solver can take it.
#pragma once

#include <tabletop/markov/solver.hpp>

namespace tabletop::detail {

class StoredGame final : public Game {
 public:
  /// `gain(edge)` is what the edge gains on average. Its factor counts to the given power, and its toll is 1.
  StoredGame(StateGraph const& graph, std::function<Approximation(Edge)> const& gain, int power);

  Turn expand(Index state, std::vector<Edge>& edges) override;
  [[nodiscard]] StateGraph::Label exact_label(Index label) const override;
  [[nodiscard]] Rational exact_gain(Index label) const override { return gains_[label]; }

  /// The first edge of a state has this label, and the others have those that follow.
  [[nodiscard]] Index first_label(std::size_t state) const { return first_labels_[state]; }
  /// The graph's edge that has this label here.
  [[nodiscard]] Edge original(Index label) const { return originals_[label]; }

 private:
  StateGraph const* graph_;
  int power_;
  // A label here has the chance of its edge, and not just a weight. So each edge needs one of its own.
  std::vector<Edge> originals_;
  std::vector<Rational> gains_;
  std::vector<Index> first_labels_;
};

}  // namespace tabletop::detail
