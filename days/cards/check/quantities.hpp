// Building quantities, and reading the texts in quotes with which `poker` and shapes are compared.
#pragma once

#include "script.hpp"

namespace cards {

Quantity constant(Int number, Place place);

/// Its value, if it is whole numbers and operators alone. A divisor of zero gives nothing.
std::optional<Int> constant_in(Quantity const& quantity);

/// A figure of written numbers.
Quantity fraction(tabletop::Decimal decimal, Place place);
bool has_mean(Quantity const& figure);

/// `a op b`. Unless the operator is arithmetic, it is a condition.
Quantity joined(Quantity a, tabletop::OpToken op, Quantity b);

/// Adds a condition to those so far, with `and` or `or`.
void join_on(std::optional<Quantity>& so_far, Op word, Quantity next);

/// Both conditions, or the only one.
Quantity both_ends(Quantity low, std::optional<Quantity> high);

/// A number that is used as a condition means "at least one".
Quantity as_condition(Quantity quantity);

/// Fails for what can only stand alone.
Quantity as_number(Quantity quantity);

/// `a op b` for one of `+ - * / %`. With a mean on either side it is a figure.
Quantity arithmetic(Quantity a, tabletop::OpToken op, Quantity b);

/// Of a script's figure, given the mean of each quantity that it asks for.
tabletop::Approximation value_of(Quantity const& figure, std::vector<tabletop::Approximation> const& means);

/// Of written numbers, with + - * and / between them. It fails for anything else.
tabletop::Rational fixed_value(Quantity const& quantity);

/// The place of `"two pair"` among the names of `poker` or a table. `text` is null if it was not in quotes.
Quantity place_among(Quantity const& named, Expr const* text, Place place);

/// `poker`, for comparing with another.
Quantity with_kickers(Quantity poker);

/// That the shape is, or is not, `"4-3-3-3"`.
Quantity has_shape(Quantity shape, tabletop::OpToken op, Expr const* text);

}  // namespace cards
