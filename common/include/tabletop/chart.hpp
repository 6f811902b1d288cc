// A distribution as a bar chart, which is how fmt prints one. dist.hpp includes this.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <tabletop/weighted.hpp>
#include <vector>

namespace tabletop {

/// How many marks a weight gets in a chart: as many as it is, unless the greatest weight is more than the width.
std::size_t bar_length(BigInt const& weight, BigInt const& greatest, std::size_t width);

namespace detail {

std::string bare_chart(std::vector<Weighted<std::string>> const& rows);

}  // namespace detail
}  // namespace tabletop

template <class T, class Char>
struct fmt::is_range<tabletop::Dist<T>, Char> : std::false_type {};

/// One line for each outcome, with a bar of `#` as long as its weight.
template <class T>
struct fmt::formatter<tabletop::Dist<T>> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }

  auto format(tabletop::Dist<T> const& dist, format_context& context) const {
    std::vector<tabletop::Weighted<std::string>> rows;
    rows.reserve(dist.size());
    for (auto const& [outcome, weight] : dist) rows.push_back({fmt::format("{}", outcome), weight});
    std::string const chart = tabletop::detail::bare_chart(rows);
    return std::copy(chart.begin(), chart.end(), context.out());
  }
};
