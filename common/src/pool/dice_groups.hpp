// A fixed list of independent dice, in groups of like ones. Every pool is a mixture of such lists, perhaps
// with some dice left out.
#pragma once

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
#include <tabletop/plain.hpp>
#include <tabletop/pool_folds.hpp>
#include <tabletop/pool_sets.hpp>

namespace tabletop::detail {

/// So many dice with the same odds. A die that has been looked at is one whose `showing` is certain.
struct LikeDice {
  DieRoll plain;  // what it is rolled anew as
  DieRoll showing;
  Int count;

  friend std::strong_ordering operator<=>(LikeDice const& a, LikeDice const& b);
  friend bool operator==(LikeDice const& a, LikeDice const& b) { return (a <=> b) == 0; }
};

using DiceGroups = std::vector<LikeDice>;

Int size_of(DiceGroups const& groups);

/// The dice of both, in a form that is the same whenever the order of the dice cannot matter.
DiceGroups joined(DiceGroups a, DiceGroups const& b);

/// The places that the keeps leave of so many dice, counted from 0 at the highest: 1 to 4 for 5d6dh1dl1.
Window window_of(std::span<Keep const> keeps, Int size);

inline Window reversed(Window window, Int size) { return {size - window.to, size - window.from}; }

/// Among dice on one face, the earlier come first.
Faces faces_of(DiceGroups const& groups, bool highest_first);

/// Once its 10 and 9 have been passed, a d10 is a d8. So where each die is the largest one with its top cut off, a walk
/// needs only one heap, and need not remember how many of each kind are left. For other dice it gives nothing.
std::optional<Faces> nested_faces(DiceGroups const& groups, bool highest_first);
bool are_nested(DiceGroups const& groups);

/// Every way that the kept dice can fall.
Dist<DiceGroups> list_kept(DiceGroups const& groups, Keep keep);

/// The dice after exploding, in one case for each number of dice that met the condition. Within a case they are
/// independent again: one case of 1d6! is a die that shows 6 and a die that shows 1 to 5.
Dist<DiceGroups> exploded(LikeDice const& group, NumberSet const& condition, int depth);

}  // namespace tabletop::detail
