// Exact fractions of any size.
#pragma once

#include <fmt/format.h>

#include <compare>
#include <concepts>
#include <string>
#include <tabletop/big_int.hpp>
#include <tabletop/integer.hpp>

namespace tabletop {

/// A fraction, always in lowest terms. A zero denominator throws `std::domain_error`.
class Rational {
 public:
  Rational() = default;
  template <std::integral I>
  Rational(I whole) : value_{big(whole)} {}
  template <std::integral I, std::integral J>
  Rational(I numerator, J denominator) : Rational{big(numerator), big(denominator)} {}
  Rational(BigInt const& numerator, BigInt const& denominator);

  [[nodiscard]] BigInt const& numerator() const { return value_.get_num(); }
  [[nodiscard]] BigInt const& denominator() const { return value_.get_den(); }

  /// For display only.
  [[nodiscard]] double to_double() const;

  /// `5/108`, or `7` when whole.
  [[nodiscard]] std::string to_string() const;

  friend Rational operator+(Rational const& a, Rational const& b);
  friend Rational operator-(Rational const& a, Rational const& b);
  friend Rational operator*(Rational const& a, Rational const& b);
  friend Rational operator/(Rational const& a, Rational const& b);
  friend Rational operator-(Rational const& a) { return Rational{} - a; }
  friend bool operator==(Rational const& a, Rational const& b) { return a.value_ == b.value_; }
  friend std::strong_ordering operator<=>(Rational const& a, Rational const& b) {
    return cmp(a.value_, b.value_) <=> 0;
  }

 private:
  mpq_class value_;
};

/// `a / b` for display, without the cost of lowest terms, and right however large both are.
double approximate_ratio(BigInt const& a, BigInt const& b);

}  // namespace tabletop

template <>
struct fmt::formatter<tabletop::Rational> : formatter<std::string_view> {
  auto format(tabletop::Rational const& value, format_context& context) const {
    return formatter<std::string_view>::format(value.to_string(), context);
  }
};
