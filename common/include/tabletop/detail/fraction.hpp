// Fractions that are not kept in lowest terms. The denominators in a chain have most of their factors in common, which
// makes their least common multiple far quicker to find than whatever a numerator shares with them.
#pragma once

#include <tabletop/detail/arithmetic.hpp>

namespace tabletop::detail {

struct Fraction {
  BigInt numerator = 0;
  BigInt denominator = 1;

  /// Adds `term * factor`.
  void add(Fraction const& term, BigInt const& factor);

  void divide(BigInt const& divisor);

  /// The numerator that goes with this multiple of the denominator.
  [[nodiscard]] BigInt over(BigInt const& total) const;
};

/// Makes `multiple` the least common multiple of itself and `divisor`, and says by what it was multiplied.
BigInt extend_multiple(BigInt& multiple, BigInt const& divisor);

}  // namespace tabletop::detail
