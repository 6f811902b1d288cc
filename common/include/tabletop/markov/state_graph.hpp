// The one form in which everything that repeats is held: a Markov chain or, where players choose, a Markov decision
// process or a stochastic game.
//
// States are numbered, and the start is 0. A game of millions of edges has few that differ but for where they lead, so
// an edge is just a target and the number of a label. Whatever else goes with a label, such as what is gained, is kept
// beside the graph by that number.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <tabletop/numbers/big_int.hpp>
#include <tabletop/numbers/integer.hpp>
#include <vector>

namespace tabletop {

/// The rule can reach this state, and no steps lead from there to being done.
struct NeverEnds : std::domain_error {
  explicit NeverEnds(std::size_t where)
      : std::domain_error{"this rule never ends from a state that it can reach"}, state{where} {}
  std::size_t state;
};

/// Who decides which edge is taken from a state.
enum class Turn : std::uint8_t { Chance, Highest, Lowest };

/// For each state that is a choice, the place of the chosen edge among its own.
using Policy = std::vector<std::size_t>;

class StateGraph {
 public:
  using Index = std::uint32_t;
  /// The target of an edge that ends the rule.
  static constexpr Index done = std::numeric_limits<Index>::max();

  struct Edge {
    Index to, label;
    bool operator==(Edge const&) const = default;
  };

  struct Label {
    BigInt weight = 1;  // positive. The chance of an edge is its share of the weights of all edges from its state
    Int factor = 1;     // by which all later gains are multiplied
  };

  /// Gives its number. Labels are numbered from 0, in the order in which they are added.
  Index add_label(Label label);

  /// The edges of one state are added together, but the states may come in any order. Each needs an edge in the end.
  /// Those of a choice have the weight 1.
  void add_edge(std::size_t from, Edge edge, Turn turn = Turn::Chance);

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  [[nodiscard]] Turn turn(std::size_t state) const { return states_[state].turn; }
  [[nodiscard]] std::span<Edge const> edges(std::size_t state) const {
    return std::span{edges_}.subspan(states_[state].first_edge, states_[state].edges);
  }
  [[nodiscard]] std::vector<Label> const& labels() const { return labels_; }
  [[nodiscard]] Label const& label(Edge edge) const { return labels_[edge.label]; }

 private:
  struct State {
    Index first_edge = 0, edges = 0;
    Turn turn = Turn::Chance;
  };

  std::vector<State> states_;
  std::vector<Edge> edges_;
  std::vector<Label> labels_;
};

/// A view of some states of a graph, such as one strongly connected component.
class Subgraph {
 public:
  Subgraph(std::span<std::size_t const> members, std::span<StateGraph::Index const> places)
      : states{members}, places_{places} {}

  /// Where a state stands in `states`. Any other state, and `done`, has the place after the last.
  [[nodiscard]] std::size_t place_of(StateGraph::Index state) const {
    return state == StateGraph::done ? states.size() : std::min<std::size_t>(places_[state], states.size());
  }

  std::span<std::size_t const> states;

 private:
  std::span<StateGraph::Index const> places_;
};

/// Visits each strongly connected component after all those that it can reach. Within one, a state comes after those
/// that it leads to, wherever the cycles allow.
void for_each_component(StateGraph const& graph, std::function<void(Subgraph const&)> const& visit);

/// Which edges of a choice must lead out, for the choice to do so.
enum class Options : std::uint8_t { Chosen, Any, All };

/// A state from which play cannot leave the component. With `Any`, it also sets the policy to one that leaves from
/// every other state.
std::optional<std::size_t> find_trap(StateGraph const& graph, Subgraph const& component, Options options,
                                     Policy& policy);

/// As that, where the whole graph is the component.
std::optional<std::size_t> find_trap(StateGraph const& graph, Options options, Policy& policy);
/// A state from which no edges lead to being done.
std::optional<std::size_t> find_trap(StateGraph const& graph);

}  // namespace tabletop
