// Comparing outcomes. Every comparison goes through here, so that a type with no order gives one error, and not one
// for each line of the standard library that needs it.
#pragma once

#include <string_view>

namespace tabletop::detail {

template <class T>
struct Order {
  static constexpr bool is_ordered = requires(T const& a) { a < a; };
  static_assert(is_ordered,
                "outcomes and states must be ordered, so that equal ones can be merged; "
                "give your struct T the member: auto operator<=>(T const&) const = default;");

  constexpr bool operator()([[maybe_unused]] T const& a, [[maybe_unused]] T const& b) const {
    if constexpr (is_ordered) {
      return a < b;
    } else {
      return false;
    }
  }
};

/// Two equal texts in quotes may lie at different addresses.
template <>
struct Order<char const*> {
  static constexpr bool is_ordered = true;

  constexpr bool operator()(std::string_view a, std::string_view b) const { return a < b; }
};

template <class T>
constexpr bool before(T const& a, T const& b) {
  return Order<T>{}(a, b);
}

}  // namespace tabletop::detail
