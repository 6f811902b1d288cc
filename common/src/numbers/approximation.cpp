#include <cmath>
#include <tabletop/numbers/approximation.hpp>

namespace tabletop {
namespace {

/// For a result that is not exact. Its bound was worked out in floating point, and so is rounded up.
Approximation inexact(Rational value, double within) {
  if (!std::isfinite(within)) return Approximation::unknown();
  return {std::move(value), std::max(within * (1 + 1e-12), std::numeric_limits<double>::min())};
}

bool are_exact(Approximation const& a, Approximation const& b) { return a.within == 0 && b.within == 0; }
bool is_zero(Approximation const& number) { return number.within == 0 && number.value == 0; }
double size_of(Approximation const& number) { return std::abs(number.value.to_double()); }

}  // namespace

Approximation operator+(Approximation const& a, Approximation const& b) {
  return are_exact(a, b) ? a.value + b.value : inexact(a.value + b.value, a.within + b.within);
}

Approximation operator-(Approximation const& a, Approximation const& b) {
  return a + Approximation{-b.value, b.within};
}

Approximation operator*(Approximation const& a, Approximation const& b) {
  if (are_exact(a, b) || is_zero(a) || is_zero(b)) return a.value * b.value;
  return inexact(a.value * b.value, a.within * size_of(b) + b.within * (size_of(a) + a.within));
}

Approximation operator/(Approximation const& a, Approximation const& b) {
  if (are_exact(a, b) || is_zero(b)) return a.value / b.value;
  double const least_divisor = size_of(b) * (1 - 1e-12) - b.within;
  if (!(least_divisor > 0)) return Approximation::unknown();
  Approximation const quotient = a.value / b.value;
  return is_zero(a) ? a : inexact(quotient.value, (a.within + b.within * size_of(quotient)) / least_divisor);
}

Rational fraction_of(double number) {
  mpq_class const exact{number};
  return {exact.get_num(), exact.get_den()};
}

std::optional<int> sure_sign(Approximation const& number) {
  if (number.within > 0 && size_of(number) <= number.within) return std::nullopt;
  return sgn(number.value.numerator());
}

std::optional<std::size_t> sure_greatest(std::span<Approximation const> numbers) {
  if (numbers.empty()) return std::nullopt;
  auto const best = std::ranges::max_element(numbers, {}, &Approximation::value);
  auto const is_rival = [&](Approximation const& other) {
    return &other != &*best && !are_exact(*best, other) && !sure_sign(*best - other);
  };
  if (std::ranges::any_of(numbers, is_rival)) return std::nullopt;
  return static_cast<std::size_t>(best - numbers.begin());
}

}  // namespace tabletop
