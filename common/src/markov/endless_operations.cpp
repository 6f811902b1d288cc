// Making endless rolls from others. Each operation says how its questions follow from those about its parts.
#include "endless_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

using Methods = EndlessNode::Methods;

/// The sum of so many excesses, capped. Halving the count keeps every distribution as short as the cap.
DieRoll capped_sum(Int count, DieRoll const& excess, Int span) {
  if (count <= 1) return count == 1 ? excess : DieRoll{0};
  DieRoll const half = capped_sum(count / 2, excess, span);
  DieRoll const even = capped_at(half + half, span);
  return count % 2 == 0 ? even : capped_at(even + excess, span);
}

/// The higher or the lower. Capping both rolls caps either.
Methods extreme(Endless const& a, Endless const& b, DieRoll (*of_rolls)(DieRoll const&, DieRoll const&)) {
  Methods methods{.magnitude = [=] { return a.magnitude() + b.magnitude(); },
                  .below =
                      [=](Int cap, Rounding& rounding) {
                        return of_rolls(just_capped(a, cap, rounding), just_capped(b, cap, rounding));
                      },
                  .cut = [=](Cutoff& at) { return of_rolls(a.cut(at), b.cut(at)); }};
  if (a.only_rises() && b.only_rises()) methods.least = of_rolls(DieRoll{a.min()}, DieRoll{b.min()}).min();
  return methods;
}

Approximation mean_square(Endless const& roll, Cutoff const& at) {
  return variance(roll, at) + mean(roll, at) * mean(roll, at);
}

}  // namespace

Endless Endless::mix(std::vector<Weighted<Endless>> const& cases) {
  if (cases.size() == 1) return cases.front().outcome;
  Process moves(1);
  for (auto const& [roll, weight] : cases) moves.front().push_back({std::nullopt, roll, weight});
  return sum_of_gains(moves);
}

Endless operator+(Endless const& a, Endless const& b) {
  if (a.ordinary() != nullptr && b.ordinary() != nullptr) return *a.ordinary() + *b.ordinary();
  Methods methods{.magnitude = [=] { return a.magnitude() + b.magnitude(); },
                  .below =
                      [=](Int cap, Rounding& rounding) {
                        return just_capped(a, checked_subtract(cap, b.min()), rounding) +
                               just_capped(b, checked_subtract(cap, a.min()), rounding);
                      },
                  .cut = [=](Cutoff& at) { return a.cut(at) + b.cut(at); },
                  .mean = [=](Cutoff const& at) { return mean(a, at) + mean(b, at); },
                  .variance = [=](Cutoff const& at) { return variance(a, at) + variance(b, at); }};
  if (a.only_rises() && b.only_rises()) methods.least = checked_add(a.min(), b.min());
  return EndlessNode::make(std::move(methods), std::max(depth_of(a), depth_of(b)));
}

Endless operator-(Endless const& a, Endless const& b) { return a + scaled(b, -1); }

Endless scaled(Endless const& roll, Int factor) {
  if (factor == 0 || factor == 1) return factor == 1 ? roll : DieRoll{0};
  if (roll.ordinary() != nullptr) return *roll.ordinary() * factor;
  Methods methods{
      .magnitude = [=] { return roll.magnitude() * Magnitude{std::abs(real(factor))}; },
      .below = [=](Int cap,
                   Rounding& rounding) { return just_capped(roll, ceil_divide(cap, factor), rounding) * factor; },
      .cut = [=](Cutoff& at) { return roll.cut(at) * factor; },
      .mean = [=](Cutoff const& at) { return mean(roll, at) * factor; },
      .variance = [=](Cutoff const& at) { return variance(roll, at) * factor * factor; }};
  if (factor > 0 && roll.only_rises()) methods.least = checked_multiply(roll.min(), factor);
  return EndlessNode::make(std::move(methods), depth_of(roll));
}

Endless divided(Endless const& roll, Int divisor) {
  if (divisor <= 0) throw std::domain_error{"the divisor of an endless roll must be positive"};
  auto const share = [=](DieRoll const& whole) {
    return whole.transform([=](Int n) { return floor_divide(n, divisor); });
  };
  if (roll.ordinary() != nullptr) return share(*roll.ordinary());
  Methods methods{
      .magnitude = [=] { return roll.magnitude(); },
      .below = [=](Int cap,
                   Rounding& rounding) { return share(just_capped(roll, checked_multiply(cap, divisor), rounding)); },
      .cut = [=](Cutoff& at) { return share(roll.cut(at)); }};
  if (roll.only_rises()) methods.least = floor_divide(roll.min(), divisor);
  return divisor == 1 ? roll : EndlessNode::make(std::move(methods), depth_of(roll));
}

Endless roll_n(DieRoll const& count, Endless const& roll) {
  if (roll.ordinary() != nullptr) return roll_n(count, *roll.ordinary());
  if (count.is_certain() && std::abs(real(count.min())) <= 1) return scaled(roll, count.min());
  auto const least_of = [=](Int n) { return checked_multiply(n, roll.min()); };
  Methods methods{.magnitude = [=] { return magnitude_of(count) * roll.magnitude(); }};
  if (count.min() >= 0 && roll.only_rises()) methods.least = std::min(least_of(count.min()), least_of(count.max()));
  methods.below = [=, least = methods.least](Int cap, Rounding& rounding) {
    Int const span = checked_subtract(cap, least.value_or(0));
    double const most = magnitude_of(count).most();
    Rounding each{rounding.tolerance / most, rounding.exact_work};
    DieRoll const one = excess_of(roll, span, each);
    rounding.error += most * each.error;
    DieRoll sum{0};
    Int summed = 0;
    return count.and_then([&](Int n) {
      sum = capped_at(sum + capped_sum(n - summed, one, span), span);
      summed = n;
      return capped_at(sum + least_of(n), cap);
    });
  };
  methods.cut = [=](Cutoff& at) {
    double const most = magnitude_of(count).most();
    Cutoff each{at.chance / most};
    DieRoll const one = roll.cut(each);
    at.risk += most * each.risk;
    return roll_n(count, one);
  };
  methods.mean = [=](Cutoff const& at) { return mean(count) * mean(roll, at); };
  methods.variance = [=](Cutoff const& at) {
    Approximation const each = mean(roll, at);
    Rational const rolls = mean(count.transform([](Int n) { return n < 0 ? checked_subtract(0, n) : n; }));
    return rolls * variance(roll, at) + variance(count) * each * each;
  };
  return EndlessNode::make(std::move(methods), depth_of(roll));
}

Endless max_dice(Endless const& a, Endless const& b) {
  if (a.ordinary() != nullptr && b.ordinary() != nullptr) return max_dice(*a.ordinary(), *b.ordinary());
  if (b.ordinary() != nullptr) return max_dice(b, a);
  Methods methods = extreme(a, b, max_dice);
  if (a.ordinary() != nullptr && b.only_rises()) {
    // The higher and the lower are the two rolls over again, and here the lower is ordinary. So damage less armour, as
    // in max(0, d6! - 3), needs no cut-off.
    methods.mean = [=](Cutoff const& at) { return mean(a, at) + mean(b, at) - mean(min_dice(a, b), at); };
    methods.variance = [=, of_mean = methods.mean](Cutoff const& at) {
      Approximation const centre = of_mean(at);
      return mean_square(a, at) + mean_square(b, at) - mean_square(min_dice(a, b), at) - centre * centre;
    };
  }
  return EndlessNode::make(std::move(methods), std::max(depth_of(a), depth_of(b)));
}

Endless min_dice(Endless const& a, Endless const& b) {
  if (a.ordinary() == nullptr && b.ordinary() != nullptr) return min_dice(b, a);
  if (a.ordinary() != nullptr && b.only_rises()) return min_dice(*a.ordinary(), b.capped(a.ordinary()->max()));
  return EndlessNode::make(extreme(a, b, min_dice), std::max(depth_of(a), depth_of(b)));
}

}  // namespace tabletop
