// Drawing one card at a time until a condition holds, through a graph of the hands on the way.
//
// A node is the cards that have been drawn, in any order, and an edge draws one more. Whether a node stops does not
// depend on what the deck has left. So a graph is built once, as far as it is needed, and serves every position that
// looks the same to the condition: only the weights are pushed through it again.
#pragma once

#include "positions.hpp"
#include "shares.hpp"

namespace cards {

class DrawGraph {
 public:
  /// Thrown where a graph would need more nodes than it is allowed.
  struct TooLarge {};

  /// `kinds` has one of each class that can be taken. Each new node uses up one of the allowance.
  DrawGraph(Take const& take, std::vector<std::size_t> const& kinds, Evaluator& condition, std::size_t& allowance)
      : take_{&take}, kinds_{&kinds}, condition_{&condition}, allowance_{&allowance} {}

  /// Adds the ways of reaching each position that can follow. `known` has those that nodes are already known to lead
  /// to, and learns the others.
  void play(Position const& position, Destination& destination, std::vector<Int>& known, Shares& shares);

 private:
  using Node = tabletop::Interner::Number;

  Node node_for(std::span<Int const> drawn);
  Node new_child_of(Node node, std::size_t place);
  std::span<Lot const> changes_at(Node node);
  Int ending_of(Node node);
  void spread(Node node, bool is_last_card, Shares& shares);
  Int cancel_common_factor(Int left);

  Take const* take_;
  std::vector<std::size_t> const* kinds_;
  Evaluator* condition_;
  std::size_t* allowance_;

  tabletop::Interner nodes_;  // each is a list of places among the kinds, rising, with a count after each
  std::vector<std::uint8_t> stops_;
  std::vector<Node> children_;  // by node and then by place, or 0 until that is needed

  // These are for the present position.
  Destination* destination_ = nullptr;
  std::vector<Int>* known_ = nullptr;
  Values copies_;  // that can be taken, by place
  std::vector<tabletop::BigInt> weights_;
  std::vector<Node> layer_, next_layer_;  // nodes of one size that go on
  Values drawn_;
  std::vector<Lot> changes_;
};

}  // namespace cards
