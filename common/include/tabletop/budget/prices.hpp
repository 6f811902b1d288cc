// What the common kinds of work cost. The kernels build the prices of their own loops from these, and
// cost.hpp has the prices that the days use.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

namespace tabletop::detail {

template <std::integral I>
constexpr double real(I value) {
  return static_cast<double>(value);
}

/// Work, in steps of about a nanosecond. The arguments `a`, `b` and `size` are sizes of numbers, in words.
namespace price {

// Arithmetic.

constexpr double add(double size) { return 10 + size; }

/// GMP goes from long multiplication to Toom's method and then to the FFT as the shorter operand grows.
inline double multiply(double a, double b) {
  auto const [shorter, longer] = std::minmax(a, b);
  return 16 + 0.9 * longer * (shorter < 36 ? shorter : std::min(6 * std::sqrt(shorter), 32 * std::log2(shorter)));
}

/// A product that needs new memory.
inline double new_product(double a, double b) { return 20 + multiply(a, b); }
constexpr double new_number(double size) { return 60 + 4 * size; }

/// A power and a binomial coefficient, by the size of the result. GMP builds both from two halves.
inline double power(double size) { return 60 + 1.5 * multiply(size / 2, size / 2); }
inline double binomial(double factors, double size) {
  return 60 + factors * (5 + size / 2) + 4 * multiply(size / 2, size / 2);
}

inline double gcd(double a, double b) {
  double const shorter = std::min(a, b);
  return 2 * multiply(a, b) + 250 * shorter + std::log2(shorter + 1) * multiply(shorter, shorter);
}

/// After the first two weights of a list, their common factor mostly divides the next one, and GMP stops early.
inline double further_gcd(double a, double b) { return gcd(a, b) / 6; }
inline double lowest_terms(double a, double b) { return 100 + gcd(a, b); }
inline double division(double a, double b) { return 100 + 3 * multiply(a, b); }

/// Multiplying and adding modulo a prime of one word, with its share of the cache misses of a large system.
inline constexpr double residue = 6;

inline double decimal_digits(double size) { return 50 + 40 * size + 2 * multiply(size, size); }
/// With the search for its place among the outcomes.
constexpr double random_number(double size) { return 150 + 10 * size; }

// Containers.

/// A search of an ordered map, which misses the cache more as the map grows.
constexpr double lookup(std::size_t entries) {
  if (entries < 16384) return entries < 1024 ? 50 : 130;
  return entries < 262144 ? 400 : 1300;
}

/// A look at the entry after the last one that was found.
constexpr double neighbour(std::size_t entries) { return lookup(entries) / 8; }

/// A search for an outcome that holds so many bytes, which are compared several times and perhaps copied.
/// Among many outcomes, fetching those bytes misses the cache as well.
constexpr double find_outcome(std::size_t entries, double bytes) {
  return lookup(entries) * (bytes > 0 && entries >= 16384 ? 4 : 1) + 3 * bytes;
}

/// Making the next state of a walk, and finding its place among the others. Their rows crowd them out of the cache.
constexpr double next_state(std::size_t states, double bytes) {
  return 2 * lookup(states < 16384 ? states : 8 * states) + 1.5 * bytes;
}
constexpr double new_dist(double bytes) { return 100 + bytes / 4; }

/// Making a state of a chain and finding its component, without the arithmetic.
inline constexpr double chain_state = 500;
/// Storing a step between two states.
inline constexpr double chain_step = 150;

/// Searching a game and summing it in floating point, apart from what the game takes to list the edges.
inline constexpr double explored_state = 60;
inline constexpr double explored_edge = 10;
/// Throwing and catching, a few calls apart.
inline constexpr double exception = 1500;

// The kinds of work that cost.hpp names and describes.

inline constexpr double scan = 2;
inline constexpr double visit = 30;
inline constexpr double allocate = 100;
inline constexpr double answer = 3000;
constexpr double call(double arguments) { return 100 + 60 * arguments; }
constexpr double recall(std::size_t entries) { return 100 + 2 * lookup(entries); }
constexpr double print(double bytes) { return 150 + 3 * bytes; }
constexpr double row(double size) { return 400 + 2 * size; }

}  // namespace price

/// The bytes of a weight of so many words, with its place in a vector.
constexpr double bytes_of_weight(double size) { return 56 + 8 * size; }

}  // namespace tabletop::detail
