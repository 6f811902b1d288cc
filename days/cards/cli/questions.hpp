// The lines that ask something. A line of steps starts with the scanner before its first word, and the others
// just past theirs.
#pragma once

#include "cards/parse/settings.hpp"
#include "estimates.hpp"

namespace cards {

void answer_steps(tabletop::Scanner& scanner, Settings const& settings, std::optional<Estimate> estimate,
                  tabletop::Job& job);
void answer_showdown(tabletop::Scanner& scanner, Settings const& settings, std::optional<Estimate> estimate,
                     tabletop::Job& job);
void answer_score(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);
void answer_show(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);

}  // namespace cards
