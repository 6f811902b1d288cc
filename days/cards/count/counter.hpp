// Counting hands without listing them.
//
// Cards that a formula cannot tell apart merge into one stage. The fold then decides how many of each stage go to each
// pile, and its state is just the formula's cells. An action is run as soon as its last card has been seen, so that
// hands which differ only in what no longer matters are counted together from there on.
#pragma once

#include <deque>

#include "compile.hpp"
#include "stages.hpp"

namespace cards {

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

/// Cards that are still to be taken from the deck.
struct Pile {
  std::size_t step;
  bool to_hand;
  Int size;
};

class Counter {
 public:
  Counter(Formula formula, DeckState const& deck) : formula_{std::move(formula)}, stages_{formula_, deck} {}

  [[nodiscard]] Formula const& formula() const { return formula_; }
  [[nodiscard]] Partition partition(std::size_t holding) const { return partition_in(formula_, stages_, holding); }

  /// A position's counts are at first of all the deck's kinds. From now on they are of these.
  void follow_only(std::vector<std::size_t> const& kinds);

  /// The results for the cards as they lie. Any fault is thrown.
  [[nodiscard]] Values judge(Position const& position) const;

  /// The results once the piles have been taken. They may be faults.
  [[nodiscard]] Hands count(Position const& position, std::vector<Pile> const& piles) const;

  /// The same for one pile of each size, from the fewest to its own, in one walk. The formula must not read a size.
  [[nodiscard]] std::deque<Hands> count_each_size(Position const& position, Pile pile, Int fewest) const;

 private:
  Formula formula_;
  Stages stages_;
};

}  // namespace cards
