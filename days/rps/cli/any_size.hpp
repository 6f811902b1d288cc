// The game of any odd number of shapes. That number comes from a flag, so the shapes are numbers and not an enum.
#pragma once

#include <tabletop/totals.hpp>

#include "rps/puzzle.hpp"

namespace rps {

inline constexpr int most_shapes = 13;  // then the two players' letters meet in the middle of the alphabet

inline Int total_with(int shapes, Guide const& guide, Reading reading) {
  return tabletop::sum(guide, [&](auto const& entry) {
    auto const& [round, times] = entry;
    int const theirs = round.theirs - 'A';
    int const letter = round.yours - 'Z' + shapes - 1;
    int const yours = reading == Reading::Shapes ? letter : (theirs + letter - shapes / 2 + shapes) % shapes;
    int const lead = (yours - theirs + shapes) % shapes;
    int const unless_drawn = lead <= shapes / 2 ? 6 : 0;
    return times * (yours + 1 + (lead == 0 ? 3 : unless_drawn));
  });
}

}  // namespace rps
