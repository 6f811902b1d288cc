// Marks on the tree of one statement, for the evaluator.
#pragma once

#include <span>

#include "dice/syntax/tree.hpp"

namespace dice {

/// Whether a definition can lead to the one that is being marked.
using LeadsBack = std::function<bool(Definition const&)>;

/// Sets `reusable` and `is_tail` throughout.
void annotate_definition(Definition& definition, LeadsBack const& leads_back);

/// Sets `reusable`. In a sweep, the largest parts that mention no swept or local name are `reusable` too.
void annotate_question(Expr& body, std::span<Loop const> loops);

}  // namespace dice
