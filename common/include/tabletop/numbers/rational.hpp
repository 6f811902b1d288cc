// Exact fractions of any size.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <concepts>
#include <optional>
#include <string>
#include <tabletop/numbers/big_int.hpp>
#include <tabletop/numbers/integer.hpp>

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
  template <class N, class D>
    requires detail::AnyFloating<N, D>
  Rational(N, D) = delete;

  [[nodiscard]] BigInt const& numerator() const { return value_.get_num(); }
  [[nodiscard]] BigInt const& denominator() const { return value_.get_den(); }

  /// For display only.
  [[nodiscard]] double to_double() const;

  /// `5/108`, or `7` when whole.
  [[nodiscard]] std::string to_string() const;

  /// With so many places, rounded exactly. A half goes away from zero.
  [[nodiscard]] std::string to_decimal(int places) const;

  friend Rational operator+(Rational const& a, Rational const& b);
  friend Rational operator-(Rational const& a, Rational const& b);
  friend Rational operator*(Rational const& a, Rational const& b);
  friend Rational operator/(Rational const& a, Rational const& b);
  friend Rational operator-(Rational const& a) { return Rational{} - a; }
  Rational& operator+=(Rational const& other) { return *this = *this + other; }
  Rational& operator-=(Rational const& other) { return *this = *this - other; }
  Rational& operator*=(Rational const& other) { return *this = *this * other; }
  Rational& operator/=(Rational const& other) { return *this = *this / other; }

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

/// `{}` is the fraction and `{:.4f}` is four decimal places. Both take a fill, an alignment and a width.
template <>
struct fmt::formatter<tabletop::Rational> : formatter<std::string_view> {
  constexpr auto parse(format_parse_context& context) {
    std::string_view const rest{context.begin(), context.end()};
    std::string_view const format = rest.substr(0, rest.find('}'));
    if (!format.ends_with('f')) return tabletop::detail::parse_text_spec(*this, context);
    decimals_ = tabletop::detail::DecimalFormat{format};
    return context.begin() + format.size();
  }

  auto format(tabletop::Rational const& value, format_context& context) const {
    if (!decimals_) return formatter<std::string_view>::format(value.to_string(), context);
    bool const aligned = tabletop::detail::alignment_size(decimals_->layout) > 0;
    std::string const layout = fmt::format("{{:{}{}}}", aligned ? "" : ">", decimals_->layout);
    // `format_to` would compile the whole of fmt again in each file that prints a fraction.
    std::string const text = fmt::format(fmt::runtime(layout), value.to_decimal(decimals_->places));
    return std::copy(text.begin(), text.end(), context.out());
  }

 private:
  std::optional<tabletop::detail::DecimalFormat> decimals_;
};
