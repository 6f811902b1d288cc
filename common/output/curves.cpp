#include "curves.hpp"

#include <tabletop/dist/spacing.hpp>

namespace tabletop {
namespace {

using plot::PlotPoint;

constexpr std::size_t most_points = 2400;

double real(std::integral auto number) { return static_cast<double>(number); }

/// The line drops to zero where outcomes are missing from their usual spacing.
std::vector<PlotPoint> points_of(std::vector<Sheet::Row> const& rows, std::uint64_t stride, View view) {
  using spacing::distance;
  std::vector<PlotPoint> points;
  Int last = 0;
  for (Sheet::Row const& row : rows) {
    Int const* const outcome = std::get_if<Int>(&row.front());
    if (outcome == nullptr) continue;
    auto const& share = std::get<cell::Share>(row.back());
    double const y = approximate_ratio(share.in_view, *share.total);
    if (!points.empty() && distance(last, *outcome) > stride) {
      double between = 0;
      if (view == View::AtLeast) between = y;
      if (view == View::AtMost) between = points.back().y;
      points.push_back({real(last) + real(stride), between});
      if (distance(last, *outcome) / stride > 2) points.push_back({real(*outcome) - real(stride), between});
    }
    points.push_back({real(*outcome), y});
    last = *outcome;
  }
  return points;
}

/// Cuts off long tails that are too flat to see, which would squeeze the curve into a spike. Says whether it did.
bool trim_tails(std::vector<PlotPoint>& points) {
  if (points.size() <= 40) return false;
  double const faint = std::ranges::max(points, {}, &PlotPoint::y).y / 4000;
  auto const moves_from = [&](double y) {
    bool const flat_end = y < faint || y > 1 - faint;
    return [=](PlotPoint const& point) { return !flat_end || std::abs(point.y - y) > faint; };
  };
  auto first = std::find_if(points.begin(), points.end(), moves_from(points.front().y));
  auto last = std::find_if(points.rbegin(), points.rend(), moves_from(points.back().y)).base();
  if (first >= last || 4 * (last - first) > 3 * std::ssize(points)) return false;
  if (first != points.begin()) --first;
  if (last != points.end()) ++last;
  points = {first, last};
  return true;
}

/// Keeps the lowest and highest of each stretch, which draws the same picture.
std::vector<PlotPoint> thinned(std::vector<PlotPoint> const& points) {
  if (points.size() <= most_points) return points;
  std::size_t const stretch = 2 * points.size() / most_points + 1;
  std::vector<PlotPoint> fewer;
  for (std::size_t i = 0; i < points.size(); i += stretch) {
    auto const part = std::span{points}.subspan(i, std::min(stretch, points.size() - i));
    auto const [low, high] = std::ranges::minmax_element(part, {}, &PlotPoint::y);
    fewer.push_back(*std::min(low, high));
    fewer.push_back(*std::max(low, high));
  }
  return fewer;
}

}  // namespace

OutcomeCurve curve_of(std::vector<Sheet::Row> const& rows, Outcomes const& outcomes, View view) {
  std::uint64_t const stride = spacing::stride_of(outcomes.dist);
  std::vector<PlotPoint> points = points_of(rows, stride, view);
  bool const is_trimmed = trim_tails(points);
  return {thinned(points), std::max(real(stride), 1.0), is_trimmed};
}

}  // namespace tabletop
