// From a question to its answers.
#pragma once

#include "day/day.hpp"
#include "dice/eval/calls.hpp"

namespace dice {

/// `quoted_names` is what `resolve` gave.
void ask(Question const& question, std::span<std::string const> quoted_names, Context const& context,
         tabletop::Random& random, tabletop::Job& job);

}  // namespace dice
