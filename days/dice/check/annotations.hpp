// Marks on the tree of one statement, for the evaluator.
#pragma once

#include <set>
#include <span>

#include "dice/parse/tree.hpp"

namespace dice {

/// Sets `reusable` and `is_tail` throughout. The `cycle` has the definitions that lead back to this one.
void annotate_definition(Definition& definition, std::set<Definition const*> const& cycle);

/// Sets `reusable`. In a sweep, the largest parts that mention no swept or local name are `reusable` too.
void annotate_question(Expr& body, std::span<Loop const> loops);

}  // namespace dice
