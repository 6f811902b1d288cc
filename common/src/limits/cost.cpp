#include <numbers>
#include <tabletop/detail/cost.hpp>

namespace tabletop::detail {
namespace {

/// For a product that GMP builds by repeated multiplication, with scratch space of a few times its size.
Lease pay_for(double size, double multiplications) {
  Lease lease{4 * weight_bytes(size)};
  charge(60 + multiplications * multiply_cost(size / 2, size / 2));
  return lease;
}

}  // namespace

double words_of_power(BigInt const& base, Int exponent) {
  if (base <= 1) return 1;
  long scale = 0;
  double const leading = mpz_get_d_2exp(&scale, base.get_mpz_t());
  return std::floor((std::log2(leading) + real(scale)) * real(exponent) / 64) + 1;
}

void next_binomial(BigInt& value, Int n, Int k) {
  mpz_mul_si(value.get_mpz_t(), value.get_mpz_t(), n - k);
  mpz_divexact_ui(value.get_mpz_t(), value.get_mpz_t(), static_cast<unsigned long>(k + 1));
}

BigInt times(BigInt const& a, BigInt const& b) {
  charge(20 + multiply_cost(words(a), words(b)));
  return a * b;
}

BigInt power(BigInt const& base, Int exponent) {
  if (exponent == 0) return 1;
  if (exponent == 1 || base <= 1) return base;
  Lease const lease = pay_for(words_of_power(base, exponent), 1.5);
  BigInt result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), static_cast<unsigned long>(exponent));
  return result;
}

BigInt binomial(Int n, Int k) {
  if (k < 0 || k > n) return 0;
  k = std::min(k, n - k);
  if (k == 0) return 1;
  double const size = real(k) * std::log2(std::numbers::e * real(n) / real(k)) / 64 + 1;  // C(n, k) <= (e n / k)^k
  charge(real(k) * (5 + size / 2));
  Lease const lease = pay_for(size, 4);
  BigInt result;
  mpz_bin_uiui(result.get_mpz_t(), static_cast<unsigned long>(n), static_cast<unsigned long>(k));
  return result;
}

}  // namespace tabletop::detail
