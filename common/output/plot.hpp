// Drawing panels of curves and bars as SVG. It knows nothing of answers.
#pragma once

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
  double length;  // from 0 to 1
  std::string figure;
};

/// Holds curves or bars.
struct Panel {
  std::string title, x_name, y_name;
  bool percent = true;
  std::vector<Curve> curves;
  std::vector<Bar> bars;
};

/// The panels one below another, in one self-contained picture.
std::string draw(std::vector<Panel> const& panels);

}  // namespace tabletop::plot
