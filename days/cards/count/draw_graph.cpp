#include "draw_graph.hpp"

#include "hand_lister.hpp"

namespace cards {

using namespace tabletop;

std::span<Lot const> DrawGraph::changes_at(Node node) {
  changes_.clear();
  auto const drawn = nodes_[node];
  for (std::size_t i = 0; i < drawn.size(); i += 2) {
    add_taken(*take_, (*kinds_)[static_cast<std::size_t>(drawn[i])], drawn[i + 1], changes_);
  }
  return changes_;
}

DrawGraph::Node DrawGraph::node_for(std::span<Int const> drawn) {
  cost::scan(stops_.size() < 100'000 ? 30 : 100);
  Node const node = nodes_.number_of(drawn);
  if (node < stops_.size()) return node;
  if ((*allowance_)-- == 0) throw TooLarge{};
  cost::scan(100 + kinds_->size() + condition_->work_of_run(0) + 4 * drawn.size());
  stops_.push_back(condition_->run_with(changes_at(node), 0).front() != 0);
  children_.resize(children_.size() + kinds_->size());
  weights_.emplace_back();
  return node;
}

DrawGraph::Node DrawGraph::child_of(Node node, std::size_t place) {
  if (Node const known = children_[node * kinds_->size() + place]; known != 0) return known;
  drawn_.assign(nodes_[node].begin(), nodes_[node].end());
  auto at = drawn_.begin();
  while (at != drawn_.end() && *at < static_cast<Int>(place)) at += 2;
  if (at == drawn_.end() || *at != static_cast<Int>(place)) at = drawn_.insert(at, {static_cast<Int>(place), 0});
  ++at[1];
  Node const child = node_for(drawn_);
  return children_[node * kinds_->size() + place] = child;
}

/// Passes the node's weight on to its children. `copies` is left as it was.
void DrawGraph::spread(Node node, std::vector<Int>& copies) {
  auto const drawn = nodes_[node];
  for (std::size_t i = 0; i < drawn.size(); i += 2) copies[static_cast<std::size_t>(drawn[i])] -= drawn[i + 1];
  for (std::size_t place = 0; place < copies.size(); ++place) {
    if (copies[place] == 0) continue;
    Node const child = child_of(node, place);
    if (weights_[child] == 0) next_layer_.push_back(child);
    mpz_addmul_ui(weights_[child].get_mpz_t(), weights_[node].get_mpz_t(), static_cast<std::uint64_t>(copies[place]));
  }
  for (std::size_t i = 0; i < drawn.size(); i += 2) copies[static_cast<std::size_t>(drawn[i])] += drawn[i + 1];
  cost::scan(copies.size() * (4 + mpz_size(weights_[node].get_mpz_t()) / 2));
}

void DrawGraph::play(Position const& position, Destination& destination, std::vector<Int>& known, Shares& shares) {
  constexpr Int unknown = -1;
  std::vector<Int> copies(kinds_->size());
  for (auto const& [area, kind, count] : position) {
    if (area == take_->from) copies[static_cast<std::size_t>(std::ranges::lower_bound(*kinds_, kind) - kinds_->begin())] = count;
  }
  condition_->set(position);
  layer_ = {node_for({})};
  weights_[0] = 1;
  for (Int left = checked_sum(copies);; --left) {
    known.resize(stops_.size(), unknown);
    cost::scan(5 * layer_.size());
    for (Node const node : layer_) {
      if (stops_[node] || left == 0) {
        if (known[node] == unknown) known[node] = destination.number_of(changes_at(node));
        shares[known[node]] += weights_[node];
      } else {
        spread(node, copies);
      }
      // A long number gives its memory back, since there may be many layers.
      if (mpz_size(weights_[node].get_mpz_t()) > 4) BigInt{}.swap(weights_[node]);
      weights_[node] = 0;
    }
    if (next_layer_.empty()) return;
    shares.scale(left);  // hands that have stopped could have gone on in so many ways
    layer_.swap(next_layer_);
    next_layer_.clear();
  }
}

}  // namespace cards
