// The lines that ask something. A line of steps starts with the scanner before its first word, and the others
// just past theirs.
#pragma once

#include "cards/check/settings.hpp"
#include "cards/check/situation.hpp"
#include "estimates.hpp"

namespace cards {

void answer_steps(tabletop::Scanner& scanner, Settings const& settings, std::optional<Estimate> estimate,
                  tabletop::Job& job);
void answer_showdown(tabletop::Scanner& scanner, Settings const& settings, std::optional<Estimate> estimate,
                     tabletop::Job& job);
void answer_score(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);
void answer_show(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);

// From the results of a line's hands to its answer, with no label as yet.
tabletop::Outcomes table_of(tabletop::Dist<Result> const& results);
tabletop::AnswerValue exact_odds(Script const& script, Hands const& hands);
tabletop::Answer estimated_odds(Script const& script, Situation const& situation, Estimate& estimate);

}  // namespace cards
