#include <numeric>
#include <ranges>
#include <tabletop/markov/components.hpp>
#include <tabletop/markov/state_graph.hpp>
#include <tabletop/numbers/arithmetic.hpp>

namespace tabletop {

using namespace detail;

namespace {

/// The edges that stay in a component, by the place that they lead to.
class ReverseEdges {
 public:
  struct Source {
    std::size_t place, option;  // the second is the edge's place among those of its state
  };

  ReverseEdges(StateGraph const& graph, Subgraph const& component) : starts_(component.states.size() + 2) {
    // A counting sort. Edges that leave the component are filed under the place after the last.
    for (std::size_t const state : component.states) {
      for (auto const edge : graph.edges(state)) ++starts_[component.place_of(edge.to)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sources_.resize(starts_.back());
    charge(6 * real(sources_.size()));
    for (std::size_t place = component.states.size(); place-- > 0;) {
      auto const edges = graph.edges(component.states[place]);
      for (std::size_t option = edges.size(); option-- > 0;) {
        sources_[--starts_[component.place_of(edges[option].to)]] = {place, option};
      }
    }
  }

  [[nodiscard]] std::span<Source const> into(std::size_t place) const {
    return std::span{sources_}.subspan(starts_[place], starts_[place + 1] - starts_[place]);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Source> sources_;
};

}  // namespace

StateGraph::Index StateGraph::add_label(Label label) {
  if (label.weight <= 0) throw std::domain_error{"a move needs a positive weight"};
  labels_.push_back(std::move(label));
  return static_cast<Index>(labels_.size() - 1);
}

void StateGraph::add_edge(std::size_t from, Edge edge, Turn turn) {
  if (edges_.size() == done || from >= done) throw LimitError{"this is past the limit of 2^32 moves in a rule"};
  std::size_t const last = std::max<std::size_t>(from, edge.to == done ? 0 : edge.to);
  if (last >= states_.size()) states_.resize(last + 1);

  State& state = states_[from];
  if (state.edges == 0) state = {static_cast<Index>(edges_.size()), 0, turn};
  if (state.first_edge + state.edges != edges_.size()) throw std::logic_error{"a state's edges are added together"};
  ++state.edges;
  edges_.push_back(edge);
}

void for_each_component(StateGraph const& graph, std::function<void(Subgraph const&)> const& visit) {
  std::vector<StateGraph::Index> places(graph.size(), StateGraph::done);
  auto const targets_of = [&](std::size_t state) {
    return graph.edges(state) | std::views::transform(&StateGraph::Edge::to);
  };
  for_each_component(graph.size(), targets_of, [&](std::span<std::size_t const> states) {
    for (StateGraph::Index place = 0; std::size_t const state : states) places[state] = place++;
    visit({states, places});
    for (std::size_t const state : states) places[state] = StateGraph::done;
  });
}

/// A breadth-first search, backwards from the edges that leave. Game theory calls what it reaches their attractor.
std::optional<std::size_t> find_trap(StateGraph const& graph, Subgraph const& component, Options options,
                                     Policy& policy) {
  std::size_t const outside = component.states.size();
  std::vector<std::size_t> missing(outside, 1);  // how many more edges of each place must be found to lead out
  for (std::size_t place = 0; place < outside; ++place) {
    std::size_t const state = component.states[place];
    if (options == Options::All && graph.turn(state) != Turn::Chance) missing[place] = graph.edges(state).size();
  }

  ReverseEdges const reverse{graph, component};
  std::vector<std::size_t> reached{outside};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (auto const [place, option] : reverse.into(reached[next])) {
      std::size_t const state = component.states[place];
      bool const is_choice = graph.turn(state) != Turn::Chance;
      if (missing[place] == 0 || (is_choice && options == Options::Chosen && option != policy[state])) continue;
      if (is_choice && options == Options::Any) policy[state] = option;
      if (--missing[place] == 0) reached.push_back(place);
    }
  }

  std::optional<std::size_t> trap;
  for (std::size_t place = 0; place < outside; ++place) {
    if (missing[place] > 0) trap = std::min(component.states[place], trap.value_or(graph.size()));
  }
  return trap;
}

std::optional<std::size_t> find_trap(StateGraph const& graph, Options options, Policy& policy) {
  std::vector<std::size_t> states(graph.size());
  std::vector<StateGraph::Index> places(graph.size());
  std::iota(states.begin(), states.end(), 0);
  std::iota(places.begin(), places.end(), 0);
  return find_trap(graph, {states, places}, options, policy);
}

std::optional<std::size_t> find_trap(StateGraph const& graph) {
  Policy any(graph.size());
  return find_trap(graph, Options::Any, any);
}

}  // namespace tabletop
