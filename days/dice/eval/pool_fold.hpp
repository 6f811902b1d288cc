// Answering all the questions about some bound pools with one fold over their faces.
#pragma once

#include "evaluate.hpp"

namespace dice {

bool is_unrolled_pool(Value const& value);

/// The value of an expression, where the local names in these slots are pools that have yet to be rolled. It gives
/// nothing if they must be rolled case by case instead: because their dice are needed as they are, or because the
/// questions are so few and so plain that the library has a quicker way for them.
std::optional<Value> by_one_fold(Expr const& expr, Env const& env, std::span<Int const> slots, Demand demand);

}  // namespace dice
