// Hoisting, or loop-invariant code motion. A rule that repeats often rolls the same pools in every call, and asks them
// the same questions:
//
//   f(a) = x <- (min(a, 3))d6; y <- 2d6; if nth(x, 1) > nth(y, 1) then f(a + 1) else f(a - 1)
//
// Such a row of `<-` is split into the rolls with their questions, and the rest, which sees only the answers:
//
//   f(a) = won <- (x <- (min(a, 3))d6; y <- 2d6; nth(x, 1) > nth(y, 1)); if won then f(a + 1) else f(a - 1)
//
// The odds of the answers depend only on the pools, and so can be remembered by those.
#pragma once

#include "usage.hpp"

namespace dice {

struct Hoisting {
  /// The parts of the first half through which it sees the names from before the row, with what is demanded of each.
  std::vector<std::pair<Expr const*, Demand>> inputs;

  Expr let;                 // the two halves, as a Let
  bool asks_early;          // a question stood in a branch, and is now asked even where that branch is not taken
  bool has_failed = false;  // its first half has, so it is not to be tried again
};

/// What a question may depend on. With `Anything`, it may use earlier names and calls too, and the inputs say nothing.
enum class Asking : std::uint8_t { RowAlone, Anything };

/// `p <- p; body` for the names in these slots, among the `scope` that are around the body. They hold random pools.
Expr with_names_bound(Expr body, Int scope, std::span<Int const> slots);

/// For a Let that rolls a pool. It gives nothing if the rest needs more than numbers from the row.
std::optional<Hoisting> hoist(Expr const& let, Demand demand, UsageAnalysis& analysis, Asking asking);

}  // namespace dice
