// Asking about endless rolls. All but the mean and the variance go through a capped roll or a cut one.
#include <cmath>

#include "endless_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// Even freeing the parts of a roll is a recursion, and that cannot be refused.
constexpr int deepest = 4000;

/// A mean or a variance: from those of the parts if there is a way, and otherwise from the cut roll.
Approximation figure_of(Endless const& roll, Cutoff const& cutoff,
                        std::optional<EndlessNode::Remembered<Approximation>>& known,
                        EndlessNode::Figure const& by_parts, Rational (*of_cut)(DieRoll const&),
                        double (Magnitude::*error)(double) const) {
  if (known && (known->value.within == 0 || known->cutoff.chance == cutoff.chance)) return known->value;
  Operation const operation;
  check_stack();
  Cutoff own{cutoff.chance};
  Approximation figure = by_parts ? by_parts(own) : of_cut(roll.cut(own));
  if (own.risk > 0) figure.within = (roll.magnitude().*error)(own.risk);
  known = {figure, own};
  return figure;
}

Rational exact(Approximation (*figure)(Endless const&, Cutoff const&), Endless const& roll) {
  Approximation const found = figure(roll, Cutoff{1e-3});
  if (found.within > 0) throw std::domain_error{"this figure has no exact method; ask for it inside settled(...)"};
  return found.value;
}

/// Fractions that take less than a millisecond are not worth avoiding.
constexpr double little_work = 1e6;

/// The least cap with less than this chance from there on. The roll's last outcome stands for all above it.
Int cap_leaving(DieRoll const& capped, Rational const& rest) {
  BigInt const too_much = times(capped.total(), rest.numerator());
  BigInt left = capped.total();
  auto last = capped.begin();
  while (times(left -= last->weight, rest.denominator()) >= too_much) ++last;
  return checked_add(last->outcome, 1);
}

/// The capped roll, with the cap raised until the chance of reaching it is below this; and that cap. The work rises
/// steeply with the cap, so the last rise is only as large as the tail's fall so far suggests, and the search itself is
/// left to floating point where that is allowed.
std::pair<DieRoll, Int> widened(Endless const& roll, Rational const& rest, Rounding& rounding) {
  double fall_before = 0;  // the logarithm of the chance, negated
  for (Int span = 8, rise = span;; span = checked_add(span, rise)) {
    Int const cap = checked_add(roll.min(), span);
    Rounding search{rounding.tolerance, little_work};
    DieRoll const capped = just_capped(roll, cap, search);
    Rational const reached = capped.probability(cap);
    Rational const wanted = search.error > 0 ? rest * Rational{99, 100} : rest;  // with room for that error
    if (reached < wanted) {
      if (search.error == 0 || rounding.exact_work <= little_work) {
        rounding.error += search.error;
        return {capped, cap};
      }
      Int const least_cap = cap_leaving(capped, wanted);
      return {just_capped(roll, least_cap, rounding), least_cap};
    }
    double const fall = -std::log(reached.to_double());
    double const foretold = real(rise) * (-std::log(rest.to_double()) - fall) / (fall - fall_before);
    rise = foretold >= 0 && foretold < real(span) / 2 ? static_cast<Int>(foretold) + span / 16 + 1 : span / 2;
    fall_before = fall;
  }
}

/// The roll, capped as low as the cut-off's chance allows.
DieRoll cut_by_capping(Endless const& whole, Cutoff& at) {
  Rounding rounding{at.chance, little_work};  // a cut roll is approximate anyway
  auto const [roll, cap] = widened(whole, fraction_of(at.chance), rounding);
  at.risk += rounding.error;
  if (roll.max() < cap) return roll;
  // The cap has grown in leaps, and every outcome that is kept is work for whatever comes next.
  BigInt rest;
  auto last = std::prev(roll.end());
  for (rest = last->weight;
       last != roll.begin() && approximate_ratio(rest + std::prev(last)->weight, roll.total()) <= at.chance;) {
    rest += (--last)->weight;
  }
  at.risk += std::max(approximate_ratio(rest, roll.total()), std::numeric_limits<double>::min());
  return capped_at(roll, last->outcome);
}

}  // namespace

Endless EndlessNode::make(Methods methods, int depth_of_parts, std::optional<DieRoll> const& ordinary) {
  if (depth_of_parts >= deepest) {
    throw LimitError{fmt::format("this is past the limit of {} endless rolls, one inside another", deepest)};
  }
  thread_local std::uint64_t serial = 0;
  return Endless{
      std::make_shared<EndlessNode const>(EndlessNode{std::move(methods), ordinary, depth_of_parts + 1, ++serial})};
}

DieRoll detail::capped_at(DieRoll const& roll, Int cap) {
  if (roll.max() <= cap) return roll;
  std::vector<Weighted<Int>> entries{roll.begin(), std::ranges::lower_bound(roll, cap, {}, &Weighted<Int>::outcome)};
  BigInt rest = roll.total();
  for (auto const& entry : entries) rest -= entry.weight;
  entries.push_back({cap, rest});
  return DieRoll::from_sorted(std::move(entries));
}

DieRoll detail::just_capped(Endless const& roll, Int cap, Rounding& rounding) {
  EndlessNode const& node = EndlessNode::of(roll);
  check_stack();
  if (node.ordinary) return capped_at(*node.ordinary, cap);
  if (cap <= roll.min()) return DieRoll{cap};
  if (node.widest && node.widest->first >= cap) return capped_at(node.widest->second, cap);
  Rounding own{rounding.tolerance, rounding.exact_work};
  DieRoll const capped = capped_at(node.methods.below(cap, own), cap);
  if (own.error == 0) node.widest.emplace(cap, capped);
  rounding.error += own.error;
  return capped;
}

DieRoll detail::excess_of(Endless const& roll, Int span, Rounding& rounding) {
  bool const is_whole = roll.ordinary() != nullptr && real(roll.ordinary()->max()) - real(roll.min()) < real(span) / 2;
  DieRoll const capped = is_whole ? *roll.ordinary() : just_capped(roll, checked_add(roll.min(), span), rounding);
  return roll.min() == 0 ? capped : capped - roll.min();
}

DieRoll detail::exact_excess_of(Endless const& roll, Int span) {
  Rounding none;
  return excess_of(roll, span, none);
}

Endless detail::deferred(std::optional<Int> least, std::function<Endless()> make, EndlessNode::Figure mean) {
  auto const whole = [make = std::move(make), made = std::make_shared<std::optional<Endless>>()] {
    return *made ? **made : made->emplace(make());
  };
  return EndlessNode::make({.least = least,
                            .magnitude = [=] { return whole().magnitude(); },
                            .below = [=](Int cap, Rounding& rounding) { return just_capped(whole(), cap, rounding); },
                            .cut = [=](Cutoff& at) { return whole().cut(at); },
                            .mean = std::move(mean),
                            .variance = [=](Cutoff const& at) { return tabletop::variance(whole(), at); }},
                           0);
}

Endless::Endless(DieRoll const& roll) : Endless{EndlessNode::make({.least = roll.min()}, 0, roll)} {}

Endless Endless::lazy(DieRoll const& roll) {
  return EndlessNode::make({.least = roll.min(),
                            .magnitude = [=] { return magnitude_of(roll); },
                            .below = [=](Int, Rounding&) { return roll; },
                            .mean = [=](Cutoff const&) { return mean(roll); },
                            .variance = [=](Cutoff const&) { return variance(roll); }},
                           0);
}

Endless Endless::with_mean(Approximation const& mean) {
  auto const refuse = []() -> Endless { throw std::logic_error{"only the mean of this roll is known"}; };
  return deferred(std::nullopt, refuse, [mean](Cutoff const&) { return mean; });
}

DieRoll const* Endless::ordinary() const { return node_->ordinary ? &*node_->ordinary : nullptr; }
bool Endless::only_rises() const { return node_->methods.least.has_value(); }

Int Endless::min() const {
  if (!node_->methods.least) throw std::domain_error{"this roll can fall as it goes on, so it must be cut off"};
  return *node_->methods.least;
}

DieRoll Endless::capped(Int cap) const {
  Cutoff none{0};
  return capped(cap, none);
}

DieRoll Endless::capped(Int cap, Cutoff& cutoff) const {
  Operation const operation;
  // Where the caps keep rising, as in a table of thresholds, going some way ahead saves starting afresh for each.
  Int ahead = 0;
  if (node_->widest && node_->widest->first < cap && !__builtin_add_overflow(cap, cap / 2 - min() / 2, &ahead)) {
    Rounding unused{cutoff.chance};
    just_capped(*this, ahead, unused);
  }
  Rounding rounding{cutoff.chance};
  DieRoll const roll = just_capped(*this, cap, rounding);
  cutoff.risk += rounding.error;
  return roll;
}

Magnitude Endless::magnitude() const {
  if (node_->ordinary) return magnitude_of(*node_->ordinary);
  Operation const operation;
  check_stack();
  if (!node_->magnitude) node_->magnitude = node_->methods.magnitude();
  return *node_->magnitude;
}

DieRoll Endless::cut(Cutoff& cutoff) const {
  if (node_->ordinary) return *node_->ordinary;
  auto& known = node_->cut;
  if (!known || (known->cutoff.risk > 0 && known->cutoff.chance != cutoff.chance)) {
    Operation const operation;
    check_stack();
    Cutoff own{cutoff.chance};
    DieRoll const roll = only_rises() ? cut_by_capping(*this, own) : node_->methods.cut(own);
    known = {roll, own};
  }
  cutoff.risk += known->cutoff.risk;
  return known->value;
}

std::strong_ordering operator<=>(Endless const& a, Endless const& b) {
  if (a.ordinary() != nullptr && b.ordinary() != nullptr) return key_order(*a.ordinary(), *b.ordinary());
  return std::pair{a.ordinary() == nullptr, a.node_->serial} <=> std::pair{b.ordinary() == nullptr, b.node_->serial};
}

Approximation mean(Endless const& roll, Cutoff const& cutoff) {
  EndlessNode const& node = EndlessNode::of(roll);
  return figure_of(roll, cutoff, node.mean, node.methods.mean, mean<Int>, &Magnitude::error_of_mean);
}

Approximation variance(Endless const& roll, Cutoff const& cutoff) {
  EndlessNode const& node = EndlessNode::of(roll);
  return figure_of(roll, cutoff, node.variance, node.methods.variance, variance<Int>, &Magnitude::error_of_variance);
}

Rational mean(Endless const& roll) { return exact(mean, roll); }
Rational variance(Endless const& roll) { return exact(variance, roll); }

Int quantile(Endless const& roll, Rational const& share) {
  if (roll.ordinary() != nullptr) return quantile(*roll.ordinary(), share);
  if (share < 0 || share >= 1) {
    throw std::domain_error{"an endless roll has no greatest outcome; ask for less than all"};
  }
  Operation const operation;
  Rounding none;
  return quantile(widened(roll, 1 - share, none).first, share);
}

std::optional<Int> quantile(Endless const& roll, Rational const& share, Cutoff const& cutoff) {
  if (roll.ordinary() != nullptr) return sure_quantile(*roll.ordinary(), share, cutoff.risk);
  if (share <= 0 || share >= 1) return sure_quantile(roll, share, cutoff.risk);
  Operation const operation;
  Rounding rounding{cutoff.chance, little_work};
  // The last outcome stands for many, so it must lie well beyond the share.
  auto const [capped, cap] = widened(roll, (1 - share) * Rational{9, 10}, rounding);
  auto const found = sure_quantile(capped, share, cutoff.risk + rounding.error);
  return found == cap ? std::nullopt : found;
}

DieRoll outcomes_until(Endless const& roll, Rational const& rest) {
  Cutoff none{0};
  return outcomes_until(roll, rest, none);
}

DieRoll outcomes_until(Endless const& roll, Rational const& rest, Cutoff& cutoff) {
  if (rest <= 0) throw std::domain_error{"the chance that is left must be more than 0"};
  Operation const operation;
  Rounding rounding{cutoff.chance};
  DieRoll const capped = widened(roll, rest, rounding).first;
  cutoff.risk += rounding.error;
  return capped_at(capped, cap_leaving(capped, rest));
}

std::function<Int(Random&)> sampler_of(Endless const& roll) {
  if (roll.ordinary() != nullptr) {
    return [sampler = std::make_shared<Sampler<Int>>(*roll.ordinary())](Random& random) { return (*sampler)(random); };
  }
  // A roll that reaches one stage's cap is made again in the next, among the outcomes from that cap on.
  struct Stage {
    Int span;
    Sampler<Int> sampler;
  };
  return [roll, stages = std::make_shared<std::vector<Stage>>()](Random& random) {
    Operation const operation;
    for (std::size_t at = 0;; ++at) {
      if (at == stages->size()) {
        Int const from = at == 0 ? 0 : stages->back().span;
        Int const span = checked_add(from, std::max<Int>(from / 2, 8));
        stages->push_back({span, Sampler{exact_excess_of(roll, span).given(at_least(from))}});
      }
      auto const& [span, sampler] = (*stages)[at];
      if (Int const excess = sampler(random); excess < span) return checked_add(roll.min(), excess);
    }
  };
}

}  // namespace tabletop
