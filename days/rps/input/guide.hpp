// Reading a strategy guide. A total needs only how often each round occurs, so memory does not grow with the file.
#pragma once

#include <map>

#include "day/day.hpp"
#include "rps/game.hpp"

namespace rps {

using Counts = std::map<Round, tabletop::Int>;

struct Guide {
  Counts counts;
  std::optional<tabletop::Line> first_beyond_classic;  // the first line with a letter outside A-C and X-Z
};

/// Nothing for a blank line. A letter outside the game of so many shapes is an error.
std::optional<Round> parse_round(tabletop::Line line, int shapes);

Guide read_guide(tabletop::Source& source, int shapes);

}  // namespace rps
