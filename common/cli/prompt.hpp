// Someone at a terminal, as a source of lines.
#pragma once

#include "output.hpp"

namespace tabletop {

/// From here on, Ctrl-C no longer ends the program.
std::unique_ptr<Source> open_prompt(Day const& day, Console& console, Output& output);

/// Throws Interrupted if Ctrl-C was pressed at the prompt since the last look.
void check_interrupt();

bool is_interrupted();

}  // namespace tabletop
