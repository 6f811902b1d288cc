// A chain is in a state as often as it arrives there. So the mean numbers of visits satisfy one equation for each
// state:
//
//   visits(j) = (1 if j is the start) + the sum, over the steps from any i to j, of visits(i) * weight / total(i)
//
// With rate(i) for visits(i) / total(i), and any step from j to itself moved to the left, all factors are whole
// numbers:
//
//   leaving(j) * rate(j) = (1 if j is the start) + the sum, over the steps from another i to j, of weight * rate(i)
//
// Rolling a d6 until it shows 6, the start has total 6 and leaving 1. Its rate is 1, and so it has 6 visits.
#include <tabletop/markov/visit_counts.hpp>

namespace tabletop::detail {

void add_end(StateGraph& graph, std::size_t state) { graph.add_edge(state, {StateGraph::done, graph.add_label({})}); }

void add_step(StateGraph& graph, std::size_t from, std::size_t to, BigInt const& weight) {
  graph.add_edge(from, {static_cast<StateGraph::Index>(to), graph.add_label({weight})});
}

VisitCounts::VisitCounts(StateGraph const& graph) : rates_(graph.size()), totals_(graph.size()) {
  for (std::size_t from = 0; from < graph.size(); ++from) {
    for (auto const edge : graph.edges(from)) {
      BigInt const& weight = graph.label(edge).weight;
      if (edge.to != StateGraph::done) totals_[from] += weight;
      if (edge.to != from) add(rates_[from].factor, weight);
      if (edge.to == from || edge.to == StateGraph::done) continue;
      StateEquation& target = rates_[edge.to];
      if (target.others.empty() || target.others.back() != from) {
        target.others.push_back(from);
        target.weights.emplace_back();
      }
      target.weights.back() += weight;
    }
  }
  rates_.front().value = {1, 1};
  solve_all(rates_);
}

Fraction VisitCounts::visits(std::size_t state) const {
  auto const& [numerator, denominator] = rates_[state].value;
  return {is_end(state) ? numerator : times(numerator, totals_[state]), denominator};
}

BigInt VisitCounts::common_total() const {
  BigInt common = 1;
  for (std::size_t state = 0; state < rates_.size(); ++state) {
    if (is_end(state)) extend_multiple(common, rates_[state].value.denominator);
  }
  return common;
}

}  // namespace tabletop::detail
