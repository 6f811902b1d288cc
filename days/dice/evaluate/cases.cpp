#include "cases.hpp"

namespace dice {

using namespace tabletop;

void Cases::add(Value const& value, BigInt const& weight, BigInt const& total) {
  if (value.steps() != nullptr || value.endless() != nullptr) {
    if (!steps_) steps_ = std::make_unique<Mixture<Step>>();
    steps_share_ += Rational{weight, total};
    if (value.steps() != nullptr) return steps_->add(*value.steps(), weight, total);
    return steps_->add(Step{Step::To::End, value}, weight, total);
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
  if (!steps_) return finish_ordinary();
  if (shape_) {
    BigInt const& total = steps_share_.denominator();
    steps_->add(Step{Step::To::End, finish_ordinary()}, BigInt{total - steps_share_.numerator()}, total);
  }
  Dist<Step> const steps = steps_->finish();
  if (std::ranges::any_of(steps, [](auto const& step) { return step.outcome.to != Step::To::End; })) {
    return Value{steps};
  }
  std::vector<Weighted<Endless>> rolls;
  for (auto const& [step, weight] : steps) {
    require_alike(nullptr, step.value.shape());
    rolls.push_back({step.value.amount(), weight});
  }
  return Endless::mix(rolls);
}

}  // namespace dice
