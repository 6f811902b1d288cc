#include <numbers>
#include <tabletop/numbers/arithmetic.hpp>

namespace tabletop::detail {

double words_of_power(BigInt const& base, Int exponent) {
  if (base <= 1) return 1;
  long scale = 0;
  double const leading = mpz_get_d_2exp(&scale, base.get_mpz_t());
  return std::floor((std::log2(leading) + real(scale)) * real(exponent) / 64) + 1;
}

double words_of_binomial(Int n, Int k) {
  k = std::max<Int>(std::min(k, n - k), 1);
  return std::floor(real(k) * std::log2(std::numbers::e * real(std::max(n, k)) / real(k)) / 64) +
         1;  // C(n, k) <= (e n / k)^k
}

void next_binomial(BigInt& value, Int n, Int k) {
  mpz_mul_si(value.get_mpz_t(), value.get_mpz_t(), n - k);
  mpz_divexact_ui(value.get_mpz_t(), value.get_mpz_t(), static_cast<unsigned long>(k + 1));
}

BigInt times(BigInt const& a, BigInt const& b) {
  charge(price::new_product(words(a), words(b)));
  return a * b;
}

BigInt power(BigInt const& base, Int exponent) {
  if (exponent == 0) return 1;
  if (exponent == 1 || base <= 1) return base;
  double const size = words_of_power(base, exponent);
  check_room(4 * bytes_of_weight(size));
  charge(price::power(size));
  BigInt result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), static_cast<unsigned long>(exponent));
  return result;
}

BigInt binomial(Int n, Int k) {
  if (k < 0 || k > n) return 0;
  k = std::min(k, n - k);
  if (k == 0) return 1;
  double const size = words_of_binomial(n, k);
  check_room(4 * bytes_of_weight(size));
  charge(price::binomial(real(k), size));
  BigInt result;
  mpz_bin_uiui(result.get_mpz_t(), static_cast<unsigned long>(n), static_cast<unsigned long>(k));
  return result;
}

BigInt quotient(BigInt a, BigInt const& b) {
  charge(price::new_product(words(b), std::max(words(a) - words(b), 0.0) + 1));
  divide_exactly(a, b);
  return a;
}

BigInt shared_factor(BigInt const& a, BigInt const& b) {
  BigInt shared = gcd(a, b);
  // Euclid's algorithm stops at the common factor, so its work depends on the rest, and is known only afterwards.
  auto const [shorter, longer] = std::minmax({words(a), words(b)});
  charge(price::gcd(longer, std::max(shorter - words(shared), 0.0) + 1) +
         price::multiply(shorter, longer - shorter + 1));
  return shared;
}

BigInt extend_multiple(BigInt& multiple, BigInt const& divisor) {
  charge(price::division(words(divisor), std::max(words(multiple) - words(divisor), 0.0) + 1));
  if (mpz_divisible_p(multiple.get_mpz_t(), divisor.get_mpz_t()) != 0) return 1;
  BigInt missing = quotient(divisor, shared_factor(multiple, divisor));
  multiple = times(multiple, missing);
  return missing;
}

BigInt random_below(BigInt const& end, std::function<std::uint64_t()> const& random) {
  std::size_t const bits = mpz_sizeinbase(end.get_mpz_t(), 2);
  std::vector<std::uint64_t> digits((bits + 63) / 64);
  BigInt number;
  do {  // One that is too large is thrown away, because a remainder would favour the low ones.
    charge(price::random_number(real(digits.size())));
    std::ranges::generate(digits, std::cref(random));
    digits.front() >>= 64 * digits.size() - bits;
    mpz_import(number.get_mpz_t(), digits.size(), 1, sizeof(std::uint64_t), 0, 0, digits.data());
  } while (number >= end);
  return number;
}

/// A total from the usual dice has no primes but 2, 3 and 5. To show that, and then to look for just those in the
/// weight, is far less work than Euclid's algorithm on two long numbers.
BigInt part_shared_with(BigInt const& weight, BigInt const& total) {
  if (words(weight) < 3) return weight;
  charge(3 * price::new_number(words(total)));
  BigInt const odd = total >> mpz_scan1(total.get_mpz_t(), 0);
  unsigned long const primes = mpz_gcd_ui(nullptr, odd.get_mpz_t(), 15);
  std::size_t const most = mpz_sizeinbase(odd.get_mpz_t(), primes == 5 ? 5 : 3);  // times that one of them goes in
  BigInt const multiple = power(primes, static_cast<Int>(most));
  charge(price::division(words(multiple), words(odd)));
  if (mpz_divisible_p(multiple.get_mpz_t(), odd.get_mpz_t()) == 0) return weight;

  constexpr unsigned long fifteens = 6'568'408'355'712'890'625;  // 15 to the power 16
  unsigned long const shared = mpz_gcd_ui(nullptr, weight.get_mpz_t(), fifteens);
  bool const may_have_more = fifteens / 15 % shared != 0;
  return may_have_more ? weight : BigInt{shared} << mpz_scan1(weight.get_mpz_t(), 0);
}

}  // namespace tabletop::detail
