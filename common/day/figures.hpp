// Arithmetic on figures such as means and chances, which both languages do exactly.
#pragma once

#include <tabletop/numbers/rational.hpp>
#include <tabletop/precedence.hpp>

namespace tabletop {

/// The operator is one of `+ - * /`.
inline Rational applied(Rational const& a, Operator const& op, Rational const& b) {
  if (op.symbol == "+" || op.symbol == "-") return op.symbol == "+" ? a + b : a - b;
  if (op.symbol == "/" && b == 0) op.place.fail("the divisor is zero");
  return op.symbol == "*" ? a * b : a / b;
}

}  // namespace tabletop
