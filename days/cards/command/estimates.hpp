// Estimates: how long to go on dealing, and how far the answer may be out.
#pragma once

#include <tabletop/dist/sample.hpp>

#include "day/job.hpp"

namespace cards {

using tabletop::Int;

/// The `estimate` or `estimate 1000` before a line.
struct Estimate {
  std::optional<Int> trials;
  tabletop::Random* random;
  std::string written;         // with a space after it
  double answers_to_come = 1;  // which share what is left of the work limit

  /// Deals in ever larger batches, until there are so many trials, or else until the answer is close enough or this
  /// answer's share of the work is nearly spent. It gives the number of trials.
  Int run(std::function<void(Int)> const& deal, std::function<bool()> const& is_close_enough);
};

/// A chance is close enough when it is known to this, and a mean above 1 when it is known to this part of itself.
inline constexpr double wanted_margin = 0.001;

/// Half the width of a 99.9% interval for the mean of so many trials, whose values span this range. With several
/// means, it is wide enough for all of them to hold at once.
double margin(double variance, double range, Int trials, std::size_t means = 1);

/// Gives the exact answer, and adds to any refusal at a limit that an estimate can be had.
void offering_estimate(tabletop::Place place, std::function<void()> const& work);

}  // namespace cards
