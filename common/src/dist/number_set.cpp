#include <tabletop/numbers/number_set.hpp>

namespace tabletop {

NumberSet NumberSet::of(std::vector<std::pair<Int, Int>> ranges) {
  std::erase_if(ranges, [](auto const& range) { return range.first > range.second; });
  if (ranges.empty()) return !Condition{};
  std::ranges::sort(ranges);
  NumberSet set{between(ranges.front().first, ranges.front().second)};
  for (auto const& [low, high] : ranges) {
    Int& reached = set.whole_.high;
    if (low > reached && low - 1 > reached) set.gaps_.push_back(between(reached + 1, low - 1));
    reached = std::max(reached, high);
  }
  return set;
}

NumberSet NumberSet::operator!() const {
  NumberSet others = *this;
  others.whole_ = !whole_;
  return others;
}

Int NumberSet::settles_at() const {
  if (whole_.high < std::numeric_limits<Int>::max()) return whole_.high + 1;
  return gaps_.empty() ? whole_.low : gaps_.back().high + 1;
}

bool NumberSet::in_gap(Int value) const {
  auto const gap = std::ranges::lower_bound(gaps_, value, {}, &Condition::high);
  return gap != gaps_.end() && (*gap)(value);
}

}  // namespace tabletop
