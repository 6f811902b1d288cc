// Listing every hand of one size, up to suit isomorphism.
//
// Where neither the line nor the cards so far tell two suits apart, a hand is as good as the one with those suits
// exchanged. Only one of them is listed, with the weight of both. So the 270,725 hands of four come down to 16,432.
#pragma once

#include "card_classes.hpp"

namespace cards {

class HandLister {
 public:
  /// Gets the changes that a hand makes to the position, the ways to take it, and how many hands it stands for.
  using Visit = std::function<void(std::span<Lot const>, tabletop::BigInt const&, Int)>;

  HandLister(Script const& script, Take const& take, Layout const& layout, DeckState const& deck);

  void for_each_hand(Position const& position, Int size, Visit const& visit);

 private:
  using Pick = std::pair<std::size_t, Int>;  // a place among the lots of a block, and how many of it

  /// The lots of one suit, or all those that are not sorted by suit.
  struct Block {
    std::vector<Lot> lots;
    std::vector<Int> cards_from;              // each lot on, with those of the later blocks
    std::optional<std::size_t> twin;          // the last block before it that is as good
    Int twins_so_far = 1, equals_so_far = 1;  // with itself. Equal ones have the same picks too
    std::vector<Pick> picks;
    Int size = 0;  // of those
  };

  [[nodiscard]] std::size_t exchanged(std::size_t kind, Suit a, Suit b) const;
  [[nodiscard]] bool are_twins(Position const& position, Suit a, Suit b) const;
  void sort_into_blocks(Position const& position);
  void pick(std::size_t block, std::size_t first, Int wanted, tabletop::BigInt const& ways, Int copies);
  void end_block(std::size_t block, Int wanted, tabletop::BigInt const& ways, Int copies);

  Take const* take_;
  Layout const* layout_;
  DeckState const* deck_;
  std::vector<std::pair<Suit, Suit>> alike_;  // to the line
  Values counts_;                             // of the position, by slot
  std::vector<Block> blocks_;
  std::vector<Lot> changes_;
  Visit const* visit_ = nullptr;
};

/// Adds the changes that taking so many of one kind makes.
inline void add_taken(Take const& take, std::size_t kind, Int count, std::vector<Lot>& changes) {
  changes.push_back({take.from, kind, -count});
  for (Area const to : take.to) changes.push_back({to, kind, count});
}

}  // namespace cards
