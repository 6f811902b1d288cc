// A column of a sheet of numbers, as the points of a curve.
#pragma once

#include "plot.hpp"
#include "sheet.hpp"

namespace tabletop {

struct OutcomeCurve {
  std::vector<plot::PlotPoint> points;
  double spacing;   // the usual one, between its outcomes
  bool is_trimmed;  // of tails that are too flat to see
};

/// The rows have that one column.
OutcomeCurve curve_of(std::vector<Sheet::Row> const& rows, Outcomes const& outcomes, View view);

}  // namespace tabletop
