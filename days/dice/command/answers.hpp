// From the tree of a question to the value of its answer.
#pragma once

#include "day/answer.hpp"
#include "dice/evaluate/evaluator.hpp"

namespace dice {

tabletop::AnswerValue value_of(Question const& question, Evaluator& evaluator, tabletop::Random& random);

}  // namespace dice
