// Estimates, and how many deals they take.
#pragma once

#include <tabletop/dist/sample.hpp>

#include "day/job.hpp"

namespace cards {

using tabletop::Int;

/// The `estimate` or `estimate 1000` before a line.
struct Estimate {
  std::optional<Int> trials;
  tabletop::Random* random;
  std::string written;  // with a space after it
  double answers = 1;   // of the line, whose margins are all to hold at once
  double answers_given = 0;

  /// The number that was written, or else enough for the answer to be close, as far as this answer's share of the work
  /// allows. To find that out it has a pilot sample dealt, which must then be thrown away: a margin is not sound if the
  /// same deals decide when to stop. `is_close_after(times)` says if so many times as many deals would do.
  Int choose_trials(std::function<void(Int)> const& deal_pilot, std::function<bool(double)> const& is_close_after);
};

/// A chance is close enough when it is known to this, and a mean above 1 when it is known to this part of itself. It is
/// a little under 0.001, since a pilot sample only foretells the margin.
inline constexpr double wanted_margin = 0.00097;

/// Gives the exact answer, and adds to any refusal at a limit that an estimate can be had.
void offering_estimate(tabletop::Place place, std::function<void()> const& work);

}  // namespace cards
