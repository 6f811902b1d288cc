// From quantities to a formula.
#pragma once

#include "formula.hpp"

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

/// It has a result for each quantity, or for each place of a shape.
Formula compile(std::vector<Quantity const*> const& quantities, Situation const& situation);

}  // namespace cards
