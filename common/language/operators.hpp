// The operators of both languages, and the one place that says what each does to two numbers.
#pragma once

#include <fmt/format.h>

#include <tabletop/numbers/approximation.hpp>
#include <tabletop/passage.hpp>

namespace tabletop {

enum class Op : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,  // which rounds down
  Remainder,
  Less,
  AtMost,
  Equal,
  Unequal,
  AtLeast,
  Greater,
  And,
  Or,
  Not,
  Join,  // of pools
  // These are written as functions.
  Min,
  Max,
  Floor,  // a division that says how it rounds
  Ceil,
};

/// An operator where it was written.
struct OpToken {
  Op kind;
  Place place;

  bool operator==(Op other) const { return kind == other; }
};

std::string_view symbol_of(Op op);

/// The symbol must be that of an operator.
Op op_of(std::string_view symbol);

constexpr bool is_comparison(Op op) { return Op::Less <= op && op <= Op::Greater; }
constexpr bool is_less(Op op) { return op == Op::Less || op == Op::AtMost; }
constexpr bool is_greater(Op op) { return op == Op::Greater || op == Op::AtLeast; }
constexpr bool is_logic(Op op) { return op == Op::And || op == Op::Or || op == Op::Not; }
constexpr bool has_divisor(Op op) {
  return op == Op::Divide || op == Op::Remainder || op == Op::Floor || op == Op::Ceil;
}

/// Whether fractions have it too, with nothing rounded: one of `+ - * /`.
constexpr bool works_on_fractions(Op op) { return op <= Op::Divide; }

/// Of a comparison.
constexpr Relation relation_of(Op op) {
  return static_cast<Relation>(static_cast<int>(op) - static_cast<int>(Op::Less));
}
static_assert(relation_of(Op::Less) == Relation::Less && relation_of(Op::Greater) == Relation::Greater);

/// The comparison that says the same with its sides swapped: `>=` for `<=`.
constexpr Op mirrored(Op op) {
  if (is_less(op)) return op == Op::Less ? Op::Greater : Op::AtLeast;
  if (is_greater(op)) return op == Op::Greater ? Op::Less : Op::AtMost;
  return op;
}

/// `a op b`, where true is 1. Overflow throws `std::overflow_error`, and a zero divisor `std::domain_error`.
[[gnu::always_inline]] constexpr Int apply(Int a, Op op, Int b) {
  switch (op) {
    case Op::Add: return checked_add(a, b);
    case Op::Subtract: return checked_subtract(a, b);
    case Op::Multiply: return checked_multiply(a, b);
    case Op::Divide:
    case Op::Floor: return floor_divide(a, b);
    case Op::Ceil: return ceil_divide(a, b);
    case Op::Remainder: return floor_modulo(a, b);
    case Op::Less: return Int{a < b};
    case Op::AtMost: return Int{a <= b};
    case Op::Equal: return Int{a == b};
    case Op::Unequal: return Int{a != b};
    case Op::AtLeast: return Int{a >= b};
    case Op::Greater: return Int{a > b};
    case Op::And: return Int{a != 0 && b != 0};
    case Op::Or: return Int{a != 0 || b != 0};
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Not:
    case Op::Join: break;
  }
  throw std::logic_error{"this operator does not take two numbers"};
}

/// Arithmetic on figures such as means and chances. The operator must work on fractions.
Approximation apply(Approximation const& a, OpToken op, Approximation const& b);

}  // namespace tabletop

template <>
struct fmt::formatter<tabletop::Op> : formatter<std::string_view> {
  auto format(tabletop::Op op, format_context& context) const {
    return formatter<std::string_view>::format(symbol_of(op), context);
  }
};
