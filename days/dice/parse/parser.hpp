// From the text of a statement to its tree.
#pragma once

#include <variant>

#include "statements.hpp"
#include "tree.hpp"

namespace dice {

std::variant<Definition, Question> parse(Statement const& statement);

/// The name that this text sets out to define, whether or not it would parse; or nothing.
std::string_view name_defined_by(std::string_view text);

namespace errors {
inline constexpr std::string_view figure_in_roll =
    "{}(...) is a question, not part of a roll; put it around the whole line, with any <- inside, or pick a roll by "
    "its mean with choose_max";
inline constexpr std::string_view stray_loop =
    "only sum, max, min, pool, choose_max and choose_min take a loop, as their one argument; a sweep goes after the "
    "question";
}  // namespace errors

/// Fails unless this call of a built-in function has as many arguments as that takes.
void check_arguments(Expr const& call);

bool starts_with_die(std::string_view text);

/// Whether the first word is made of modifiers alone. That tells dFkh2 from a name such as dfire.
bool only_modifiers(std::string_view text);

}  // namespace dice
