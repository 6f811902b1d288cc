// The lines that ask something. Each starts with the scanner just past its first word.
#pragma once

#include "cards/language/settings.hpp"

namespace cards {

void answer_draw(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);
void answer_score(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);
void answer_show(tabletop::Scanner& scanner, Settings const& settings, tabletop::Job& job);

}  // namespace cards
