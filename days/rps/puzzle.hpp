// What the command line and the tests see of puzzle.cpp.
#pragma once

#include <map>

#include "day/source.hpp"

namespace rps {

using tabletop::Int;

/// A line of the guide, such as `A Y`.
struct Round {
  char theirs;
  char yours;

  constexpr auto operator<=>(Round const&) const = default;
};

/// A total needs only how often each round occurs, so a guide of any length takes the same memory.
struct Guide {
  std::map<Round, Int> counts;
  std::optional<Int> line_beyond_classic;  // the first with a letter outside A-C and X-Z
};

/// What your letter means: the shape to play, or how many steps from their shape, the middle letter being a draw.
enum class Reading : std::uint8_t { Shapes, Outcomes };

inline constexpr int most_shapes = 13;  // then the two players' letters meet in the middle of the alphabet

/// A letter outside the game of so many shapes is an error.
Guide parse(tabletop::Source& source, int shapes);

Int part1(Guide const& guide);
Int part2(Guide const& guide);
Int part3(Guide const& guide, Reading reading);

/// The total in the game of any odd number of shapes, from 3 to the most.
Int total_with(int shapes, Guide const& guide, Reading reading);

}  // namespace rps
