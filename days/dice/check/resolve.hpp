// What a question's words mean depends on the definitions at the time when it is asked.
#pragma once

#include "passes.hpp"

namespace dice {

/// In the question and the definitions that it uses, decides which calls are of built-in functions and which
/// definitions recur, refuses ambiguous text, and numbers the quoted names. It gives those in order, each as it was
/// first written.
std::vector<std::string> resolve(Question& question, Names& names, Note const& note);

/// Refuses what is ambiguous whatever its names come to mean.
void resolve(Definition& definition, Names const& names);

}  // namespace dice
