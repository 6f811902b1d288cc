// Reading the hands that a poker player may have.
#pragma once

#include <tabletop/scanner.hpp>

#include "showdown.hpp"

namespace cards {

/// A list such as `AhKh, QQ+:0.5, A2s-A5s`. All hands of a showdown have one size, which the first of them sets.
Range parse_range(tabletop::Scanner& scanner, std::optional<std::size_t>& hand_size);

/// `:0.5`, `:50%` or `@50`.
std::optional<tabletop::Rational> accept_weight(tabletop::Scanner& scanner);

/// The number in `[50]` or `[/50]`.
tabletop::Rational parse_percentage(tabletop::Scanner& scanner);

/// Whether a number and a `%` come next.
bool sees_percentage(tabletop::Scanner scanner);

}  // namespace cards
