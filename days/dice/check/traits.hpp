// What can be told of each expression before anything is rolled: whether it may be random, a pool, a tuple and so on.
#pragma once

#include <span>

#include "dice/parse/tree.hpp"

namespace dice {

/// Sets `traits` throughout a tree and the definitions that it uses. A name with no definition here is taken for a
/// certain number, and so is a parameter for which no call gives more.
void find_traits(Expr& root, std::span<Loop> sweep, std::span<Definition* const> used);

}  // namespace dice
