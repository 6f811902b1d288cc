// What a line is played from, whether its hands are then counted or dealt.
#pragma once

#include "script.hpp"

namespace cards {

/// What is settled before a card is drawn.
struct Situation {
  DeckState const* deck;
  Ace ace;
  Int along_deck = 0;  // the steps that have been taken along the deck's range
  Int swept = 0;       // the count of the step that has a range
  Int mulligans = 0;

  [[nodiscard]] Int copies(DeckState::Stock const& kind) const { return kind.copies + kind.change * along_deck; }
};

/// The results of one hand, or the numbers on the way to them.
using Values = std::vector<Int>;
using Hands = tabletop::Dist<Values>;

/// So many like cards in one area. As a change to a position, the count may be negative.
struct Lot {
  Area area;
  std::size_t kind;
  Int count;
};

/// Where the cards are between two moves.
using Position = std::vector<Lot>;

Int cards_in(Position const& position, Area area);

/// Before the first move.
Position start_of(Situation const& situation);

}  // namespace cards
