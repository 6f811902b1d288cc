// Arithmetic on remainders. A modulus is any positive Int, and nothing overflows on the way.
#pragma once

#include <numeric>
#include <optional>
#include <tabletop/numbers/integer.hpp>
#include <utility>
#include <vector>

namespace tabletop {

/// Unlike `%`, it is never negative.
constexpr Int modulo(Int a, Int modulus) {
  if (modulus <= 0) throw std::domain_error{"a modulus must be positive"};
  return floor_modulo(a, modulus);
}

constexpr Int mod_multiply(Int a, Int b, Int modulus) {
  return static_cast<Int>(__int128_t{modulo(a, modulus)} * modulo(b, modulus) % modulus);
}

/// What `a` must be multiplied by to leave 1. It throws `std::domain_error` if `a` and the modulus share a factor.
constexpr Int mod_inverse(Int a, Int modulus) {
  // Euclid's algorithm, with each remainder kept as a multiple of `a`.
  Int rest = modulus;
  Int next_rest = modulo(a, modulus);
  Int multiple = 0;
  Int next_multiple = 1;
  while (next_rest != 0) {
    multiple = std::exchange(next_multiple, multiple - rest / next_rest * next_multiple);
    rest = std::exchange(next_rest, rest % next_rest);
  }
  if (rest != 1) throw std::domain_error{"this number has no inverse, since it shares a factor with the modulus"};
  return modulo(multiple, modulus);
}

/// A negative exponent takes the inverse.
constexpr Int mod_power(Int base, Int exponent, Int modulus) {
  Int power = modulo(1, modulus);
  for (base = exponent < 0 ? mod_inverse(base, modulus) : base; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) power = mod_multiply(power, base, modulus);
    base = mod_multiply(base, base, modulus);
  }
  return power;
}

/// The numbers that leave this remainder.
struct Congruence {
  Int remainder, modulus;

  bool operator==(Congruence const&) const = default;
};

/// The numbers that satisfy them all, if any do. The moduli may share factors. It throws `std::overflow_error` if their
/// least common multiple is past 64 bits.
inline std::optional<Congruence> chinese_remainder(std::vector<Congruence> const& all) {
  Congruence met{0, 1};
  for (auto const& [remainder, modulus] : all) {
    // Adding the modulus so far keeps what has been met. How many times closes the gap to this remainder?
    Int const gap = modulo(remainder, modulus) - met.remainder;
    Int const shared = std::gcd(met.modulus, modulus);
    if (gap % shared != 0) return std::nullopt;
    Int const rest = modulus / shared;
    Int const multiple = checked_multiply(met.modulus, rest);
    met = {met.remainder + met.modulus * mod_multiply(gap / shared, mod_inverse(met.modulus / shared, rest), rest),
           multiple};
  }
  return met;
}

static_assert(modulo(-1, 5) == 4 && mod_power(2, 10, 1000) == 24 && mod_inverse(3, 7) == 5);

}  // namespace tabletop
