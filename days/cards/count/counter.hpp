// Counting hands without listing them.
//
// Cards that a formula cannot tell apart merge into one stage. The fold then decides how many of each stage go to each
// pile, and its state is just the formula's cells. An action is run as soon as its last card has been seen, so that
// hands which differ only in what no longer matters are counted together from there on.
#pragma once

#include <deque>

#include "formula.hpp"
#include "stages.hpp"

namespace cards {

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

  /// As `count`, for one pile of each size, from the fewest to its own, in one walk. The formula must not read a size.
  [[nodiscard]] std::deque<Hands> count_each_size(Position const& position, Pile pile, Int fewest) const;

 private:
  Formula formula_;
  Stages stages_;
};

}  // namespace cards
