// The best choices of a game, in floating point.
#pragma once

#include "component.hpp"

namespace tabletop::detail {

struct NearPlay {
  std::vector<std::size_t> choices;
  double value;  // at the start
  Bounds bounds;
  double lead;  // as in Play
};

/// `gains` has the mean gain of each kind of move.
NearPlay iterate_values(Game const& game, std::span<Approximation const> gains);

[[noreturn]] void refuse_unbounded();

}  // namespace tabletop::detail
