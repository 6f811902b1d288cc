// How much memory a value holds, so that outcomes of any type count against the memory limit.
#pragma once

#include <ranges>
#include <tabletop/detail/members.hpp>
#include <tabletop/detail/prices.hpp>
#include <tuple>
#include <variant>

namespace tabletop::detail {

template <class T>
inline constexpr bool is_tuple = false;
template <class... Part>
inline constexpr bool is_tuple<std::tuple<Part...>> = true;

/// Roughly the bytes that a value holds on the heap. A type that the cases below do not fit can say so itself.
template <class T>
double heap_bytes(T const& value) {
  [[maybe_unused]] auto const all_of = [](auto const&... parts) { return (0.0 + ... + detail::heap_bytes(parts)); };
  if constexpr (requires { value.heap_bytes(); }) {
    return static_cast<double>(value.heap_bytes());
  } else if constexpr (std::same_as<T, BigInt>) {
    return space::allocation + 8 * words(value);
  } else if constexpr (std::ranges::sized_range<T const>) {
    using Element = std::ranges::range_value_t<T>;
    constexpr double each = sizeof(Element) + (std::ranges::random_access_range<T> ? 0 : space::map_node);
    double bytes = space::allocation + real(std::ranges::size(value)) * each;
    if constexpr (!std::is_trivially_copyable_v<Element>) {
      for (auto const& element : value) bytes += all_of(element);
    }
    return bytes;
  } else if constexpr (requires { value.numerator(), value.denominator(); }) {
    return all_of(value.numerator(), value.denominator());
  } else if constexpr (requires { value.has_value(), *value; }) {
    return value.has_value() ? all_of(*value) : 0;
  } else if constexpr (requires { std::variant_size<T>::value; }) {
    return std::visit(all_of, value);
  } else if constexpr (is_tuple<T>) {
    return std::apply(all_of, value);
  } else if constexpr (PlainStruct<T>) {
    return with_members(value, all_of);
  } else if constexpr (requires { value.first, value.second; }) {
    return all_of(value.first, value.second);
  } else {
    return 0;
  }
}

}  // namespace tabletop::detail
