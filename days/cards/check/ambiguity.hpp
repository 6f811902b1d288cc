// The pass that refuses ambiguous text, before any card is counted.
#pragma once

#include "script.hpp"
#include "settings.hpp"

namespace cards {

void refuse_ambiguity(Script const& script, Settings const& settings);

/// Fails if the score of five cards or more depends on where the ace stands, and no line has said.
void refuse_ambiguous_score(Hand const& hand, tabletop::Extent const& text, Settings const& settings);

/// For a question about runs, unless a line has said where the ace stands.
void refuse_unplaced_ace(tabletop::Extent const& text, Settings const& settings);

}  // namespace cards
