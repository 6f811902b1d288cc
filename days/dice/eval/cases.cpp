#include "cases.hpp"

namespace dice {

using namespace tabletop;

void Cases::add(Value value, BigInt const& weight, BigInt const& total) {
  constexpr double rounding = 1e-14;  // so that a tiny share does not leave no risk at all
  if (value.risk > 0) cutoff->risk -= value.risk * (1 - approximate_ratio(weight, total) - rounding);
  if (value.endless_pool() != nullptr) {
    return add(demand_ == Demand::Dice ? value.cut() : value.as(Demand::Total), weight, total);
  }
  if (value.endless() != nullptr) return add_step({Transition::To::End, value}, weight, total);
  if (value.deferred() != nullptr) {
    if (value.deferred()->list.size() == 1) return add_step(std::move(value).take_step(), weight, total);
    Deferred& deferred = value.own_deferred();
    for (auto& [step, ways] : deferred.list) add_step(std::move(step), weight * ways, total * deferred.total);
    return;
  }
  require_alike(type_.value_or(value.type()), value.type());
  type_ = value.type();
  // A negative count forbids more than one total does, so it is the one to keep.
  if (value.restriction() != Value::Restriction::None && restriction_ != Value::Restriction::NegativeCount) {
    restriction_ = value.restriction();
  }
  if (demand_ == Demand::Dice && value.pool() != nullptr) {
    pools_.push_back({*value.pool(), weight, total});
    return;
  }
  demand_ = Demand::Total;
  if (value.certain() != nullptr) return totals_.add(*value.certain(), weight, total);
  add_total(value.outcomes(), weight, total);
}

void Cases::add_step(Transition&& step, BigInt const& weight, BigInt const& total) {
  step.value.risk = 0;
  if (total != steps_.total && steps_.total % total != 0) {
    BigInt const missing = total / gcd(total, steps_.total);
    for (auto& earlier : steps_.list) earlier.weight *= missing;
    steps_.total *= missing;
  }
  if (steps_.list.empty()) steps_.list.reserve(7);  // enough for a d6, and small enough for the allocator's quick path
  steps_.list.push_back({std::move(step), total == steps_.total ? weight : BigInt{weight * (steps_.total / total)}});
  if (steps_.list.size() >= next_merge_) merge_steps();
}

/// A few steps are quicker to follow twice than to compare, but a roll with many cases mostly has few different steps.
void Cases::merge_steps() {
  std::map<Transition, BigInt> merged;
  for (auto& [step, weight] : steps_.list) merged[std::move(step)] += weight;
  steps_.list.clear();
  for (auto const& [step, weight] : merged) steps_.list.push_back({step, weight});
  next_merge_ = 2 * steps_.list.size() + 32;
}

/// Neighbouring cases often end in one remembered roll, which is then mixed in only once.
void Cases::add_total(DieRoll const& roll, BigInt const& weight, BigInt const& total) {
  if (latest_ && &*latest_->roll.begin() == &*roll.begin() && latest_->total == total) {
    latest_->weight += weight;
    return;
  }
  if (latest_) totals_.add(latest_->roll, latest_->weight, latest_->total);
  latest_ = {roll, weight, total};
}

Value Cases::finish_ordinary() {
  if (demand_ == Demand::Total) {
    if (latest_) totals_.add(latest_->roll, latest_->weight, latest_->total);
    for (auto const& [pool, weight, total] : pools_) totals_.add(Value{pool}.typed(*type_).outcomes(), weight, total);
    return Value{totals_.finish(), restriction_}.typed(*type_);
  }
  Mixture<Pool> mixture;
  for (auto const& [pool, weight, total] : pools_) mixture.add(pool, weight, total);
  return Value{Pool::mix(mixture.finish()), restriction_}.typed(*type_);
}

Value Cases::finish() {
  if (steps_.list.empty()) return finish_ordinary();
  if (type_) {
    BigInt rest = steps_.total;
    for (auto const& step : steps_.list) rest -= step.weight;
    steps_.list.push_back({{Transition::To::End, finish_ordinary()}, rest});
  }
  if (std::ranges::any_of(steps_.list, [](auto const& step) { return step.outcome.to != Transition::To::End; })) {
    return Value{std::move(steps_)};
  }
  merge_steps();
  std::vector<Weighted<Endless>> rolls;
  for (auto const& [step, weight] : steps_.list) {
    require_alike(nullptr, step.value.type());
    rolls.push_back({step.value.amount(), weight});
  }
  return Endless::mix(rolls);
}

}  // namespace dice
