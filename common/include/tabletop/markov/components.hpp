// The strongly connected components of a graph: the largest sets of nodes that can all reach each other.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace tabletop {

using Neighbours = std::function<std::span<std::size_t const>(std::size_t)>;

/// Visits each component after all those that it can reach. Within one, a node comes after its neighbours wherever the
/// cycles allow. Nodes are numbered from 0.
void for_each_component(std::size_t nodes, Neighbours const& neighbours,
                        std::function<void(std::span<std::size_t>)> const& visit);

}  // namespace tabletop
