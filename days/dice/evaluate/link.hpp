// What a question's words mean depends on the definitions at the time when it is asked.
#pragma once

#include "dice/syntax/tree.hpp"

namespace dice {

/// In the question and the definitions that it uses, decides which calls are of built-in functions and which
/// definitions recur, and numbers the quoted names. It gives those in order, each as it was first written.
std::vector<std::string> link(Question& question, Names& names);

}  // namespace dice
