// Decimals and percentages, which are exact fractions.
#pragma once

#include <optional>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/scanner.hpp>

namespace tabletop {

struct Decimal {
  Int numerator, denominator;
  bool is_percentage;
};

/// Reads `0.65`, `90%` or `0.6%`. A whole number is left alone, and so is one before a remainder, as in `10%3`.
std::optional<Decimal> accept_decimal(Scanner& scanner);

}  // namespace tabletop
