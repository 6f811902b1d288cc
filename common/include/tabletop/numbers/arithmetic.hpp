// Arithmetic on big integers that pays for itself from the budget.
#pragma once

#include <tabletop/budget/heap_bytes.hpp>
#include <tabletop/limits.hpp>
#include <tabletop/numbers/big_int.hpp>
#include <tabletop/numbers/integer.hpp>

namespace tabletop::detail {

/// The size of a number, in 64-bit words.
inline double words(BigInt const& value) { return real(mpz_size(value.get_mpz_t())); }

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

/// `a / b`, which is known to be whole.
BigInt quotient(BigInt a, BigInt const& b);
/// The greatest common divisor.
BigInt shared_factor(BigInt const& a, BigInt const& b);
/// Makes `multiple` the least common multiple of itself and `divisor`, and says by what it was multiplied.
BigInt extend_multiple(BigInt& multiple, BigInt const& divisor);
/// From 0 up to `end`, each as likely as any other.
BigInt random_below(BigInt const& end, std::function<std::uint64_t()> const& random);
/// A divisor of the weight that has all that the weight shares with the total. It is small if that is quick to show.
BigInt part_shared_with(BigInt const& weight, BigInt const& total);

double words_of_power(BigInt const& base, Int exponent);
double words_of_binomial(Int n, Int k);

// The rest are for loops that pay for many operations at once.

inline void add_product(BigInt& sum, BigInt const& a, BigInt const& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

/// Adds products to sums, and keeps their price. Working that out for each would take longer than a small product does.
class Products {
 public:
  void add(BigInt& sum, BigInt const& a, BigInt const& b) {
    std::size_t const word_pairs = mpz_size(a.get_mpz_t()) * mpz_size(b.get_mpz_t());
    if (word_pairs < 1000) {
      word_pairs_ += word_pairs;
    } else {
      large_ += price::multiply(words(a), words(b));
    }
    ++count_;
    if (!add_in_one_word(*sum.get_mpz_t(), *a.get_mpz_t(), *b.get_mpz_t())) add_product(sum, a, b);
  }

  /// With so much more for each product.
  [[nodiscard]] double work(double extra) const {
    return real(count_) * (price::multiply(0, 0) + extra) + price::multiply(real(word_pairs_), 1) + large_;
  }

 private:
  /// Most weights are one word, and a call to GMP takes several times as long as their product. Its manual describes
  /// these fields under "Integer Internals".
  static bool add_in_one_word(MP_INT& sum, MP_INT const& a, MP_INT const& b) {
    mp_limb_t word = 0;
    bool const fits = a._mp_size == 1 && b._mp_size == 1 && sum._mp_size > 0 &&
                      !__builtin_mul_overflow(*a._mp_d, *b._mp_d, &word) &&
                      !__builtin_add_overflow(*sum._mp_d, word, &word);
    if (fits) *sum._mp_d = word;
    return fits;
  }

  std::size_t count_ = 0;
  std::size_t word_pairs_ = 0;
  double large_ = 0;
};

inline void divide_exactly(BigInt& value, BigInt const& divisor) {
  mpz_divexact(value.get_mpz_t(), value.get_mpz_t(), divisor.get_mpz_t());
}

/// Turns `C(n, k)`, or a multiple of it, into the same for `k + 1`.
void next_binomial(BigInt& value, Int n, Int k);

}  // namespace tabletop::detail
