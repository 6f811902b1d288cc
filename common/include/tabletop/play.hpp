// Best play in games whose positions can come back, such as "roll again, or stop?".
//
// A game is a Process in which some states are a player's choice among their moves. With the factor -1 and the gain 1,
// a move hands over to an opponent: my chance of winning is then 1 less theirs.
#pragma once

#include <tabletop/endless.hpp>

namespace tabletop {

/// Who decides which move is made from a state.
enum class Turn : std::uint8_t { Chance, Highest, Lowest };

/// A Process with its turns, laid out for millions of moves, of which few differ but for where they lead.
struct Game {
  std::vector<Turn> turns;             // for each state
  std::vector<std::size_t> firsts{0};  // the place of each state's first move, and then the number of moves
  std::vector<std::size_t> targets;    // for each move. The number of states stands for being done
  std::vector<std::uint32_t> kind_of;  // for each move, a place in `kinds`
  std::vector<Move> kinds;             // whose own targets are ignored
};

Process process_of(Game const& game);

struct Play {
  std::vector<std::size_t> choices;  // for each state that is a choice, the place of its best move
  Approximation value;               // the mean of all that is gained from the start. It is exact for a small game
  Endless total;                     // what is gained under those choices
  double most_moves;  // a bound, perhaps infinite, on the mean number of moves under any nearly best choices
  double lead;  // each choice is proven to beat every other option by this much. It is not positive if any is close
};

/// Each choice gives its own state the highest or the lowest mean, given that all later choices do too. Only ways of
/// choosing that are sure to end count. It throws NeverEnds if there is none, and `std::domain_error` if the best mean
/// has no bound, or if more than the mean of `total` is asked for and a choice is too close to tell. The weights of a
/// choice's moves are ignored.
Play best_play(Process const& moves, std::vector<Turn> const& turns);
Play best_play(Game game);

}  // namespace tabletop
