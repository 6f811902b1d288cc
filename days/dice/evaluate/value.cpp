#include "value.hpp"

namespace dice {

using namespace tabletop;

Value::Value(DieRoll const& total, Caveat caveat) : roll_{total.min()}, caveat_{caveat} {
  if (!total.is_certain()) roll_ = total;
}

DieRoll Value::total() const {
  if (fixed() != nullptr) return DieRoll{*fixed()};
  return pool() != nullptr ? sum(*pool()) : std::get<DieRoll>(roll_);
}

Value Value::as(Want want) const { return want == Want::Total && pool() != nullptr ? Value{total()} : *this; }

double Value::heap_bytes() const {
  auto const* const total = std::get_if<DieRoll>(&roll_);
  if (total == nullptr) return pool() != nullptr ? cost::bytes_of_pool() : 0;
  return cost::bytes_of_dist(total->size(), total->total());
}

std::strong_ordering operator<=>(Value const& a, Value const& b) {
  if (a.roll_.index() != b.roll_.index()) return a.roll_.index() <=> b.roll_.index();
  if (a.caveat_ != b.caveat_) return a.caveat_ <=> b.caveat_;
  if (a.fixed() != nullptr) return *a.fixed() <=> *b.fixed();
  if (a.pool() != nullptr) return *a.pool() <=> *b.pool();
  return key_order(std::get<DieRoll>(a.roll_), std::get<DieRoll>(b.roll_));
}

void Cases::add(Value const& value, BigInt const& weight, BigInt const& total) {
  // A negative count forbids more than one total does, so it is the one to keep.
  if (value.caveat() != Value::Caveat::None && caveat_ != Value::Caveat::NegativeCount) caveat_ = value.caveat();
  if (want_ == Want::Dice && value.pool() != nullptr) {
    memory_.hold(weight, total);
    cost::allocate(2);
    cost::weights(2, total);
    pools_.push_back({*value.pool(), weight, total});
    return;
  }
  want_ = Want::Total;
  value.fixed() != nullptr ? totals_.add(*value.fixed(), weight, total) : totals_.add(value.total(), weight, total);
}

Value Cases::finish() {
  if (want_ == Want::Total) {
    for (auto const& [pool, weight, total] : pools_) totals_.add(sum(pool), weight, total);
    return {totals_.finish(), caveat_};
  }
  Mixture<Pool> mixture;
  for (auto const& [pool, weight, total] : pools_) mixture.add(pool, weight, total);
  return {Pool::mix(mixture.finish()), caveat_};
}

}  // namespace dice
