// The distribution of all that a Markov chain gains, in floating point and with a proven bound.
#pragma once

#include <tabletop/dice.hpp>
#include <tabletop/markov/state_graph.hpp>

namespace tabletop::detail {

struct RoundedMove {
  StateGraph::Index to;
  Int gain;
  double chance;
};

struct RoundedTotals {
  DieRoll roll;
  double error;  // bounds that of the chance of any event
  double steps;  // that were followed, on average
};

/// `moves` has those of each state of the chain. Totals from the cap on count as the cap, so no gain may be negative
/// unless the cap is the greatest Int. Chances below `negligible` are not followed, and count towards the error.
RoundedTotals rounded_totals(StateGraph const& chain, std::vector<std::vector<RoundedMove>> const& moves, Int cap,
                             double negligible);

}  // namespace tabletop::detail
