// Playing one step from one position, in every way that it can go.
#pragma once

#include <tabletop/bag.hpp>

#include "counter.hpp"

namespace cards {

/// Gets a position that can follow, and its chance as a weight over a total.
using Emit = std::function<void(Position, tabletop::BigInt const&, tabletop::BigInt const&)>;

class StepPlayer {
 public:
  /// The counter works out what the step needs. `kinds` are those that positions count.
  StepPlayer(Script const& script, std::size_t step, Counter const& counter, std::vector<std::size_t> const& kinds);

  void play(Position const& position, Emit const& emit) const;

  /// For a draw or a deal that has a count, from a deck with so many cards left.
  [[nodiscard]] Pile pile(Position const& position, Int left) const;

 private:
  [[nodiscard]] Position with(Position position, tabletop::Bag<std::size_t> const& drawn) const;

  /// Takes the items out of one place of the position, as far as it has them.
  Counts take_items(Position& position, Counts Position::*from) const;
  [[nodiscard]] Position after_certain_step(Position position) const;

  Step const* step_;
  std::size_t index_, discards_;
  Counter const* counter_;
  std::vector<std::vector<std::size_t>> items_;  // places in a position's counts
};

}  // namespace cards
