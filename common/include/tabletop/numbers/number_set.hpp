// Any set of whole numbers, such as the faces 1, 2 and 5 to 8. A `Condition` is the simpler case of one range.
#pragma once

#include <tabletop/dice.hpp>
#include <utility>
#include <vector>

namespace tabletop {

class NumberSet {
 public:
  NumberSet(Condition condition) : whole_{condition} {}

  /// The numbers in any of these ranges, which include their ends. They may overlap, and stand in any order.
  static NumberSet of(std::vector<std::pair<Int, Int>> ranges);

  bool operator()(Int value) const { return gaps_.empty() ? whole_(value) : whole_(value) != in_gap(value); }
  NumberSet operator!() const;

  /// From here on, either every number is in it or none is.
  [[nodiscard]] Int settles_at() const;

  /// Of the descriptions, so that sets can be keys.
  auto operator<=>(NumberSet const&) const = default;

 private:
  [[nodiscard]] bool in_gap(Int value) const;

  Condition whole_;              // from the least member to the greatest
  std::vector<Condition> gaps_;  // within that, rising
};

// As those in dice.hpp that take a Condition.
bool can_show(DieRoll const& roll, NumberSet const& faces);
DieRoll reroll(DieRoll const& roll, NumberSet const& faces, DieRoll const& anew);
DieRoll explode(DieRoll const& roll, NumberSet const& faces, DieRoll const& extra, int depth,
                std::function<Int(Int)> const& score = std::identity{});

}  // namespace tabletop
