#include "interval.hpp"

namespace cards {

using namespace tabletop;

namespace {

Int end_of_range(bool is_negative) { return is_negative ? Interval{}.low : Interval{}.high; }

/// `a op b` for arithmetic, or the end of Int that it would pass.
Int saturated(Int a, Op op, Int b) {
  Int result = 0;
  if (op == Op::Add) return __builtin_add_overflow(a, b, &result) ? end_of_range(a < 0) : result;
  if (op == Op::Subtract) return __builtin_sub_overflow(a, b, &result) ? end_of_range(a < 0) : result;
  if (op == Op::Multiply) return __builtin_mul_overflow(a, b, &result) ? end_of_range((a < 0) != (b < 0)) : result;
  return apply(a, op, b);
}

/// For an operator that only rises, or only falls, with each operand while the other stays.
Interval at_corners(Interval a, Op op, Interval b) {
  auto const [low, high] = std::minmax({saturated(a.low, op, b.low), saturated(a.low, op, b.high),
                                        saturated(a.high, op, b.low), saturated(a.high, op, b.high)});
  return {low, high};
}

}  // namespace

Interval applied(Interval a, Op op, Interval b) {
  if (op == Op::Equal || op == Op::Unequal) {
    bool const are_apart = a.high < b.low || b.high < a.low;
    if (!are_apart && (!a.is_point() || !b.is_point())) return {0, 1};
    Int const truth = Int{are_apart == (op == Op::Unequal)};
    return {truth, truth};
  }
  if (op == Op::Remainder) return hull(b, {0, 0});
  if (has_divisor(op) && b.low < 1) return at_corners(a, Op::Multiply, {-1, 1});
  return at_corners(a, op, b);
}

}  // namespace cards
