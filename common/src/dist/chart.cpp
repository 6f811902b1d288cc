#include <cmath>
#include <tabletop/chart.hpp>
#include <tabletop/rational.hpp>
#include <tabletop/text.hpp>

namespace tabletop {

std::size_t bar_length(BigInt const& weight, BigInt const& greatest, std::size_t width) {
  if (greatest <= big(width)) return weight.get_ui();
  return static_cast<std::size_t>(std::lround(approximate_ratio(weight, greatest) * static_cast<double>(width)));
}

std::string detail::bare_chart(std::vector<Weighted<std::string>> const& rows) {
  constexpr std::size_t bar_width = 72;
  std::size_t name_width = 0;
  BigInt greatest;
  for (auto const& [name, weight] : rows) {
    name_width = std::max(name_width, display_width(name));
    greatest = std::max(greatest, weight);
  }
  std::string chart;
  for (auto const& [name, weight] : rows) {
    chart += fmt::format("{}{}: {}\n", name, std::string(name_width - display_width(name), ' '),
                         std::string(bar_length(weight, greatest, bar_width), '#'));
  }
  return chart;
}

}  // namespace tabletop
