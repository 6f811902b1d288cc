// A distribution as a bar chart, which is how fmt prints one. dist.hpp includes this.
#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <string>
#include <tabletop/dist/weighted.hpp>
#include <tuple>
#include <vector>

namespace tabletop {

/// How many marks a weight gets in a chart: as many as it is, unless the greatest weight is more than the width.
std::size_t bar_length(BigInt const& weight, BigInt const& greatest, std::size_t width);

namespace detail {

std::string bare_chart(std::vector<Weighted<std::string>> const& rows);
std::string list_of_chances(std::vector<Weighted<std::string>> const& rows, BigInt const& total);

/// What `{}` makes of an outcome. fmt 9 ignores a `format_as` that gives a string, so that is called from here.
template <class T>
std::string shown(T const& outcome) {
  if constexpr (!std::is_default_constructible_v<fmt::formatter<T>> && requires { format_as(outcome); }) {
    return fmt::format("{}", format_as(outcome));
  } else if constexpr (!fmt::is_formattable<T const&>::value && std::ranges::range<T>) {
    std::vector<std::string> parts(static_cast<std::size_t>(std::ranges::distance(outcome)));
    std::ranges::transform(outcome, parts.begin(), shown<std::ranges::range_value_t<T>>);
    return fmt::format("[{}]", fmt::join(parts, ", "));
  } else if constexpr (!fmt::is_formattable<T const&>::value && requires { std::tuple_size<T>::value; }) {
    auto const parts = std::apply([](auto const&... part) { return std::vector{detail::shown(part)...}; }, outcome);
    return fmt::format("({})", fmt::join(parts, ", "));
  } else {
    return fmt::format("{}", outcome);
  }
}

}  // namespace detail
}  // namespace tabletop

template <class T, class Char>
struct fmt::is_range<tabletop::Dist<T>, Char> : std::false_type {};

/// One line for each outcome, with a bar of `#` as long as its weight or, under `{:p}`, with its probability.
template <class T>
struct fmt::formatter<tabletop::Dist<T>> {
  constexpr auto parse(format_parse_context& context) {
    as_fractions_ = context.begin() != context.end() && *context.begin() == 'p';
    return context.begin() + (as_fractions_ ? 1 : 0);
  }

  auto format(tabletop::Dist<T> const& dist, format_context& context) const {
    std::vector<tabletop::Weighted<std::string>> rows;
    rows.reserve(dist.size());
    for (auto const& [outcome, weight] : dist) rows.push_back({tabletop::detail::shown(outcome), weight});
    std::string const chart =
        as_fractions_ ? tabletop::detail::list_of_chances(rows, dist.total()) : tabletop::detail::bare_chart(rows);
    return std::copy(chart.begin(), chart.end(), context.out());
  }

 private:
  bool as_fractions_ = false;
};
