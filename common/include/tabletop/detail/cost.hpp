// What big-integer work costs, and the operations that charge for themselves.
#pragma once

#include <algorithm>
#include <cmath>
#include <ranges>
#include <tabletop/limits.hpp>
#include <tabletop/rational.hpp>
#include <utility>

namespace tabletop::detail {

template <std::integral I>
constexpr double real(I value) {
  return static_cast<double>(value);
}

/// Sizes are in 64-bit words.
inline double words(BigInt const& value) { return real(mpz_size(value.get_mpz_t())); }
double words_of_power(BigInt const& base, Int exponent);

/// The bytes of a weight, with its place in a vector and its allocator's header.
constexpr double weight_bytes(double size) { return 56 + 8 * size; }

/// GMP goes from long multiplication to Toom and then to FFT as the shorter operand grows.
inline double multiply_cost(double a, double b) {
  auto const [shorter, longer] = std::minmax(a, b);
  return 16 + 0.9 * longer * (shorter < 36 ? shorter : std::min(6 * std::sqrt(shorter), 32 * std::log2(shorter)));
}

inline double gcd_cost(double a, double b) {
  double const shorter = std::min(a, b);
  return 2 * multiply_cost(a, b) + 250 * shorter + std::log2(shorter + 1) * multiply_cost(shorter, shorter);
}

/// A search of an ordered map, which misses the cache more as the map grows.
inline double lookup_cost(std::size_t size) {
  if (size < 16384) return size < 1024 ? 50 : 130;
  return size < 262144 ? 400 : 1300;
}

inline void add_product(BigInt& sum, BigInt const& a, BigInt const& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

inline void divide_exactly(BigInt& value, BigInt const& divisor) {
  mpz_divexact(value.get_mpz_t(), value.get_mpz_t(), divisor.get_mpz_t());
}

/// Turns `C(n, k)`, or a multiple of it, into the same for `k + 1`.
void next_binomial(BigInt& value, Int n, Int k);

BigInt times(BigInt const& a, BigInt const& b);
BigInt power(BigInt const& base, Int exponent);
BigInt binomial(Int n, Int k);

/// Roughly the bytes that an outcome holds on the heap. A type that the cases below do not fit can say so itself.
template <class T>
double heap_bytes(T const& value) {
  if constexpr (requires { value.heap_bytes(); }) {
    return value.heap_bytes();
  } else if constexpr (std::ranges::sized_range<T>) {
    using Element = std::ranges::range_value_t<T>;
    double bytes =
        16 + real(std::ranges::size(value)) * (sizeof(Element) + (std::ranges::random_access_range<T> ? 0 : 40));
    if constexpr (!std::is_trivially_copyable_v<Element>) {
      for (auto const& element : value) bytes += heap_bytes(element);
    }
    return bytes;
  } else if constexpr (requires { value.first, value.second; }) {
    return heap_bytes(value.first) + heap_bytes(value.second);
  } else {
    return 0;
  }
}

}  // namespace tabletop::detail
