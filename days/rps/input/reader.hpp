// How the program reads. It gives the guide that `parse` does, but holds only a block of the file at a time, and also
// takes small letters, commas, comments and larger games.
#pragma once

#include "day/source.hpp"
#include "rps/puzzle.hpp"

namespace rps {

struct GuideFile {
  Guide guide;
  std::optional<Int> line_beyond_classic;  // the first with a letter outside A-C and X-Z
};

/// A letter outside the game of so many shapes is an error.
GuideFile read_guide(tabletop::Source& source, int shapes);

}  // namespace rps
