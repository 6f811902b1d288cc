// The passes that resolve.cpp makes over a statement, in their order. Above each group stands its file.
#pragma once

#include <set>

#include "dice/check/ambiguity/node_context.hpp"
#include "dice/parse/statements.hpp"

namespace dice {

// builtin_calls.cpp

/// Makes the call one of a built-in function, unless there is none of its name or the user's own hides it.
void bind_builtin(Expr& call, Names const& names);

/// For a new definition. A call with the wrong number of arguments is left open, since a later line may define it.
void bind_builtins_so_far(Definition& definition, Names const& names);

void check_builtin_calls(Definition const& definition);
void check_builtin_calls(Question const& question);

// annotations.cpp

/// Sets `reusable` and marks the steps, for which it needs the traits. The `cycle` has the definitions that lead back
/// to this one.
void annotate_definition(Definition& definition, std::set<Definition const*> const& cycle);

/// Sets `reusable`. In a sweep, the largest parts that mention no swept or local name are `reusable` too.
void annotate_question(Expr& body, std::span<Loop const> loops);

// traits.cpp

/// Sets `traits` throughout a tree and the definitions that it uses. A name with no definition here is taken for a
/// certain number, and so is a parameter for which no call gives more.
void find_traits(Expr& root, std::span<Loop> sweep, std::span<Definition* const> used);

// ambiguity.cpp and the folder ambiguity, which see to it that the evaluator gets only trees with one meaning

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
