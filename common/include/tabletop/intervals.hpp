// Sets of whole numbers that are too large to list, kept as ranges.
#pragma once

#include <algorithm>
#include <tabletop/numbers/integer.hpp>
#include <vector>

namespace tabletop {

/// An interval includes both ends, and is empty if they are the wrong way round.
struct Interval {
  Int low, high;

  auto operator<=>(Interval const&) const = default;
};

/// As a range it gives its intervals, rising, and with a gap between each and the next.
class Intervals {
 public:
  Intervals() = default;
  Intervals(Int low, Int high) : Intervals{std::vector{Interval{low, high}}} {}

  /// The parts may overlap, and stand in any order.
  explicit Intervals(std::vector<Interval> parts) {
    std::ranges::sort(parts);
    for (auto const [low, high] : parts) {
      if (low > high) continue;
      if (empty() || (low > parts_.back().high && low - 1 > parts_.back().high)) parts_.push_back({low, high});
      parts_.back().high = std::max(parts_.back().high, high);
    }
  }

  [[nodiscard]] auto begin() const { return parts_.begin(); }
  [[nodiscard]] auto end() const { return parts_.end(); }
  [[nodiscard]] bool empty() const { return parts_.empty(); }

  // These throw `std::out_of_range` if it is empty.
  [[nodiscard]] Int min() const { return parts_.at(0).low; }
  [[nodiscard]] Int max() const { return parts_.at(parts_.size() - 1).high; }

  /// How many numbers it holds.
  [[nodiscard]] Int count() const {
    Int numbers = 0;
    for (auto const [low, high] : parts_) numbers = checked_add(numbers, checked_add(checked_subtract(high, low), 1));
    return numbers;
  }

  [[nodiscard]] bool contains(Int number) const {
    auto const part = std::ranges::lower_bound(parts_, number, {}, &Interval::high);
    return part != parts_.end() && part->low <= number;
  }

  [[nodiscard]] Intervals shifted(Int by) const {
    Intervals moved = *this;
    for (Interval& part : moved.parts_) part = {checked_add(part.low, by), checked_add(part.high, by)};
    return moved;
  }

  friend Intervals operator|(Intervals a, Intervals const& b) {
    a.parts_.insert(a.parts_.end(), b.parts_.begin(), b.parts_.end());
    return Intervals{std::move(a.parts_)};
  }
  friend Intervals operator&(Intervals const& a, Intervals const& b) { return a - b.others(); }
  friend Intervals operator-(Intervals const& a, Intervals const& b) { return (a.others() | b).others(); }
  Intervals& operator|=(Intervals const& other) { return *this = *this | other; }
  Intervals& operator&=(Intervals const& other) { return *this = *this & other; }
  Intervals& operator-=(Intervals const& other) { return *this = *this - other; }

  bool operator==(Intervals const&) const = default;

 private:
  /// Every Int that it does not hold.
  [[nodiscard]] Intervals others() const {
    using Limits = std::numeric_limits<Int>;
    Intervals gaps;
    Int from = Limits::min();
    for (auto const [low, high] : parts_) {
      if (low > from) gaps.parts_.push_back({from, low - 1});
      if (high == Limits::max()) return gaps;
      from = high + 1;
    }
    gaps.parts_.push_back({from, Limits::max()});
    return gaps;
  }

  std::vector<Interval> parts_;
};

}  // namespace tabletop
