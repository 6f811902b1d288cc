// The pass that refuses ambiguous text, so that the evaluator only ever sees trees with one meaning.
#pragma once

#include "dice/check/ambiguity/node_context.hpp"
#include "dice/parse/statements.hpp"

namespace dice {

using Note = std::function<void(std::string_view)>;

/// These need the traits of the tree. They give the note on `2 * d6`, which is accepted.
void refuse_ambiguity(Definition const& definition, Lookup const& lookup, Note const& note);
void refuse_ambiguity(Question const& question, Lookup const& lookup, Note const& note);

/// Fails where a name hides or replaces one that is spelt in another letter case.
void check_letter_case(Definition const& definition, Names const& names);
void check_letter_case(Question const& question, Names const& names);

/// For text that never reaches the tree, since it was taken for a comment, a label or a line of its own.
void refuse_ambiguous_layout(Statement const& statement, Names const& names);

/// Whether it is indented below another, and starts with a sign.
bool hangs_below(Statement const& statement);

/// Whether a question is arithmetic on figures or fractions, in which nothing is rounded.
bool is_figure(Expr const& body, Lookup const& lookup);

}  // namespace dice
