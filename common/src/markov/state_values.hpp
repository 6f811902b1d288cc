// What each state of a Markov chain is worth on average, exactly. For a game, this is policy evaluation.
#pragma once

#include <tabletop/endless.hpp>

namespace tabletop::detail {

/// Whether the factors count with their signs.
enum class Signs : std::uint8_t { Kept, Ignored };

/// Solves `value(state) = mean over its edges of own(edge) + factor^power * value(edge.to)`. The chain must be sure to
/// end. It throws `std::domain_error` if the factors make the values infinite, and gives nothing once one is longer
/// than `most_words`.
std::optional<std::vector<Rational>> values_of(StateGraph const& chain,
                                               std::function<Rational(StateGraph::Edge)> const& own, int power,
                                               Signs signs = Signs::Kept,
                                               double most_words = std::numeric_limits<double>::infinity());

/// As `values_of`, where the edges' own values are approximate. Their errors add up along the way as the values do.
std::vector<Approximation> approximate_values_of(StateGraph const& chain,
                                                 std::function<Approximation(StateGraph::Edge)> const& own, int power);

}  // namespace tabletop::detail
