// Any set of whole numbers, such as the faces 1, 2 and 5 to 8. A `Condition` is the simpler case of one range.
#pragma once

#include <tabletop/intervals.hpp>

namespace tabletop {

class NumberSet {
 public:
  NumberSet(Condition condition) : members_{condition.low, condition.high} {
    if (condition.outside) members_ = members_.others();
  }
  /// The numbers in any of these ranges, which include their ends. They may overlap, and stand in any order.
  static NumberSet of(std::vector<std::pair<Int, Int>> const& ranges) {
    std::vector<Interval> parts;
    parts.reserve(ranges.size());
    for (auto const& [low, high] : ranges) parts.push_back({low, high});
    return NumberSet{Intervals{std::move(parts)}};
  }

  bool operator()(Int value) const { return members_.contains(value); }
  NumberSet operator!() const { return NumberSet{members_.others()}; }
  /// From here on, either every number is in it or none is.
  [[nodiscard]] Int settles_at() const {
    Intervals const ending = (*this)(std::numeric_limits<Int>::max()) ? members_.others() : members_;
    return ending.empty() ? std::numeric_limits<Int>::min() : ending.max() + 1;
  }
  auto operator<=>(NumberSet const&) const = default;

 private:
  explicit NumberSet(Intervals members) : members_{std::move(members)} {}

  Intervals members_;
};

}  // namespace tabletop
