// Counting hands without listing them.
//
// Cards that a formula cannot tell apart merge into one stage. The fold then decides how many of each stage go to each
// pile, and its state is just the formula's cells. An action is run as soon as its last card has been seen, so that
// hands which differ only in what no longer matters are counted together from there on.
#pragma once

#include <deque>

#include "stages.hpp"

namespace cards {

/// Cards that are still to be taken from the deck.
struct Pile {
  std::size_t move;
  std::vector<Area> to;
  Int size;
  bool is_last_card = false;  // of a draw that goes on until some condition
};

class Counter {
 public:
  Counter(Formula formula, DeckState const& deck) : formula_{std::move(formula)}, stages_{formula_, deck} {}

  [[nodiscard]] Formula const& formula() const { return formula_; }
  [[nodiscard]] Partition partition(std::size_t holding) const { return partition_in(formula_, stages_, holding); }

  /// The settled results, once the piles have been taken.
  [[nodiscard]] Hands count(Position const& position, std::vector<Pile> const& piles) const;

  /// As `count`, for each size of the first pile, from the fewest to its own, in one walk. The formula must have late
  /// sizes.
  [[nodiscard]] std::deque<Hands> count_each_size(Position const& position, std::vector<Pile> const& piles,
                                                  Int fewest) const;

 private:
  Formula formula_;
  Stages stages_;
};

}  // namespace cards
