// Making endless rolls, and asking about them. All but the mean and the variance go through a capped roll.
#include "node.hpp"

#include <tabletop/cost.hpp>

namespace tabletop {

using namespace detail;

namespace {

/// Even freeing the parts of a roll is a recursion, and that cannot be refused.
constexpr int deepest = 4000;

DieRoll capped_at(DieRoll const& roll, Int cap) {
  return roll.max() <= cap ? roll : roll.transform([&](Int outcome) { return std::min(outcome, cap); });
}

Endless repeated(Int count, Endless const& roll) {
  if (count <= 1) return count == 1 ? roll : Endless{DieRoll{0}};
  Endless const half = repeated(count / 2, roll);
  return count % 2 == 0 ? half + half : half + half + roll;
}

/// The mean or the variance, both of which add up over a sum.
template <class OfPart>
Rational figure_of(EndlessNode const& node, std::unique_ptr<Rational const>& known, OfPart of_part,
                   Rational (Rule::*of_rule)() const) {
  if (known) return *known;
  Operation const operation;
  cost::descend();
  if (auto const* const roll = std::get_if<DieRoll>(&node.content)) {
    known = std::make_unique<Rational>(of_part(*roll));
  } else if (auto const* const sum = std::get_if<EndlessNode::Sum>(&node.content)) {
    known = std::make_unique<Rational>(of_part(sum->first) + of_part(sum->second));
  } else {
    known = std::make_unique<Rational>(std::invoke(of_rule, std::get<std::unique_ptr<Rule const>>(node.content)));
  }
  return *known;
}

/// The excess, with the cap raised until the chance of reaching it is small enough.
template <class SmallEnough>
DieRoll widened(Endless const& roll, SmallEnough small_enough) {
  auto const& widest = EndlessNode::of(roll).widest;
  for (Int span = std::max<Int>(widest ? widest->first : 0, 8);; span = checked_add(span, span / 2)) {
    DieRoll excess = excess_of(roll, span);
    if (small_enough(excess.probability(span))) return excess;
  }
}

}  // namespace

Endless EndlessNode::make(Content content, Int least, int depth) {
  if (depth > deepest) {
    throw LimitError{fmt::format("this is past the limit of {} endless rolls, one inside another", deepest)};
  }
  thread_local std::uint64_t serial = 0;
  cost::allocate();
  return Endless{std::make_shared<EndlessNode const>(
      EndlessNode{std::move(content), least, depth, ++serial, nullptr, nullptr, std::nullopt})};
}

DieRoll detail::excess_of(Endless const& roll, Int span) {
  EndlessNode const& node = EndlessNode::of(roll);
  cost::descend();
  if (node.widest && node.widest->first >= span) return capped_at(node.widest->second, span);
  auto const work_out = [&] {
    if (auto const* const ordinary = roll.ordinary()) return node.least == 0 ? *ordinary : *ordinary - node.least;
    auto const* const sum = std::get_if<EndlessNode::Sum>(&node.content);
    if (sum == nullptr) return std::get<std::unique_ptr<Rule const>>(node.content)->excess(span);
    return excess_of(sum->first, span) + excess_of(sum->second, span);
  };
  return node.widest.emplace(span, capped_at(work_out(), span)).second;
}

Endless::Endless(DieRoll const& roll) : Endless{EndlessNode::make(roll, roll.min(), 0)} {}

Endless Endless::mix(std::vector<Weighted<Endless>> const& cases) {
  if (cases.size() == 1) return cases.front().outcome;
  std::vector<std::vector<Move>> moves(1);
  for (auto const& [roll, weight] : cases) moves.front().push_back({std::nullopt, roll, weight});
  return sum_of_gains(std::move(moves));
}

DieRoll const* Endless::ordinary() const { return std::get_if<DieRoll>(&node_->content); }

Int Endless::min() const { return node_->least; }

DieRoll Endless::capped(Int cap) const {
  Operation const operation;
  if (ordinary() != nullptr) return capped_at(*ordinary(), cap);
  return cap <= min() ? DieRoll{cap} : excess_of(*this, checked_subtract(cap, min())) + min();
}

std::strong_ordering operator<=>(Endless const& a, Endless const& b) {
  if (a.ordinary() != nullptr && b.ordinary() != nullptr) return key_order(*a.ordinary(), *b.ordinary());
  return std::pair{a.ordinary() == nullptr, a.node_->serial} <=> std::pair{b.ordinary() == nullptr, b.node_->serial};
}

Endless sum_of_gains(std::vector<std::vector<Move>> moves) {
  Operation const operation;
  auto rule = std::make_unique<Rule const>(std::move(moves));
  Int const least = rule->least();
  if (!rule->is_endless()) return rule->excess(std::numeric_limits<Int>::max()) + least;
  int depth = 0;
  for (auto const& from_one_state : rule->moves()) {
    for (Move const& move : from_one_state) depth = std::max(depth, EndlessNode::of(move.gain).depth);
  }
  return EndlessNode::make(std::move(rule), least, depth + 1);
}

Endless operator+(Endless const& a, Endless const& b) {
  if (a.ordinary() != nullptr && b.ordinary() != nullptr) return *a.ordinary() + *b.ordinary();
  int const depth = std::max(EndlessNode::of(a).depth, EndlessNode::of(b).depth);
  return EndlessNode::make(EndlessNode::Sum{a, b}, checked_add(a.min(), b.min()), depth + 1);
}

Endless roll_n(DieRoll const& count, Endless const& roll) {
  if (count.min() < 0) throw std::domain_error{"the count of an endless roll cannot be negative"};
  Operation const operation;
  std::vector<Weighted<Endless>> cases;
  cases.reserve(count.size());
  for (auto const& [n, weight] : count) cases.push_back({repeated(n, roll), weight});
  return Endless::mix(cases);
}

Rational mean(Endless const& roll) {
  EndlessNode const& node = EndlessNode::of(roll);
  return figure_of(
      node, node.mean, [](auto const& part) { return mean(part); }, &Rule::mean);
}

Rational variance(Endless const& roll) {
  EndlessNode const& node = EndlessNode::of(roll);
  return figure_of(
      node, node.variance, [](auto const& part) { return variance(part); }, &Rule::variance);
}

Int quantile(Endless const& roll, Rational const& share) {
  if (roll.ordinary() != nullptr) return quantile(*roll.ordinary(), share);
  if (share < 0 || share >= 1) {
    throw std::domain_error{"an endless roll has no greatest outcome; ask for less than all"};
  }
  Operation const operation;
  DieRoll const excess = widened(roll, [&](Rational const& rest) { return rest <= 1 - share; });
  return checked_add(quantile(excess, share), roll.min());
}

DieRoll outcomes_until(Endless const& roll, Rational const& rest) {
  if (rest <= 0) throw std::domain_error{"the chance that is left must be more than 0"};
  Operation const operation;
  DieRoll const excess = widened(roll, [&](Rational const& chance) { return chance < rest; });
  BigInt const too_much = times(excess.total(), rest.numerator());
  BigInt left = excess.total();
  auto last = excess.begin();
  while (times(left -= last->weight, rest.denominator()) >= too_much) ++last;
  return capped_at(excess, checked_add(last->outcome, 1)) + roll.min();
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
        stages->push_back({span, Sampler{excess_of(roll, span).given(at_least(from))}});
      }
      auto const& [span, sampler] = (*stages)[at];
      if (Int const excess = sampler(random); excess < span) return checked_add(roll.min(), excess);
    }
  };
}

}  // namespace tabletop
