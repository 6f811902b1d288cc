#include <tabletop/detail/fraction.hpp>

namespace tabletop::detail {
namespace {

/// `a / b`, which is known to be whole.
BigInt quotient(BigInt a, BigInt const& b) {
  charge(price::new_product(words(b), std::max(words(a) - words(b), 0.0) + 1));
  divide_exactly(a, b);
  return a;
}

}  // namespace

BigInt extend_multiple(BigInt& multiple, BigInt const& divisor) {
  charge(price::add(words(divisor)));
  if (multiple == divisor) return 1;
  BigInt const shared = gcd(multiple, divisor);
  // Euclid's algorithm stops at the common factor, so its work depends on the rest, and is known only afterwards.
  auto const [shorter, longer] = std::minmax({words(multiple), words(divisor)});
  charge(price::gcd(longer, shorter - words(shared) + 1) + price::multiply(shorter, longer - shorter + 1));
  BigInt missing = quotient(divisor, shared);
  if (missing != 1) multiple = times(multiple, missing);
  return missing;
}

void Fraction::add(Fraction const& term, BigInt const& factor) {
  if (numerator == 0) {
    *this = {times(term.numerator, factor), term.denominator};
    return;
  }
  if (BigInt const missing = extend_multiple(denominator, term.denominator); missing != 1) {
    numerator = times(numerator, missing);
  }
  detail::add(numerator, term.over(denominator), factor);
}

void Fraction::divide(BigInt const& divisor) {
  if (divisor == 1) return;
  // The divisor is small, so this much cancelling is cheap. Without it, 2/2 would become 4/4, and then 8/8.
  charge(price::gcd(words(numerator), words(divisor)));
  BigInt const shared = gcd(numerator, divisor);
  numerator = quotient(numerator, shared);
  denominator = times(denominator, quotient(divisor, shared));
}

BigInt Fraction::over(BigInt const& total) const {
  return total == denominator || numerator == 0 ? numerator : times(numerator, quotient(total, denominator));
}

}  // namespace tabletop::detail
