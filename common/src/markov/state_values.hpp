// What each state of a process is worth on average, exactly.
#pragma once

#include <tabletop/endless.hpp>

namespace tabletop::detail {

/// Its strongly connected components, each after all those that it can reach.
std::vector<std::vector<std::size_t>> components_of(Process const& moves);

/// Those of the factors.
enum class Signs : std::uint8_t { Kept, Ignored };

/// Solves `value(state) = mean over its moves of own(move) + factor^power * value(move.to)`. The process must be sure
/// to end. It throws `std::domain_error` if the factors make the values infinite, and gives nothing once one is longer
/// than `most_words`.
std::optional<std::vector<Rational>> values_of(Process const& moves, std::function<Rational(Move const&)> const& own,
                                               int power, Signs signs = Signs::Kept,
                                               double most_words = std::numeric_limits<double>::infinity());

/// The same where the moves' own values are approximate. Their errors add up along the way just as the values do.
std::vector<Approximation> approximate_values_of(Process const& moves,
                                                 std::function<Approximation(Move const&)> const& own, int power);

}  // namespace tabletop::detail
