// From the tree of a question to the value of its answer.
#pragma once

#include "day/answer.hpp"
#include "dice/evaluate/evaluator.hpp"

namespace dice {

tabletop::AnswerValue value_of(Expr const& body, Evaluator& evaluator, Context const& context,
                               tabletop::Random& random);

}  // namespace dice
