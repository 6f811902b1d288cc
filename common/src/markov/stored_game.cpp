#include "stored_game.hpp"

#include <tabletop/numbers/arithmetic.hpp>

#include <cmath>

namespace tabletop::detail {

StoredGame::StoredGame(StateGraph const& graph, std::function<Approximation(Edge)> const& gain, int power)
    : graph_{&graph}, power_{power} {
  originals_.reserve(graph.edge_count());
  gains_.reserve(graph.edge_count());
  for (std::size_t state = 0; state < graph.size(); ++state) {
    if (graph.edges(state).empty()) throw NeverEnds{state};
    first_labels_.push_back(static_cast<Index>(originals_.size()));
    BigInt total;
    for (Edge const edge : graph.edges(state)) total += graph.label(edge).weight;
    charge(price::chain_step * real(graph.edges(state).size()));
    for (Edge const edge : graph.edges(state)) {
      auto const& [weight, factor] = graph.label(edge);
      auto const [mean, within] = gain(edge);
      originals_.push_back(edge);
      gains_.push_back(mean);
      add_label({.chance = graph.turn(state) == Turn::Chance ? approximate_ratio(weight, total) : 1,
                 .gain = rounded(mean),
                 .factor = std::pow(real(factor), power),
                 .gain_error = within,
                 .toll = 1});
    }
  }
}

Turn StoredGame::expand(Index state, std::vector<Edge>& edges) {
  for (Index label = first_labels_[state]; Edge const edge : graph_->edges(state)) edges.push_back({edge.to, label++});
  return graph_->turn(state);
}

StateGraph::Label StoredGame::exact_label(Index label) const {
  auto const& [weight, factor] = graph_->label(originals_[label]);
  return {weight, checked_multiply(power_ > 0 ? factor : 1, power_ > 1 ? factor : 1)};
}

}  // namespace tabletop::detail
