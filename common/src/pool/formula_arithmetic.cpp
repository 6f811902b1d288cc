// What each operator of a formula gives: for numbers, and for intervals of them.
#include "formula.hpp"

namespace tabletop::detail {

namespace {

Int sum_or_failed(Int a, Int b) { return a == failed || b == failed || __builtin_add_overflow(a, b, &a) ? failed : a; }
Int product_or_failed(Int a, Int b) { return a == failed || b == failed || __builtin_mul_overflow(a, b, &a) ? failed : a; }

/// From the least of these to the greatest.
Interval hull_of(std::initializer_list<Int> ends) {
  auto const [low, high] = std::minmax(ends);
  return low == failed ? Interval{} : Interval{low, high};
}

}  // namespace

Int value_of(Operator op, Int factor, Int a, Int b, Int c) {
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

Interval interval_of(Operator op, Int factor, Interval a, Interval b, Interval c) {
  auto const at = [&](Int x, Int y) { return value_of(op, factor, x, y, 0); };
  bool const may_fail = a.low == failed || b.low == failed;
  switch (op) {
    case Operator::Divide:
      if (b.low <= 0 && b.high >= 0) return {};
      [[fallthrough]];
    case Operator::Add:
    case Operator::Multiply: return hull_of({at(a.low, b.low), at(a.low, b.high), at(a.high, b.low), at(a.high, b.high)});
    case Operator::Remainder:
      if (may_fail || b.low <= 0) return {};
      return a.is_point() && b.is_point() ? hull_of({at(a.low, b.low)}) : Interval{0, b.high - 1};
    case Operator::Min:
    case Operator::Max:
    case Operator::And:
    case Operator::Or:
      if (op == Operator::And && (a.high == 0 || b.high == 0)) return {0, 0};
      if (op == Operator::Or && (a.low == 1 || b.low == 1)) return {1, 1};
      return may_fail ? Interval{} : hull_of({at(a.low, b.low), at(a.high, b.high)});
    case Operator::IsNegative: return hull_of({at(a.low, 0), at(a.high, 0)});
    case Operator::IsZero:
      if (a.low == failed) return {};
      return {Int{a.low == 0 && a.high == 0}, Int{a.low <= 0 && a.high >= 0}};
    case Operator::Select:
      if (a.is_point() && a.low != failed) return a.low != 0 ? b : c;
      return a.low == failed ? Interval{} : hull_of({b.low, b.high, c.low, c.high});
    default: return {};
  }
}

}  // namespace tabletop::detail
