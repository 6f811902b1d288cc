// From a question to its answers.
#pragma once

#include "day/day.hpp"
#include "dice/evaluate/evaluator.hpp"

namespace dice {

void ask(Question const& question, Context const& context, tabletop::Random& random, tabletop::Job& job);

}  // namespace dice
