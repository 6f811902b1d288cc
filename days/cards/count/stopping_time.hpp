// `until` by counting, for a condition that stays true once it is met.
//
// Drawing has then stopped within n cards just if the first n meet the condition. That is a question about a hand of
// known size, and one walk answers it for every n. No hand on the way is listed.
#pragma once

#include "counter.hpp"

namespace cards {

class StoppingTime {
 public:
  StoppingTime(Script const& script, std::size_t move, Situation const& situation);

  /// How many cards the move takes.
  [[nodiscard]] tabletop::Dist<Int> sizes(Position const& position) const;

  /// The results of the line, where only requirements and then these piles follow the move, with those sizes. A hand
  /// stops at n cards if its first n - 1 fail the condition and all n meet it, so the last card is a pile of its own.
  [[nodiscard]] Hands results(Position const& position, tabletop::Dist<Int> const& sizes,
                              std::vector<Pile> const& later, Counter const& question);

 private:
  Script const* script_;
  std::size_t move_;
  Situation const* situation_;
  Counter condition_;
  std::optional<Counter> stopped_;  // the question, given that the last card is the one that stops the draw
};

}  // namespace cards
