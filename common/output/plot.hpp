// Drawing panels of curves, bars and stacked bars as SVG. It knows nothing of answers.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tabletop::plot {

struct PlotPoint {
  double x, y;
};

struct Curve {
  std::string name;
  std::vector<PlotPoint> points;  // from left to right
};

struct Bar {
  std::string name;
  double length;
  std::string figure;
};

/// A bar in parts, which add up to 1.
struct Stack {
  std::string name;
  std::vector<double> parts;
};

/// Holds curves, bars or stacks.
struct Panel {
  std::string title, x_name, y_name;
  bool percent = true;
  std::vector<Curve> curves;
  std::optional<double> column_width;  // if there is one, the one curve is drawn as upright bars so wide
  std::vector<Bar> bars;
  std::vector<Stack> stacks;
  std::vector<std::string> parts;  // the names of those of the stacks
};

/// No two parts of a stack look alike, up to so many.
inline constexpr std::size_t most_parts = 20;

/// The panels one below another, in one self-contained picture that is so many pixels wide.
std::string draw(std::vector<Panel> const& panels, int width);

}  // namespace tabletop::plot
