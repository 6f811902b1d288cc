// Where no heading says which cards are drawn from, the sizes of the blocks between blank lines may.
#pragma once

#include "decklist.hpp"

namespace cards {

inline constexpr Int commander_deck_size = 100;

/// Cards with no blank line among them.
struct Block {
  std::size_t first;  // in the entries
  bool headed;
  Int drawn = 0;  // how many of its cards are in the main deck
};

/// Sets aside what is plainly a sideboard or a commander. For any other blocks it gives the list a doubt.
void judge_blocks(Decklist& list, std::vector<Block> blocks, bool has_bare_heading);

}  // namespace cards
