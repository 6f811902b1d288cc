// The rows of `table(...)`, of which only one may hold any value.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace tabletop {

/// Some values that a row holds, with both ends.
template <class Key>
struct RowSpan {
  Key low, high;
  std::size_t row;
};

/// Sorts the spans, and gives the first two of different rows that share a value. The later one starts at such a value.
/// If there are none, a value's row is that of the last span that starts at or below it, provided that it reaches so
/// far.
template <class Key>
std::optional<std::pair<RowSpan<Key>, RowSpan<Key>>> sort_and_find_overlap(std::vector<RowSpan<Key>>& spans) {
  std::erase_if(spans, [](RowSpan<Key> const& span) { return span.low > span.high; });
  std::ranges::stable_sort(spans, {}, &RowSpan<Key>::low);
  for (std::size_t i = 1; i < spans.size(); ++i) {
    RowSpan<Key> const& before = spans[i - 1];
    if (spans[i].low > before.high) continue;
    if (spans[i].row != before.row) return std::pair{before, spans[i]};
    spans[i].high = std::max(spans[i].high, before.high);
  }
  return std::nullopt;
}

}  // namespace tabletop
