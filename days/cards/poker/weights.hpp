// Reading the weight of some hands in a range, as the usual tools write it.
#pragma once

#include <optional>
#include <tabletop/numbers/rational.hpp>
#include <tabletop/scanner.hpp>

namespace cards {

/// `:0.5`, `:50%` or `@50`.
std::optional<tabletop::Rational> accept_weight(tabletop::Scanner& scanner);

/// The number in `[50]` or `[/50]`.
tabletop::Rational parse_percentage(tabletop::Scanner& scanner);

/// Whether a number and a `%` come next.
bool sees_percentage(tabletop::Scanner scanner);

}  // namespace cards
