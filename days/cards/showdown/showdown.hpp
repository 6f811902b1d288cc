// Hold'em to the river: what each player can expect of the pot.
#pragma once

#include <optional>

#include "cards/puzzle.hpp"

namespace cards {

/// Two different cards, the greater first.
using Hole = std::array<Card, 2>;

/// The hands that a player may have.
using Range = std::set<Hole>;

struct Showdown {
  std::vector<Range> players;  // at most nine
  std::vector<Card> board;     // so far
  std::vector<Card> seen;      // out of the deck, and not on the board
};

struct Equity {
  tabletop::Rational share, win, tie;
};

/// For each player, where every deal in which no card is used twice is equally likely. If there is none, it is empty.
std::vector<Equity> equities(Showdown const& showdown);

}  // namespace cards
