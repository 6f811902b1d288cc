// A number that may not be exact, with a proven bound on its error. Arithmetic carries the bound along, and a verdict
// on such numbers is given only where their bounds decide it.
#pragma once

#include <span>
#include <tabletop/numbers/rational.hpp>

namespace tabletop {

struct Approximation {
  Approximation(Rational centre = {}, double bound = 0) : value{std::move(centre)}, within{bound} {}
  Approximation(std::integral auto whole) : value{whole} {}

  /// One of which nothing can be said.
  static Approximation unknown() { return {0, std::numeric_limits<double>::infinity()}; }
  [[nodiscard]] bool is_unknown() const { return within == unknown().within; }

  Rational value;
  double within = 0;  // 0 if it is exact
};

Approximation operator+(Approximation const& a, Approximation const& b);
Approximation operator-(Approximation const& a, Approximation const& b);
Approximation operator*(Approximation const& a, Approximation const& b);

/// The quotient is unknown if the divisor may be zero. If that is certain, it throws `std::domain_error`.
Approximation operator/(Approximation const& a, Approximation const& b);

/// The exact value of a finite `double`.
Rational fraction_of(double number);

/// -1, 0 or 1, or nothing if it is too close to tell.
std::optional<int> sure_sign(Approximation const& number);

/// The place of the greatest, and of the first among exact equals. It gives nothing if that is too close to tell.
std::optional<std::size_t> sure_greatest(std::span<Approximation const> numbers);

/// The quantile of any roll whose running totals are within this much of the given one's, if all have the same.
template <class Roll>
std::optional<Int> sure_quantile(Roll const& roll, Rational const& share, double within) {
  if (within == 0) return quantile(roll, share);
  Rational const margin = fraction_of(std::min(within, 1.0));
  if (share - margin <= 0 || share + margin >= 1) return std::nullopt;
  Int const low = quantile(roll, share - margin);
  return low == quantile(roll, share + margin) ? std::optional{low} : std::nullopt;
}

}  // namespace tabletop
