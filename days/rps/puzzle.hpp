// What the command line and the tests see of puzzle.cpp.
#pragma once

#include <map>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/parse.hpp>

namespace rps {

using tabletop::Int;

/// A line of the guide, such as `A Y`.
struct Round {
  char theirs;
  char yours;

  constexpr auto operator<=>(Round const&) const = default;
};

/// A total needs only how often each round occurs, so a guide of any length takes the same memory.
using Guide = std::map<Round, Int>;

/// What your letter means: the shape to play, or how many steps from their shape, the middle letter being a draw.
enum class Reading : std::uint8_t { Shapes, Outcomes };

Guide parse(tabletop::Lines lines);

/// The first two are for guides with only the letters A to C and X to Z.
Int part1(Guide const& guide);
Int part2(Guide const& guide);
Int part3(Guide const& guide, Reading reading);

}  // namespace rps
