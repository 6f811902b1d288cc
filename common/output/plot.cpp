#include "plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tabletop/text.hpp>
#include <tabletop/utf8.hpp>

#include "number_text.hpp"

namespace tabletop::plot {
namespace {

constexpr double row_height = 22;
constexpr double letter_width = 7.4;
constexpr std::size_t most_marks = 60;

// Okabe and Ito's colours for colour-blind readers, less the yellow that is faint on white. There are seven of them,
// three dashes and four marks, so that no two curves look alike.
constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"};
constexpr std::array dashes{"none", "7 4", "2 3"};
constexpr std::array marks{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z", "m0-4.5l4 7.5h-8z",
                           "m0-4.5l4 4.5l-4 4.5l-4-4.5z"};

std::string shortened(std::string_view text, double room) {
  auto const most = static_cast<std::size_t>(room / letter_width);
  std::string shown = printable(text);
  if (display_width(shown) <= most) return shown;
  // Both ends stay, since the end of a label is what tells a sweep's curves apart.
  std::string_view rest = shown;
  for (std::size_t i = 0; i < most / 2 - 1 && !rest.empty(); ++i) utf8::take(rest);
  std::string const head = shown.substr(0, shown.size() - rest.size());
  while (rest.size() > most / 2) utf8::take(rest);
  return fmt::format("{}…{}", head, rest);
}

double width_of(std::string_view text) { return static_cast<double>(display_width(text)) * letter_width; }

/// 1, 2 or 5 times a power of ten.
double round_step(double span, double most_ticks) {
  double const rough = span / most_ticks;
  double const unit = std::pow(10, std::floor(std::log10(rough)));
  for (double const factor : {1, 2, 5}) {
    if (unit * factor >= rough) return unit * factor;
  }
  return unit * 10;
}

struct Axis {
  double low, high, step, from, to;

  [[nodiscard]] double at(double value) const { return from + (value - low) / (high - low) * (to - from); }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = 0; i < 40; ++i) {
      double const value = (std::ceil(low / step - 1e-9) + i) * step;
      if (value <= high + step * 1e-9) values.push_back(value + 0.0);  // not -0
    }
    return values;
  }
};

std::string tick_text(Panel const& panel, double value) {
  return panel.percent ? fmt::format("{:g}%", 100 * value) : fmt::format("{:g}", value);
}

class Canvas {
 public:
  explicit Canvas(double width)
      : width_{width},
        left_{62 + width / 40},
        right_{width - 12 - width / 36},
        plot_height_{std::min(320.0, 0.7 * width)} {}

  void panel(Panel const& panel) {
    y_ += y_ == 0 ? 30 : 46;
    text(left_, y_, shortened(panel.title, (right_ - left_) / 1.3), R"(font-size="16" font-weight="bold")");
    y_ += 18;
    if (!panel.curves.empty()) curves(panel);
    if (!panel.bars.empty()) bars(panel);
    if (!panel.stacks.empty()) stacks(panel);
  }

  [[nodiscard]] std::string svg() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
        R"(font-family="sans-serif" font-size="13" fill="#222">)"
        "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{2}</svg>\n",
        width_, y_ + 12, body_);
  }

 private:
  void text(double x, double y, std::string_view words, std::string_view style = "") {
    body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, style, markup_escaped(words));
  }

  void rule(double x1, double y1, double x2, double y2, std::string_view colour) {
    body_ += fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2, colour);
  }

  void stroke(std::size_t index, std::vector<PlotPoint> const& line, std::vector<PlotPoint> const& marked) {
    char const* const colour = colours.at(index % colours.size());
    std::string path;
    for (auto const& [x, y] : line) path += fmt::format("{:.1f},{:.1f} ", x, y);
    body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="1.8" stroke-dasharray="{}"/>)"
                         "\n",
                         path, colour, dashes.at(index / colours.size() % dashes.size()));
    path.clear();
    for (auto const& [x, y] : marked) path += fmt::format("M{:.1f} {:.1f}{}", x, y, marks.at(index % marks.size()));
    if (!path.empty()) body_ += fmt::format("<path d=\"{}\" fill=\"{}\"/>\n", path, colour);
  }

  [[nodiscard]] std::pair<Axis, Axis> axes_for(Panel const& panel) const {
    PlotPoint low{panel.curves.front().points.front().x, 0};
    PlotPoint high = low;
    for (auto const& curve : panel.curves) {
      for (auto const& [x, y] : curve.points) {
        low = {std::min(low.x, x), std::min(low.y, y)};
        high = {std::max(high.x, x), std::max(high.y, y)};
      }
    }
    double const margin =
        std::max({0.6 * panel.column_width.value_or(0), 0.5, (high.x - low.x) / 60, std::abs(high.x) * 1e-12});
    double const tick_width = width_of(fmt::format("{:.0f}", std::max(high.x, -low.x))) + 18;
    double const x_step =
        std::max(1.0, round_step(high.x - low.x + 2 * margin, std::min(22.0, (right_ - left_) / tick_width)));
    if (high.y - low.y < 1e-300) high.y = 1;  // a double cannot cut so small a span into steps
    double const y_step = round_step(high.y - low.y, 7);
    return {{low.x - margin, high.x + margin, x_step, left_, right_},
            {std::floor(low.y / y_step) * y_step, std::ceil(high.y / y_step - 1e-9) * y_step, y_step, y_ + plot_height_,
             y_}};
  }

  void curves(Panel const& panel) {
    auto const [across, up] = axes_for(panel);
    for (double const value : up.ticks()) {
      rule(left_, up.at(value), right_, up.at(value), value == 0 ? "#555" : "#e2e2e2");
      text(left_ - 8, up.at(value) + 4, tick_text(panel, value), R"(text-anchor="end")");
    }
    for (double const value : across.ticks()) {
      rule(across.at(value), up.from, across.at(value), up.from + 5, "#555");
      text(across.at(value), up.from + 20, fmt::format("{:.0f}", value), R"(text-anchor="middle")");
    }
    rule(left_, up.from, left_, up.to, "#555");
    text((left_ + right_) / 2, up.from + 42, shortened(panel.x_name, right_ - left_), R"(text-anchor="middle")");
    text(-(up.from + up.to) / 2, 18, panel.y_name, R"x(text-anchor="middle" transform="rotate(-90)")x");

    y_ = up.from + 46;
    if (panel.column_width) return columns(panel, across, up);
    for (std::size_t i = 0; i < panel.curves.size(); ++i) {
      std::vector<PlotPoint> line;
      std::vector<PlotPoint> marked;
      for (auto const& [x, y] : panel.curves[i].points) {
        line.push_back({across.at(x), up.at(y)});
        if (y != 0 || !panel.percent || panel.curves[i].points.size() == 1) marked.push_back(line.back());
      }
      stroke(i, line, marked.size() <= most_marks ? marked : std::vector<PlotPoint>{});
    }
    if (panel.curves.size() == 1) return;  // the title names it
    std::vector<std::string> names(panel.curves.size());
    std::ranges::transform(panel.curves, names.begin(), &Curve::name);
    legend(names, [this](std::size_t i, double x) { stroke(i, {{x, y_ - 4}, {x + 32, y_ - 4}}, {{x + 16, y_ - 4}}); });
  }

  /// Bars that are too thin for gaps run together.
  void columns(Panel const& panel, Axis const& across, Axis const& up) {
    double const room = across.at(across.low + *panel.column_width) - across.from;
    double const wide = room < 4 ? std::max(room + 0.2, 1.0) : std::min(0.8 * room, 80.0);
    std::string path;
    for (auto const& [x, y] : panel.curves.front().points) {
      path +=
          fmt::format("M{:.1f} {:.0f}V{:.1f}h{:.1f}V{:.0f}", across.at(x) - wide / 2, up.from, up.at(y), wide, up.from);
    }
    body_ += fmt::format("<path class=\"bars\" d=\"{}\" fill=\"{}\"/>\n", path, colours.front());
  }

  /// `sample(i, x)` draws what stands before one name.
  void legend(std::vector<std::string> const& names, std::function<void(std::size_t, double)> const& sample) {
    double const room = right_ - left_ - 56;
    double column = 0;
    for (auto const& name : names) column = std::max(column, width_of(shortened(name, room)) + 56);
    double x = right_;
    for (std::size_t i = 0; i < names.size(); ++i, x += column) {
      if (x + column > right_) {
        x = left_;
        y_ += row_height;
      }
      sample(i, x);
      text(x + 38, y_, shortened(names[i], room));
    }
  }

  /// The later colours are paler.
  void box(std::size_t index, double from, double to, double top) {
    constexpr std::array strengths{1.0, 0.3, 0.65};
    body_ += fmt::format(
        "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"16\" fill=\"{}\" fill-opacity=\"{}\"/>\n",
        std::min(from, to), top, std::abs(to - from), colours.at(index % colours.size()),
        strengths.at(index / colours.size() % strengths.size()));
  }

  /// The scale for some rows, with room for their names on the left. It leaves `y_` at the first row.
  template <class Rows>
  Axis scale_for(Rows const& rows, Panel const& panel, double low, double high) {
    double const room = 0.42 * width_;
    double start = left_;
    for (auto const& row : rows) start = std::max(start, width_of(shortened(row.name, room)) + 24);
    double const end = right_ - (panel.bars.empty() ? 0 : 70);
    Axis const across{low, high, round_step(high - low, std::clamp((end - start) / 45, 2.0, 8.0)), start, end};
    double const bottom = y_ + row_height * static_cast<double>(rows.size());
    for (double const value : across.ticks()) {
      rule(across.at(value), y_, across.at(value), bottom + 4, value == 0 ? "#555" : "#e2e2e2");
      text(across.at(value), bottom + 20, tick_text(panel, value), R"(text-anchor="middle")");
    }
    text((across.from + across.to) / 2, bottom + 42, panel.y_name, R"(text-anchor="middle")");
    for (double y = y_; auto const& row : rows) {
      y += row_height;
      text(start - 8, y - 6, shortened(row.name, room), R"(text-anchor="end")");
    }
    return across;
  }

  void bars(Panel const& panel) {
    auto const [shortest, longest] = std::ranges::minmax(panel.bars, {}, &Bar::length);
    bool const is_lone_chance = panel.percent && panel.bars.size() == 1;  // with only certainty to be set against
    double const high = is_lone_chance ? 1 : std::max(longest.length, 1e-9);
    Axis const across = scale_for(panel.bars, panel, std::min(shortest.length, 0.0), high);
    for (auto const& [name, length, figure] : panel.bars) {
      box(0, across.at(0), across.at(length), y_ + 3);
      text(across.at(std::max(length, 0.0)) + 6, y_ + 16, figure);
      y_ += row_height;
    }
    y_ += 42;
  }

  void stacks(Panel const& panel) {
    Axis const across = scale_for(panel.stacks, panel, 0, 1);
    for (Stack const& stack : panel.stacks) {
      double before = 0;
      for (std::size_t i = 0; double const part : stack.parts) {
        if (part > 0) box(i, across.at(before), across.at(before + part), y_ + 3);
        bool const is_dark = i == 0 || i == 1 || i == 2 || i == colours.size() - 1;
        if (across.at(part) - across.from > 36) {
          text(across.at(before + part / 2), y_ + 15,
               part < 1 && part > 0.99 ? ">99%" : fmt::format("{:.0f}%", 100 * part),
               fmt::format(R"(text-anchor="middle" font-size="11"{})", is_dark ? R"( fill="white")" : ""));
        }
        before += part;
        ++i;
      }
      y_ += row_height;
    }
    y_ += 46;
    legend(panel.parts, [this](std::size_t i, double x) { box(i, x + 12, x + 32, y_ - 12); });
  }

  double width_, left_, right_, plot_height_;
  std::string body_;
  double y_ = 0;
};

}  // namespace

std::string draw(std::vector<Panel> const& panels, int width) {
  Canvas canvas{static_cast<double>(width)};
  for (auto const& panel : panels) canvas.panel(panel);
  return canvas.svg();
}

}  // namespace tabletop::plot
