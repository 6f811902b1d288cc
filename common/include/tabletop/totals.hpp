// Sums and products of whole numbers. Unlike `std::accumulate` from a plain 0, they neither narrow to `int` nor wrap.
//
//   sum(std::vector{1, 2, 3})     6
//   product(points, &Point::x)    a second argument gives the number for each item
#pragma once

#include <functional>
#include <ranges>
#include <tabletop/numbers/integer.hpp>

namespace tabletop {

namespace detail {

/// The items of a `vector<bool>` are proxies, and not yet bools.
template <class Range, class Item>
constexpr decltype(auto) item_of(Item& item) {
  if constexpr (std::same_as<std::ranges::range_value_t<Range>, bool>) {
    return static_cast<bool>(item);
  } else {
    return item;
  }
}

}  // namespace detail

/// Throws `std::overflow_error` past 64 bits.
template <std::ranges::range Range, class Projection = std::identity>
constexpr Int sum(Range&& items, Projection number_of = {}) {
  Int total = 0;
  for (auto&& item : items) {
    total = checked_add(total, checked_int(std::invoke(number_of, detail::item_of<Range>(item))));
  }
  return total;
}

template <std::ranges::range Range, class Projection = std::identity>
constexpr Int product(Range&& items, Projection number_of = {}) {
  Int total = 1;
  for (auto&& item : items) {
    total = checked_multiply(total, checked_int(std::invoke(number_of, detail::item_of<Range>(item))));
  }
  return total;
}

}  // namespace tabletop
