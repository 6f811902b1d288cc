// The strongly connected components of a graph: the largest sets of nodes that can all reach each other.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace tabletop::detail {

using Neighbours = std::function<std::vector<std::size_t> const&(std::size_t)>;

/// Visits each component, with its nodes in rising order, after all the components that it can reach. Nodes are
/// numbered from 0.
void for_each_component(std::size_t nodes, Neighbours const& neighbours,
                        std::function<void(std::span<std::size_t const>)> const& visit);

}  // namespace tabletop::detail
