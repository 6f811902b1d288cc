// Marks on the tree of one statement, which need nothing but that statement.
#pragma once

#include <span>

#include "dice/syntax/tree.hpp"

namespace dice {

/// Sets `reusable` and `is_result` throughout a body that has so many parameters.
void annotate_definition(Expr& body, std::size_t parameters);

/// Sets `reusable`. In a sweep, the largest parts that mention no swept or local name are `reusable` too.
void annotate_question(Expr& body, std::span<Loop const> loops);

}  // namespace dice
