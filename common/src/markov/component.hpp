// One strongly connected component of a game, in floating point. Its states are numbered from 0, as *places*.
#pragma once

#include <tabletop/play.hpp>

namespace tabletop::detail {

struct Component {
  /// A move with its chance multiplied in. One that leaves the component has its target's value in its gain.
  struct Arc {
    std::size_t to;  // a place; the last stands for everything outside
    double gain, factor;
  };

  struct Place {
    std::size_t first, end;  // of its arcs
    Turn turn;
    std::size_t choice = 0;
  };

  [[nodiscard]] double value_of(Arc const& arc) const { return arc.gain + arc.factor * values[arc.to]; }
  [[nodiscard]] std::span<Arc const> arcs_of(Place const& place) const {
    return std::span{arcs}.subspan(place.first, place.end - place.first);
  }
  void begin_pass(double steps_per_arc = 2) const { charge(steps_per_arc * real(arcs.size())); }

  std::vector<Place> places;
  std::vector<Arc> arcs;
  std::vector<double> values;
  double gain_error = 0;  // the most by which the gain of any move may be off
};

/// What holds from some state to the end of the game. Either may be infinite.
struct Bounds {
  double error = 0;  // of its value
  double steps = 0;  // on average, under any choices that are the best or nearly so
};

/// Those of all its states, from the greatest among the states that it leads to. It takes at most so many passes.
Bounds bounds_of(Component const& component, Bounds beyond, std::uint64_t passes);

/// The least by which any choice is sure to beat another option, if the values are off by no more than this.
double least_lead(Component const& component, double error);

}  // namespace tabletop::detail
