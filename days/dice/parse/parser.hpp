// From the text of a statement to its tree.
#pragma once

#include <variant>

#include "statements.hpp"
#include "tree.hpp"

namespace dice {

std::variant<Definition, Question> parse(Statement const& statement);

/// The name that this text sets out to define, whether or not it would parse; or nothing.
std::string_view name_defined_by(std::string_view text);

/// Advice on a roll as other tools spell it, for where the parser stopped or for a name that has no definition. It is
/// empty if there is nothing to add.
std::string foreign_advice(Place place);

bool starts_with_die(std::string_view text);

/// Whether the first word is made of modifiers alone. That tells dFkh2 from a name such as dfire.
bool only_modifiers(std::string_view text);

}  // namespace dice
