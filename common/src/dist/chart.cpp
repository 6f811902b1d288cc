#include <cmath>
#include <tabletop/dist/chart.hpp>
#include <tabletop/numbers/rational.hpp>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

template <class Show>
std::string lined_up(std::vector<Weighted<std::string>> const& rows, Show show) {
  std::size_t name_width = 0;
  for (auto const& row : rows) name_width = std::max(name_width, display_width(row.outcome));
  std::string lines;
  for (auto const& [name, weight] : rows) {
    lines += fmt::format("{}{}: {}\n", name, std::string(name_width - display_width(name), ' '), show(weight));
  }
  return lines;
}

}  // namespace

std::size_t bar_length(BigInt const& weight, BigInt const& greatest, std::size_t width) {
  if (greatest <= big(width)) return weight.get_ui();
  return static_cast<std::size_t>(std::lround(approximate_ratio(weight, greatest) * static_cast<double>(width)));
}

std::string detail::bare_chart(std::vector<Weighted<std::string>> const& rows) {
  constexpr std::size_t bar_width = 72;
  BigInt greatest;
  for (auto const& row : rows) greatest = std::max(greatest, row.weight);
  return lined_up(rows,
                  [&](BigInt const& weight) { return std::string(bar_length(weight, greatest, bar_width), '#'); });
}

std::string detail::list_of_chances(std::vector<Weighted<std::string>> const& rows, BigInt const& total) {
  return lined_up(rows, [&](BigInt const& weight) { return Rational{weight, total}.to_string(); });
}

}  // namespace tabletop
