// Equivalence classes of cards: what a line must remember after each step. It is worked out backwards, from the
// question.
//
// In `draw 7; mulligan unless land >= 2; draw until key: size`, the first hand tells lands, keys and the rest apart.
// After the mulligan a land is as good as any card but a key, so from there on they are counted together.
#pragma once

#include "counter.hpp"

namespace cards {

class CardClasses {
 public:
  /// There is a counter for each step, and then one for the question. It fails at an item whose cards are not alike.
  CardClasses(Script const& script, std::span<Counter const> counters, Position const& start);

  /// One of each sort of card that the line tells apart. Positions count these.
  [[nodiscard]] std::vector<std::size_t> const& kinds() const { return kinds_; }

  /// From counts of all the deck's kinds.
  [[nodiscard]] Position merged(Position position) const;

  /// Puts together whatever the rest of the line does not tell apart.
  void forget(Position& position, std::size_t after_step) const;

 private:
  /// How finely each place is looked at. An empty partition means not at all.
  struct Interest {
    Partition deck, hand;
    std::vector<Partition> piles;
  };

  static void add_interest(Counter const& counter, Interest& interest);
  void merge_alike_kinds();

  /// Turns numbers for all kinds into, for each of `kinds`, the place of the first that is like it.
  void shorten(Partition& partition) const;

  std::vector<Interest> after_;  // each step
  Partition line_;               // for each of the deck's kinds, its place in `kinds`
  std::vector<std::size_t> kinds_;
};

}  // namespace cards
