// Whole numbers of any size.
#pragma once

#include <fmt/format.h>
#include <gmpxx.h>

#include <concepts>
#include <tabletop/numbers/format_spec.hpp>
#include <type_traits>

namespace tabletop {

using BigInt = mpz_class;

/// GMP has no constructor from `long long`, which is what Int is on some systems.
template <std::integral I>
BigInt big(I value) {
  static_assert(sizeof(long) >= sizeof(I), "tabletop needs a system with a 64-bit long");
  return BigInt{static_cast<std::conditional_t<std::is_signed_v<I>, long, unsigned long>>(value)};
}

namespace detail {

/// GMP takes a `double` for a BigInt and drops its fraction. Overloads with this constraint are deleted to stop that.
template <class... N>
concept AnyFloating = (std::floating_point<N> || ...);

}  // namespace detail
}  // namespace tabletop

/// BigInt, and GMP's unevaluated `a * b`. It takes a fill, an alignment and a width.
template <class Expression>
struct fmt::formatter<__gmp_expr<mpz_t, Expression>> : formatter<std::string_view> {
  constexpr auto parse(format_parse_context& context) { return tabletop::detail::parse_text_spec(*this, context); }

  auto format(tabletop::BigInt const& value, format_context& context) const {
    return formatter<std::string_view>::format(value.get_str(), context);
  }
};
