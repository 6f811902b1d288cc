#include <tabletop/detail/cost.hpp>
#include <tabletop/rational.hpp>

namespace tabletop {

using namespace detail;

Rational::Rational(BigInt const& numerator, BigInt const& denominator) : value_{numerator, denominator} {
  if (denominator == 0) throw std::domain_error{"a fraction's denominator cannot be zero"};
  charge(100 + gcd_cost(words(numerator), words(denominator)));
  value_.canonicalize();
}

double Rational::to_double() const { return approximate_ratio(numerator(), denominator()); }

std::string Rational::to_string() const {
  for (double const size : {words(numerator()), words(denominator())}) {
    charge(50 + 40 * size + 2 * multiply_cost(size, size));
  }
  return value_.get_str();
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
