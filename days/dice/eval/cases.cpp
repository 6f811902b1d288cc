#include "cases.hpp"

namespace dice {

using namespace tabletop;

void Cases::add(Value const& value, BigInt const& weight, BigInt const& total) {
  constexpr double rounding = 1e-14;  // so that a tiny share does not leave no risk at all
  if (value.risk > 0) cutoff->risk -= value.risk * (1 - approximate_ratio(weight, total) - rounding);
  add_weighed(value, weight, total);
}

void Cases::add_weighed(Value const& value, BigInt const& weight, BigInt const& total) {
  if (value.endless_pool() != nullptr) {
    return add_weighed(demand_ == Demand::Dice ? value.cut() : value.as(Demand::Total), weight, total);
  }
  if (value.endless() != nullptr) {
    endless_[*value.endless()] += Rational{weight, total};
    return;
  }
  if (Conditioned const* const part = value.conditioned()) {
    auto const& [chance, kept] = *part;
    if (chance < 1) rejected_ += Rational{weight, total} * (1 - chance);
    if (chance > 0) add_weighed(kept, weight * chance.numerator(), total * chance.denominator());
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

Value Cases::finish_kept() {
  if (endless_.empty()) return type_ ? finish_ordinary() : 0;
  if (type_) {
    require_alike(nullptr, *type_);
    Rational rest = 1 - rejected_;
    for (auto const& [roll, share] : endless_) rest -= share;
    endless_[finish_ordinary().amount()] += rest;
  }
  auto const rolls = weighted(endless_);
  return Endless::mix({rolls.begin(), rolls.end()});
}

Value Cases::finish() { return rejected_ == 0 ? finish_kept() : Value{Conditioned{1 - rejected_, finish_kept()}}; }

}  // namespace dice
