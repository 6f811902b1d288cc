// From the results of a line's hands to its answer, with no label as yet.
#pragma once

#include "cards/count/counter.hpp"
#include "estimates.hpp"

namespace cards {

tabletop::Outcomes table_of(tabletop::Dist<Result> const& results);
tabletop::AnswerValue exact_odds(Script const& script, Hands const& hands);
tabletop::Answer estimated_odds(Script const& script, Situation const& situation, Estimate& estimate);

}  // namespace cards
