// Best play in games whose positions can come back, such as "roll again, or stop?".
//
// A game is a Process in which some states are a player's choice among their moves. With the factor -1 and the gain 1,
// a move hands over to an opponent: my chance of winning is then 1 less theirs.
#pragma once

#include <tabletop/endless.hpp>
#include <tabletop/markov/solver.hpp>

namespace tabletop {

struct Play {
  Policy choices;
  Approximation value;  // the mean of all that is gained from the start. It is exact for a small game
  Endless total;        // what is gained under those choices
  double most_moves;    // a bound, perhaps infinite, on the mean number of moves under any nearly best choices
  double lead;  // each choice is proven to beat every other option by this much. It is not positive if any is close
};

/// Each choice gives its own state the highest or the lowest mean, given that all later choices do too. Only ways of
/// choosing that are sure to end count. It throws NeverEnds if there is none, and `std::domain_error` if the best mean
/// has no bound, or if more than the mean of `total` is asked for and a choice is too close to tell. The weights of a
/// choice's moves are ignored.
Play best_play(Process const& moves, std::vector<Turn> const& turns);
Play best_play(StateGraph graph, Gains gains);

}  // namespace tabletop
