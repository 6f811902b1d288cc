#include "draw_graph.hpp"

#include <tabletop/totals.hpp>

#include "hand_lister.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t short_weight = 3;  // words

}  // namespace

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
  stops_.push_back(condition_->run_with(changes_at(node), 0).front() != 0 ? 1 : 0);
  children_.resize(children_.size() + kinds_->size());
  weights_.emplace_back();
  return node;
}

DrawGraph::Node DrawGraph::new_child_of(Node node, std::size_t place) {
  drawn_.assign(nodes_[node].begin(), nodes_[node].end());
  auto at = drawn_.begin();
  while (at != drawn_.end() && *at < static_cast<Int>(place)) at += 2;
  if (at == drawn_.end() || *at != static_cast<Int>(place)) at = drawn_.insert(at, {static_cast<Int>(place), 0});
  ++at[1];
  Node const child = node_for(drawn_);
  return children_[node * kinds_->size() + place] = child;
}

inline Int DrawGraph::ending_of(Node node) {
  constexpr Int unknown = -1;
  std::vector<Int>& known = *known_;
  if (node >= known.size()) known.resize(stops_.size(), unknown);
  if (known[node] == unknown) known[node] = destination_->number_of(changes_at(node));
  return known[node];
}

/// Passes the node's weight on. Neighbouring cards often lead to the same ending, and then share one product.
void DrawGraph::spread(Node node, bool is_last_card, Shares& shares) {
  auto const drawn = nodes_[node];
  for (std::size_t i = 0; i < drawn.size(); i += 2) copies_[static_cast<std::size_t>(drawn[i])] -= drawn[i + 1];
  Int ending = 0;
  Int ways = 0;  // to reach it
  std::size_t const places = copies_.size();
  for (std::size_t place = 0; place < places; ++place) {
    Int const copies = copies_[place];
    if (copies == 0) continue;
    Node child = children_[node * places + place];
    if (child == 0) child = new_child_of(node, place);
    if (stops_[child] != 0 || is_last_card) {
      Int const next = ending_of(child);
      if (next != ending && ways > 0) shares.add(ending, weights_[node], std::exchange(ways, 0));
      ending = next;
      ways += copies;
    } else {
      if (weights_[child] == 0) next_layer_.push_back(child);
      mpz_addmul_ui(weights_[child].get_mpz_t(), weights_[node].get_mpz_t(), static_cast<std::uint64_t>(copies));
    }
  }
  if (ways > 0) shares.add(ending, weights_[node], ways);
  for (std::size_t i = 0; i < drawn.size(); i += 2) copies_[static_cast<std::size_t>(drawn[i])] += drawn[i + 1];

  // A long number gives its memory back, since there may be many layers.
  if (mpz_size(weights_[node].get_mpz_t()) > short_weight) BigInt{}.swap(weights_[node]);
  weights_[node] = 0;
}

/// Weights count orders of cards, so over many layers they would grow as a factorial. This divides those of the layer
/// by what they have in common with the number of cards left, and gives the rest of that number.
Int DrawGraph::cancel_common_factor(Int left) {
  if (mpz_size(weights_[layer_.front()].get_mpz_t()) <= short_weight) return left;
  auto common = static_cast<std::uint64_t>(left);
  for (Node const node : layer_) common = common == 1 ? 1 : mpz_gcd_ui(nullptr, weights_[node].get_mpz_t(), common);
  for (Node const node : layer_) mpz_divexact_ui(weights_[node].get_mpz_t(), weights_[node].get_mpz_t(), common);
  return left / static_cast<Int>(common);
}

void DrawGraph::play(Position const& position, Destination& destination, std::vector<Int>& known, Shares& shares) {
  destination_ = &destination;
  known_ = &known;
  copies_.assign(kinds_->size(), 0);
  for (auto const& [area, kind, count] : position) {
    if (area == take_->from) {
      copies_[static_cast<std::size_t>(std::ranges::lower_bound(*kinds_, kind) - kinds_->begin())] = count;
    }
  }
  condition_->set(position);
  Node const root = node_for({});
  Int left = sum(copies_);
  if (stops_[root] != 0 || left == 0) return shares.add(ending_of(root), 1, 1);
  weights_[root] = 1;
  for (layer_ = {root}; !layer_.empty(); --left) {
    cost::scan(layer_.size() * (copies_.size() + 4) * (3 + mpz_size(weights_[layer_.front()].get_mpz_t()) / 2));
    shares.scale(cancel_common_factor(left));  // hands that have stopped could have gone on in so many ways
    next_layer_.clear();
    for (Node const node : layer_) spread(node, left == 1, shares);
    layer_.swap(next_layer_);
  }
}

}  // namespace cards
