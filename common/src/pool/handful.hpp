// A handful is a fixed list of independent dice. Every pool is a mixture of handfuls, perhaps with some dice left out.
#pragma once

#include <tabletop/pool.hpp>

namespace tabletop::detail {

/// Like dice. A die that has been looked at is one whose `showing` is certain.
struct Group {
  DieRoll plain;  // what it is rolled anew as
  DieRoll showing;
  Int count;

  friend std::strong_ordering operator<=>(Group const& a, Group const& b);
  friend bool operator==(Group const& a, Group const& b) { return (a <=> b) == 0; }
};

using Handful = std::vector<Group>;

struct Keep {
  bool highest;
  bool drop;
  Int count;

  auto operator<=>(Keep const&) const = default;
};

Int size_of(Handful const& handful);

/// The dice of both, in a form that is the same whenever the order of the dice cannot matter.
Handful joined(Handful a, Handful const& b);

/// What the keeps leave of so many dice, counted from the highest.
Window window_of(std::span<Keep const> keeps, Int size);

inline Window reversed(Window window, Int size) { return {size - window.to, size - window.from}; }

/// Among dice on one face, the earlier come first.
Faces faces_of(Handful const& handful, bool highest_first);

/// Every way that the kept dice can fall.
Dist<Handful> list_kept(Handful const& handful, Keep keep);

/// The dice after exploding, by how many met the condition. Given that, they are independent again.
Dist<Handful> exploded(Group const& group, Condition condition, int depth);

}  // namespace tabletop::detail
