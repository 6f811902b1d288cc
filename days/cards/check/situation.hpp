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

/// How many cards there are of each kind that a line follows.
using Counts = std::vector<Int>;

/// Where the cards are between two steps.
struct Position {
  Counts deck, hand;
  std::vector<Counts> piles;  // as Script numbers them, and empty if it is not remembered

  /// A hand that is thrown back in a mulligan leaves the position with nothing in it.
  [[nodiscard]] bool is_thrown_back() const { return deck.empty(); }

  auto operator<=>(Position const&) const = default;
  [[nodiscard]] auto key() const { return std::tie(deck, hand, piles); }
};

/// Before the first step.
Position start_of(Script const& script, Situation const& situation);

}  // namespace cards
