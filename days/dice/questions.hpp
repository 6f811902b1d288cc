// From a question to its answers.
#pragma once

#include "evaluator.hpp"
#include "runner/day.hpp"

namespace dice {

void ask(Question const& question, Context const& context, tabletop::Random& random, tabletop::Job& job);

}  // namespace dice
