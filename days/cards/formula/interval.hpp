// Interval arithmetic: bounds on a result, from bounds on its operands. They may be wider than they need be.
#pragma once

#include "language/operators.hpp"

namespace cards {

using tabletop::Int;

/// By default it has every number. An end that would overflow stays at the end of Int, since that is an error anyway.
struct Interval {
  Int low = std::numeric_limits<Int>::min();
  Int high = std::numeric_limits<Int>::max();

  [[nodiscard]] bool is_point() const { return low == high; }
  [[nodiscard]] bool has(Int value) const { return low <= value && value <= high; }
  [[nodiscard]] double width() const { return static_cast<double>(high) - static_cast<double>(low); }
};

/// The least that has both.
inline Interval hull(Interval a, Interval b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

/// A divisor of zero is left out. The operands of `and` and `or` are 0 or 1.
Interval applied(Interval a, tabletop::Op op, Interval b);

}  // namespace cards
