// Any set of whole numbers, such as the faces 1, 2 and 5 to 8. A `Condition` is the simpler case of one range.
#pragma once

#include <algorithm>
#include <tabletop/numbers/integer.hpp>
#include <vector>

namespace tabletop {

class NumberSet {
 public:
  NumberSet(Condition condition) : outside_{condition.outside} { append(condition.low, condition.high); }
  /// The numbers in any of these ranges, which include their ends. They may overlap, and stand in any order.
  static NumberSet of(std::vector<std::pair<Int, Int>> ranges) {
    std::ranges::sort(ranges);
    NumberSet set = between(1, 0);
    for (auto const& [low, high] : ranges) set.append(low, high);
    return set;
  }

  bool operator()(Int value) const {
    return ((std::ranges::upper_bound(edges_, value) - edges_.begin()) % 2 == 1) != outside_;
  }
  NumberSet operator!() const {
    NumberSet others = *this;
    others.outside_ = !outside_;
    return others;
  }
  /// From here on, either every number is in it or none is.
  [[nodiscard]] Int settles_at() const { return edges_.empty() ? Condition{}.low : edges_.back(); }
  /// Of the descriptions, so that sets can be keys.
  auto operator<=>(NumberSet const&) const = default;

 private:
  /// The range starts no lower than any before it.
  void append(Int low, Int high) {
    if (low > high || edges_.size() % 2 == 1) return;  // in the second case, an earlier range has no end
    Int end = low;
    if (!edges_.empty() && low <= edges_.back()) {  // it carries on the last range
      end = edges_.back();
      edges_.pop_back();
    } else {
      edges_.push_back(low);
    }
    if (high != Condition{}.high) edges_.push_back(std::max(end, high + 1));
  }

  bool outside_;            // it holds the numbers that are not in the ranges
  std::vector<Int> edges_;  // where each range starts and, unless it has no end, the number after it
};

}  // namespace tabletop
