// How large an outcome is, since comparing and copying a large one is more work.
#pragma once

#include <ranges>
#include <tabletop/budget/prices.hpp>
#include <tuple>

namespace tabletop::detail {

/// Roughly the bytes that a container or a tuple of them holds. Any other type can say so itself, or give its `key`.
template <class T>
double heap_bytes(T const& value) {
  if constexpr (requires { value.heap_bytes(); }) {
    return static_cast<double>(value.heap_bytes());
  } else if constexpr (requires { std::tuple_size<decltype(value.key())>::value; }) {
    return detail::heap_bytes(value.key());
  } else if constexpr (std::ranges::sized_range<T const> && !requires { typename T::Outcome; }) {
    using Element = std::ranges::range_value_t<T>;
    constexpr double links = std::ranges::random_access_range<T> ? 0 : 48;
    double bytes = 16 + real(std::ranges::size(value)) * (sizeof(Element) + links);
    if constexpr (!std::is_trivially_copyable_v<Element>) {
      for (auto const& element : value) bytes += detail::heap_bytes(element);
    }
    return bytes;
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return std::apply([](auto const&... parts) { return (0.0 + ... + detail::heap_bytes(parts)); }, value);
  } else {
    return 0;  // also for a Dist, whose copies share their data
  }
}

}  // namespace tabletop::detail
