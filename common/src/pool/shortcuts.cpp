#include <tabletop/shortcuts.hpp>

#include "pool_node.hpp"

namespace tabletop {

Moments roll_n(DieRoll const& count, Moments const& die) {
  Rational const dice = mean(count.transform([](Int n) { return n < 0 ? checked_subtract(0, n) : n; }));
  return {mean(count) * die.mean, dice * die.variance + variance(count) * die.mean * die.mean};
}

RunningTotals::RunningTotals(DieRoll const& roll) : roll_{roll}, totals_(1) {
  BigInt total;
  for (std::ptrdiff_t passed = 0; auto const& entry : roll) {
    total += entry.weight;
    if (++passed % interval == 0) totals_.push_back(total);
  }
}

BigInt RunningTotals::weight_of_first(std::ptrdiff_t outcomes) const {
  BigInt total = totals_[static_cast<std::size_t>(outcomes / interval)];
  for (std::ptrdiff_t i = outcomes - outcomes % interval; i < outcomes; ++i) total += roll_.begin()[i].weight;
  return total;
}

DieRoll RunningTotals::around(std::vector<Int> numbers) const {
  std::ranges::sort(numbers);
  std::vector<Weighted<Int>> stretches;
  auto start = roll_.begin();
  auto const end_stretch = [&](auto end) {
    if (end <= start) return;
    stretches.push_back(
        {start->outcome, weight_of_first(end - roll_.begin()) - weight_of_first(start - roll_.begin())});
    start = end;
  };
  for (Int const number : numbers) {
    auto const [first, last] = std::ranges::equal_range(roll_, number, {}, &Weighted<Int>::outcome);
    end_stretch(first);
    end_stretch(last);
  }
  end_stretch(roll_.end());
  return DieRoll::from_sorted(std::move(stretches));
}

}  // namespace tabletop
