#include "cases.hpp"

namespace dice {

using namespace tabletop;

void Cases::add(Value value, BigInt const& weight, BigInt const& total) {
  constexpr double rounding = 1e-14;  // so that a tiny share does not leave no risk at all
  if (value.risk > 0) cutoff->risk -= value.risk * (1 - approximate_ratio(weight, total) - rounding);
  if (value.endless_pool() != nullptr) {
    return add(want_ == Want::Dice ? value.cut() : value.as(Want::Total), weight, total);
  }
  if (value.endless() != nullptr) return add_step({Step::To::End, value}, weight, total);
  if (value.steps() != nullptr) {
    if (value.steps()->list.size() == 1) return add_step(std::move(value).take_step(), weight, total);
    Steps& steps = value.own_steps();
    for (auto& [step, ways] : steps.list) add_step(std::move(step), weight * ways, total * steps.total);
    return;
  }
  require_alike(shape_.value_or(value.shape()), value.shape());
  shape_ = value.shape();
  // A negative count forbids more than one total does, so it is the one to keep.
  if (value.caveat() != Value::Caveat::None && caveat_ != Value::Caveat::NegativeCount) caveat_ = value.caveat();
  if (want_ == Want::Dice && value.pool() != nullptr) {
    pools_.push_back({*value.pool(), weight, total});
    return;
  }
  want_ = Want::Total;
  if (value.certain() != nullptr) return totals_.add(*value.certain(), weight, total);
  add_total(value.outcomes(), weight, total);
}

void Cases::add_step(Step&& step, BigInt const& weight, BigInt const& total) {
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
  std::map<Step, BigInt> merged;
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
  if (want_ == Want::Total) {
    if (latest_) totals_.add(latest_->roll, latest_->weight, latest_->total);
    for (auto const& [pool, weight, total] : pools_) totals_.add(Value{pool}.shaped(*shape_).outcomes(), weight, total);
    return Value{totals_.finish(), caveat_}.shaped(*shape_);
  }
  Mixture<Pool> mixture;
  for (auto const& [pool, weight, total] : pools_) mixture.add(pool, weight, total);
  return Value{Pool::mix(mixture.finish()), caveat_}.shaped(*shape_);
}

Value Cases::finish() {
  if (steps_.list.empty()) return finish_ordinary();
  if (shape_) {
    BigInt rest = steps_.total;
    for (auto const& step : steps_.list) rest -= step.weight;
    steps_.list.push_back({{Step::To::End, finish_ordinary()}, rest});
  }
  if (std::ranges::any_of(steps_.list, [](auto const& step) { return step.outcome.to != Step::To::End; })) {
    return Value{std::move(steps_)};
  }
  merge_steps();
  std::vector<Weighted<Endless>> rolls;
  for (auto const& [step, weight] : steps_.list) {
    require_alike(nullptr, step.value.shape());
    rolls.push_back({step.value.amount(), weight});
  }
  return Endless::mix(rolls);
}

}  // namespace dice
