#include "operators.hpp"

#include <array>

namespace tabletop {
namespace {

/// In the order of Op.
constexpr auto op_symbols = std::to_array<std::string_view>({"+", "-", "*", "/", "%", "<", "<=", "==", "!=", ">=", ">",
                                                             "and", "or", "not", "++", "min", "max", "floor", "ceil"});
static_assert(op_symbols.size() == static_cast<std::size_t>(Op::Ceil) + 1);

}  // namespace

std::string_view symbol_of(Op op) { return op_symbols.at(static_cast<std::size_t>(op)); }

Op op_of(std::string_view symbol) {
  return static_cast<Op>(std::ranges::find(op_symbols, symbol) - op_symbols.begin());
}

Approximation apply(Approximation const& a, OpToken op, Approximation const& b) {
  if (op == Op::Add) return a + b;
  if (op == Op::Subtract) return a - b;
  if (op == Op::Multiply) return a * b;
  if (sure_sign(b) == 0) op.place.fail("the divisor is zero");
  return a / b;
}

}  // namespace tabletop
