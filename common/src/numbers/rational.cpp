#include <tabletop/numbers/arithmetic.hpp>
#include <tabletop/numbers/rational.hpp>

namespace tabletop {

using namespace detail;

Rational::Rational(BigInt const& numerator, BigInt const& denominator) : value_{numerator, denominator} {
  if (denominator == 0) throw std::domain_error{"a fraction's denominator cannot be zero"};
  charge(price::lowest_terms(words(numerator), words(denominator)));
  value_.canonicalize();
}

double Rational::to_double() const { return approximate_ratio(numerator(), denominator()); }

std::string Rational::to_string() const {
  charge(price::decimal_digits(words(numerator())) + price::decimal_digits(words(denominator())));
  return value_.get_str();
}

std::string Rational::to_decimal(int places) const {
  if (places < 0) throw std::domain_error{"a number of places cannot be negative"};
  BigInt const doubled = 2 * times(power(10, places), abs(numerator())) + denominator();
  charge(price::division(words(doubled), words(denominator())));
  BigInt const scaled = doubled / (2 * denominator());
  charge(price::decimal_digits(words(scaled)));
  auto const fraction = static_cast<std::size_t>(places);
  std::string digits = fmt::format("{:0>{}}", scaled, fraction + 1);
  if (places > 0) digits.insert(digits.size() - fraction, ".");
  return numerator() < 0 && scaled != 0 ? "-" + digits : digits;
}

Rational operator+(Rational const& a, Rational const& b) {
  return {times(a.numerator(), b.denominator()) + times(b.numerator(), a.denominator()),
          times(a.denominator(), b.denominator())};
}

Rational operator-(Rational const& a, Rational const& b) { return a + b * -1; }

Rational operator*(Rational const& a, Rational const& b) {
  return {times(a.numerator(), b.numerator()), times(a.denominator(), b.denominator())};
}

Rational operator/(Rational const& a, Rational const& b) {
  return {times(a.numerator(), b.denominator()), times(a.denominator(), b.numerator())};
}

double approximate_ratio(BigInt const& a, BigInt const& b) {
  long a_scale = 0;
  long b_scale = 0;
  double const leading = mpz_get_d_2exp(&a_scale, a.get_mpz_t()) / mpz_get_d_2exp(&b_scale, b.get_mpz_t());
  return std::scalbln(leading, a_scale - b_scale);
}

}  // namespace tabletop
