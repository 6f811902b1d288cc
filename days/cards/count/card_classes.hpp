// Equivalence classes of cards: what a line must remember before each move. It is worked out backwards, from the
// question.
//
// In `draw 7; mulligan unless land >= 2; draw until key: size`, the first hand tells lands, keys and the rest apart.
// After the mulligan a land is as good as any card but a key, so from there on they are counted together.
#pragma once

#include "counter.hpp"

namespace cards {

/// What is remembered at one point of a line. A slot counts one class of cards in one area.
struct Layout {
  /// The slot of a kind that cannot be there, or in an area that is forgotten.
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  [[nodiscard]] std::size_t slot_of(Area area, std::size_t kind) const {
    return by_kind[area].empty() ? none : by_kind[area][kind];
  }
  [[nodiscard]] Int classes_in(Area area) const { return std::ranges::count(slots, area, &Lot::area); }

  std::vector<Lot> slots;                         // each with the first kind of its class, and no count
  std::vector<std::vector<std::size_t>> by_kind;  // for each area, the slot of each kind
};

/// One before each move, and one at the end. There is a counter for each of those too. It fails at an item whose cards
/// are not alike.
std::vector<Layout> layouts_of(Script const& script, std::span<Counter const> counters, Situation const& situation);

}  // namespace cards
