// What must come before what, and what belongs together. search.hpp includes this.
#pragma once

#include <optional>
#include <queue>
#include <tabletop/hash.hpp>
#include <tabletop/numbers/integer.hpp>
#include <vector>

namespace tabletop {

/// The nodes, each before all of `after(node)`, and otherwise the earliest in the given list first. Nodes that are not
/// in that list are ignored. It gives nothing if there is a cycle.
template <class Node, class After>
std::optional<std::vector<Node>> topological_order(std::vector<Node> const& nodes, After after) {
  detail::FlatMap<Node, std::size_t> places;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (!places.try_emplace(nodes[at], at).second) throw std::domain_error{"a node is listed twice"};
  }
  std::vector<std::vector<std::size_t>> later(nodes.size());
  std::vector<Int> waits_for(nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    for (auto const& node : after(nodes[at])) {
      if (auto const found = places.find(node); found != places.end()) {
        ++waits_for[later[at].emplace_back(found->second)];
      }
    }
  }
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (waits_for[at] == 0) ready.push(at);
  }
  std::vector<Node> order;
  while (!ready.empty()) {
    std::size_t const first = ready.top();
    ready.pop();
    order.push_back(nodes[first]);
    for (std::size_t const at : later[first]) {
      if (--waits_for[at] == 0) ready.push(at);
    }
  }
  return order.size() == nodes.size() ? std::optional{order} : std::nullopt;
}

/// Groups that can be joined. An item is a group of its own from when it is first mentioned.
template <class Item>
class UnionFind {
 public:
  /// The representative of the item's group.
  Item find(Item const& item) { return nodes_[root_of(item)].item; }

  /// False if the two were in one group already.
  bool join(Item const& a, Item const& b) {
    std::size_t large = root_of(a);
    std::size_t small = root_of(b);
    if (large == small) return false;
    if (nodes_[large].size < nodes_[small].size) std::swap(large, small);
    nodes_[small].parent = large;
    nodes_[large].size += nodes_[small].size;
    return true;
  }

  Int size_of(Item const& item) { return nodes_[root_of(item)].size; }

  /// In the order in which their items were first mentioned.
  std::vector<std::vector<Item>> groups() {
    std::vector<std::vector<Item>> all;
    detail::FlatMap<std::size_t, std::size_t> places;
    for (Node const& node : nodes_) {
      auto const [entry, is_new] = places.try_emplace(root_of(node.item), all.size());
      (is_new ? all.emplace_back() : all[entry->second]).push_back(node.item);
    }
    return all;
  }

 private:
  struct Node {
    Item item;
    std::size_t parent;
    Int size = 1;
  };

  /// Each node on the way is hung from its grandparent, which keeps the trees flat.
  std::size_t root_of(Item const& item) {
    auto const [entry, is_new] = places_.try_emplace(item, nodes_.size());
    if (is_new) nodes_.push_back({item, nodes_.size()});
    std::size_t at = entry->second;
    while (nodes_[at].parent != at) at = nodes_[at].parent = nodes_[nodes_[at].parent].parent;
    return at;
  }

  detail::FlatMap<Item, std::size_t> places_;
  std::vector<Node> nodes_;
};

}  // namespace tabletop
