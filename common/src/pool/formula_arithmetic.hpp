// What each operator of a formula gives: for numbers, and for intervals of them.
#pragma once

#include <tabletop/numbers/integer.hpp>

#include <algorithm>

namespace tabletop::detail {

/// What arithmetic gives where it fails. It spreads to whatever rests on it.
inline constexpr Int failed = std::numeric_limits<Int>::min();

/// The least and the greatest that a number can be. One that may have failed can be anything.
struct Interval {
  Int low = failed, high = std::numeric_limits<Int>::max();
  [[nodiscard]] bool is_point() const { return low == high; }
};

enum class Operator : std::uint8_t {
  Constant,
  Input,  // how many dice of a pool show a face, or a number that is known from the start
  Add,    // the first operand, plus the factor times the second
  Multiply,
  Divide,
  Remainder,
  Min,
  Max,
  And,
  Or,
  IsNegative,
  IsZero,
  Select,  // a condition, and its two branches
  Call,
};

inline Int sum_or_failed(Int a, Int b) {
  return a == failed || b == failed || __builtin_add_overflow(a, b, &a) ? failed : a;
}
inline Int product_or_failed(Int a, Int b) {
  return a == failed || b == failed || __builtin_mul_overflow(a, b, &a) ? failed : a;
}

/// From the lower of these to the higher.
[[gnu::always_inline]] inline Interval hull_of(Int a, Int b) {
  return a == failed || b == failed ? Interval{} : Interval{std::min(a, b), std::max(a, b)};
}
inline Interval hull_of(Interval a, Interval b) {
  return a.low == failed || b.low == failed ? Interval{} : Interval{std::min(a.low, b.low), std::max(a.high, b.high)};
}

inline Interval remainders_of(Interval a, Interval b) {
  if (a.low == failed || b.low <= 0) return {};
  if (!a.is_point() || !b.is_point()) return {0, b.high - 1};
  return {floor_modulo(a.low, b.low), floor_modulo(a.low, b.low)};
}

// For all operators but Constant, Input and Call. Any operands that one lacks are ignored.

[[gnu::always_inline]] inline Int value_of(Operator op, Int factor, Int a, Int b, Int c) {
  switch (op) {
    case Operator::Add: return sum_or_failed(a, product_or_failed(b, factor));
    case Operator::Multiply: return product_or_failed(a, b);
    case Operator::Divide: return a == failed || b == failed || b == 0 ? failed : floor_divide(a, b);
    case Operator::Remainder: return a == failed || b == failed || b == 0 ? failed : floor_modulo(a, b);
    case Operator::Min: return std::min(a, b);
    case Operator::Max: return a == failed || b == failed ? failed : std::max(a, b);
    case Operator::And: return a == 0 || b == 0 ? 0 : std::min(a, b);
    case Operator::Or: return a == 1 || b == 1 ? 1 : std::min(a, b);
    case Operator::IsNegative: return a == failed ? failed : Int{a < 0};
    case Operator::IsZero: return a == failed ? failed : Int{a == 0};
    case Operator::Select:
      if (a == failed) return failed;
      return a != 0 ? b : c;
    default: return failed;
  }
}

[[gnu::always_inline]] inline Interval interval_of(Operator op, Int factor, Interval a, Interval b, Interval c) {
  switch (op) {
    case Operator::Add: {
      Interval const term = hull_of(product_or_failed(b.low, factor), product_or_failed(b.high, factor));
      return hull_of(sum_or_failed(a.low, term.low), sum_or_failed(a.high, term.high));
    }
    case Operator::Divide:
      if (b.low <= 0 && b.high >= 0) return {};
      [[fallthrough]];
    case Operator::Multiply:
      return hull_of(hull_of(value_of(op, 0, a.low, b.low, 0), value_of(op, 0, a.low, b.high, 0)),
                     hull_of(value_of(op, 0, a.high, b.low, 0), value_of(op, 0, a.high, b.high, 0)));
    case Operator::Remainder: return remainders_of(a, b);
    case Operator::And:
      if (a.high == 0 || b.high == 0) return {0, 0};
      [[fallthrough]];
    case Operator::Min: return hull_of(std::min(a.low, b.low), std::min(a.high, b.high));
    case Operator::Or:
      if (a.low == 1 || b.low == 1) return {1, 1};
      [[fallthrough]];
    case Operator::Max:
      return a.low == failed || b.low == failed ? Interval{}
                                                : Interval{std::max(a.low, b.low), std::max(a.high, b.high)};
    case Operator::IsNegative: return a.low == failed ? Interval{} : Interval{Int{a.high < 0}, Int{a.low < 0}};
    case Operator::IsZero:
      if (a.low == failed) return {};
      return {Int{a.low == 0 && a.high == 0}, Int{a.low <= 0 && a.high >= 0}};
    case Operator::Select:
      if (a.is_point()) return a.low != 0 ? b : c;
      return a.low == failed ? Interval{} : hull_of(b, c);
    default: return {};
  }
}

}  // namespace tabletop::detail
