// Arithmetic on big integers that pays for itself from the budget.
#pragma once

#include <tabletop/detail/heap_bytes.hpp>
#include <tabletop/integer.hpp>
#include <tabletop/limits.hpp>

namespace tabletop::detail {

inline void add(BigInt& sum, BigInt const& term) {
  charge(price::add(words(term)));
  sum += term;
}

inline void add(BigInt& sum, BigInt const& term, BigInt const& factor) {
  charge(price::new_product(words(term), words(factor)));
  sum += term * factor;
}

BigInt times(BigInt const& a, BigInt const& b);
BigInt power(BigInt const& base, Int exponent);
BigInt binomial(Int n, Int k);

/// The least number that turns `value` into a multiple of `divisor`: 2 for 6 and 4.
BigInt missing_factor(BigInt const& value, BigInt const& divisor);

double words_of_power(BigInt const& base, Int exponent);

// The rest are for loops that pay for many operations at once.

inline void add_product(BigInt& sum, BigInt const& a, BigInt const& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

inline void divide_exactly(BigInt& value, BigInt const& divisor) {
  mpz_divexact(value.get_mpz_t(), value.get_mpz_t(), divisor.get_mpz_t());
}

/// Turns `C(n, k)`, or a multiple of it, into the same for `k + 1`.
void next_binomial(BigInt& value, Int n, Int k);

}  // namespace tabletop::detail
