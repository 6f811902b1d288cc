// The strongly connected components of a graph: the largest sets of nodes that can all reach each other.
//
// Tarjan's algorithm (1972). A depth-first search keeps the nodes that it has entered on a list. When it leaves a node
// from which it found no way back to an earlier one on that list, the node and all those after it are one component.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

namespace tabletop {

/// Visits each component, as a span, after all those that it can reach. Within one, a node comes after its neighbours
/// wherever the cycles allow. Nodes are numbered from 0, and `neighbours(node)` gives a view of such numbers. Any that
/// is past the last node is passed over.
template <class Neighbours, class Visit>
void for_each_component(std::size_t nodes, Neighbours const& neighbours, Visit const& visit) {
  constexpr std::size_t finished = std::numeric_limits<std::size_t>::max();
  constexpr std::size_t unseen = finished - 1;
  struct Descent {
    std::size_t node;
    std::ptrdiff_t next_neighbour;
    std::size_t earliest;
  };

  std::vector<std::size_t> open;
  std::vector<std::size_t> place(nodes, unseen);  // in `open`
  std::vector<std::size_t> left_at(nodes);        // how many nodes the search had left before it
  std::size_t departures = 0;
  std::vector<Descent> descents;  // in place of recursion, since a chain may be a million states long
  auto const enter = [&](std::size_t node) {
    place[node] = open.size();
    open.push_back(node);
    descents.push_back({node, 0, place[node]});
  };

  for (std::size_t root = 0; root < nodes; ++root) {
    if (place[root] == unseen) enter(root);
    while (!descents.empty()) {
      Descent& current = descents.back();
      if (auto const& next = neighbours(current.node); current.next_neighbour < std::ssize(next)) {
        std::size_t const node = next.begin()[current.next_neighbour++];
        if (node >= nodes) continue;
        current.earliest = std::min(current.earliest, place[node]);
        if (place[node] == unseen) enter(node);
        continue;
      }
      Descent const left = current;
      descents.pop_back();
      left_at[left.node] = departures++;
      if (left.earliest < place[left.node]) {
        descents.back().earliest = std::min(descents.back().earliest, left.earliest);
        continue;
      }
      auto const component = std::span{open}.subspan(left.earliest);
      std::ranges::sort(component, {}, [&](std::size_t node) { return left_at[node]; });
      visit(component);
      for (std::size_t const node : component) place[node] = finished;
      open.resize(left.earliest);
    }
  }
}

}  // namespace tabletop
