// Text that is accepted, but that people often mean otherwise. Each kind brings its note once in a run.
#pragma once

#include "settings.hpp"
#include "syntax.hpp"

namespace cards {

/// For an expression about a hand of at most so many cards.
void give_notes(Expr const& expr, Int hand_size, Settings const& settings, tabletop::Job& job);

}  // namespace cards
