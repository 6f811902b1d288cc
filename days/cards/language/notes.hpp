// Text that is accepted, but that people often mean otherwise. Each kind brings its note once in a run.
#pragma once

#include "script.hpp"
#include "settings.hpp"

namespace cards {

void give_notes(Script const& script, Settings const& settings, tabletop::Job& job);

/// For a pattern in a hand of at most so many cards.
void give_notes(Pattern pattern, Int hand_size, Settings const& settings, tabletop::Job& job);

}  // namespace cards
