// 64-bit outcomes: arithmetic that never wraps, and tests on them.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>
#include <stdexcept>

namespace tabletop {

using Int = std::int64_t;

namespace detail {

[[noreturn]] inline void overflow() {
  throw std::overflow_error{"overflow: a number here is past the 64-bit limit; use smaller numbers"};
}

}  // namespace detail

/// Any whole number as an Int.
template <std::integral I>
constexpr Int checked_int(I value) {
  if constexpr (std::numeric_limits<I>::digits > std::numeric_limits<Int>::digits) {
    if (value > static_cast<I>(std::numeric_limits<Int>::max())) detail::overflow();
  }
  return static_cast<Int>(value);
}

constexpr Int checked_add(Int a, Int b) {
  if (__builtin_add_overflow(a, b, &a)) detail::overflow();
  return a;
}

constexpr Int checked_subtract(Int a, Int b) {
  if (__builtin_sub_overflow(a, b, &a)) detail::overflow();
  return a;
}

constexpr Int checked_multiply(Int a, Int b) {
  if (__builtin_mul_overflow(a, b, &a)) detail::overflow();
  return a;
}

/// What is left by `floor_divide`: it has the divisor's sign.
constexpr Int floor_modulo(Int a, Int b) {
  if (b == 0) throw std::domain_error{"the divisor can be zero"};
  Int const rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

constexpr Int floor_divide(Int a, Int b) {
  if (b == -1) return checked_subtract(0, a);
  bool const inexact = floor_modulo(a, b) != 0;
  return a / b - (inexact && (a < 0) != (b < 0) ? 1 : 0);
}

constexpr Int ceil_divide(Int a, Int b) { return floor_divide(a, b) + (floor_modulo(a, b) != 0 ? 1 : 0); }

static_assert(floor_divide(-3, 2) == -2 && floor_modulo(-3, 2) == 1 && ceil_divide(-3, 2) == -1);

enum class Relation : std::uint8_t { Less, AtMost, Equal, Unequal, AtLeast, Greater };

/// A set of whole numbers: a range, or all outside it. Being data and not a function, it can be compared and reused.
struct Condition {
  Int low = std::numeric_limits<Int>::min();
  Int high = std::numeric_limits<Int>::max();
  bool outside = false;

  constexpr bool operator()(Int value) const { return (low <= value && value <= high) != outside; }
  constexpr Condition operator!() const { return {low, high, !outside}; }
  auto operator<=>(Condition const&) const = default;
};

constexpr Condition between(Int low, Int high) { return {low, high}; }
constexpr Condition exactly(Int value) { return {value, value}; }
constexpr Condition at_least(Int value) { return {.low = value}; }
constexpr Condition at_most(Int value) { return {.high = value}; }

/// The numbers `x` for which `x relation target` holds.
constexpr Condition where(Relation relation, Int target) {
  switch (relation) {
    case Relation::Less: return !at_least(target);
    case Relation::AtMost: return at_most(target);
    case Relation::Equal: return exactly(target);
    case Relation::Unequal: return !exactly(target);
    case Relation::AtLeast: return at_least(target);
    case Relation::Greater: break;
  }
  return !at_most(target);
}

}  // namespace tabletop
