// How large an outcome is, since comparing and copying a large one is more work.
#pragma once

#include <ranges>
#include <tabletop/detail/prices.hpp>

namespace tabletop::detail {

/// Roughly the bytes that a container or a pair of them holds. Any other type can say so itself.
template <class T>
double heap_bytes(T const& value) {
  if constexpr (requires { value.heap_bytes(); }) {
    return static_cast<double>(value.heap_bytes());
  } else if constexpr (std::ranges::sized_range<T const>) {
    using Element = std::ranges::range_value_t<T>;
    constexpr double links = std::ranges::random_access_range<T> ? 0 : 48;
    double bytes = 16 + real(std::ranges::size(value)) * (sizeof(Element) + links);
    if constexpr (!std::is_trivially_copyable_v<Element>) {
      for (auto const& element : value) bytes += detail::heap_bytes(element);
    }
    return bytes;
  } else if constexpr (requires { value.first, value.second; }) {
    return detail::heap_bytes(value.first) + detail::heap_bytes(value.second);
  } else {
    return 0;
  }
}

}  // namespace tabletop::detail
