// What the numbers of cards say about which of them are drawn from, where the headings leave that open.
#pragma once

#include "decklist.hpp"
#include "row.hpp"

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

/// The cards from one heading or comment to the next.
struct Section {
  Row const* heading;
  std::size_t first;  // in the entries
  bool is_unknown;
};

/// Gives the list a doubt if it has not the size that its main heading states, or would have a usual size only without
/// the cards under an unknown heading.
void judge_size(Decklist& list, std::span<Section const> sections, std::string_view stated);

}  // namespace cards
