#include "value.hpp"

#include <tabletop/pool_folds.hpp>

namespace dice {

using namespace tabletop;

namespace {

TupleRoll tuples_in(Value const& value) {
  value.shape()->require_arithmetic();
  return value.shape()->tuples_of(value.outcomes());
}

Value of_tuples(TupleRoll const& roll, Shape* shape) { return Value{shape->codes_of(roll)}.shaped(shape); }

DieRoll sum_of_codes(Pool const& pool, Shape& shape) {
  if (count_dice(pool) == DieRoll{1}) return sum(pool);
  shape.require_arithmetic();
  auto const add = [&](Shape::Tuple total, Int code, Int count) {
    for (std::size_t i = 0; i < total.size(); ++i) {
      total[i] = checked_add(total[i], checked_multiply(count, shape.tuple_of(code)[i]));
    }
    return total;
  };
  return shape.codes_of(fold(pool, Shape::Tuple(shape.places().size()), add));
}

}  // namespace

Value::Value(DieRoll const& total, Caveat caveat) : roll_{total.min()}, caveat_{caveat} {
  if (!total.is_certain()) roll_ = total;
}

Value::Value(Endless const& roll) : roll_{roll} {
  if (roll.ordinary() != nullptr) *this = *roll.ordinary();
}

Value::Value(Dist<Step> const& steps) : roll_{std::make_shared<Dist<Step> const>(steps)} {}

Value Value::shaped(Shape* shape) const {
  Value value = *this;
  value.shape_ = shape;
  return value;
}

Dist<Step> const* Value::steps() const {
  auto const* const steps = std::get_if<Steps>(&roll_);
  return steps != nullptr ? steps->get() : nullptr;
}

std::size_t Value::size() const {
  auto const* const total = std::get_if<DieRoll>(&roll_);
  return total != nullptr ? total->size() : 1;
}

DieRoll Value::outcomes() const {
  if (certain() != nullptr) return DieRoll{*certain()};
  if (pool() != nullptr) return shape_ == nullptr ? sum(*pool()) : sum_of_codes(*pool(), *shape_);
  if (endless() == nullptr) return std::get<DieRoll>(roll_);
  throw std::domain_error{
      "this roll is endless, so it can only be added to, compared with an ordinary roll, or asked for a figure such as "
      "its mean; for anything else, cap it, as in min(x, 100)"};
}

DieRoll Value::total() const {
  if (shape_ != nullptr) refuse_as_number(*shape_);
  return outcomes();
}

Endless Value::amount() const { return endless() != nullptr ? *endless() : total(); }

Value Value::as(Want want) const {
  return want == Want::Total && pool() != nullptr ? Value{outcomes()}.shaped(shape_) : *this;
}

std::strong_ordering operator<=>(Value const& a, Value const& b) {
  if (a.roll_.index() != b.roll_.index()) return a.roll_.index() <=> b.roll_.index();
  if (a.caveat_ != b.caveat_) return a.caveat_ <=> b.caveat_;
  if (a.shape_ != b.shape_) return std::compare_three_way{}(a.shape_, b.shape_);
  if (a.certain() != nullptr) return *a.certain() <=> *b.certain();
  if (a.pool() != nullptr) return *a.pool() <=> *b.pool();
  if (a.endless() != nullptr) return *a.endless() <=> *b.endless();
  if (a.steps() != nullptr) return key_order(*a.steps(), *b.steps());
  return key_order(std::get<DieRoll>(a.roll_), std::get<DieRoll>(b.roll_));
}

Value plus(Value const& a, Value const& b) {
  if (a.fixed() != nullptr && b.fixed() != nullptr) return checked_add(*a.fixed(), *b.fixed());
  if (b.steps() != nullptr) return plus(b, a);
  if (a.steps() != nullptr) {
    return Value{a.steps()->transform([&](Step step) {
      step.value = plus(step.value, b);
      return step;
    })};
  }
  if (a.shape() != nullptr || b.shape() != nullptr) {
    (a.shape() != nullptr ? a : b).shape()->require_arithmetic();
    require_alike(a.shape(), b.shape());
    return of_tuples(tuples_in(a) + tuples_in(b), a.shape());
  }
  if (a == 0 || b == 0) return (a == 0 ? b : a).as(Want::Total);
  if (a.endless() != nullptr || b.endless() != nullptr) return a.amount() + b.amount();
  return a.total() + b.total();
}

Value minus(Value const& a, Value const& b) {
  if (a.fixed() != nullptr && b.fixed() != nullptr) return checked_subtract(*a.fixed(), *b.fixed());
  if (b.shape() != nullptr) return plus(a, of_tuples(-tuples_in(b), b.shape()));
  if (a.shape() != nullptr || a.endless() != nullptr || a.steps() != nullptr) return plus(a, -b.total());
  return a.total() - b.total();
}

Value repeat(DieRoll const& count, Value const& roll) {
  if (roll.shape() != nullptr) return of_tuples(roll_n(count, tuples_in(roll)), roll.shape());
  if (roll.endless() != nullptr && count.min() >= 0) return roll_n(count, *roll.endless());
  return roll_n(count, roll.total());
}

void require_condition(Value const& value, Expr const& expr) {
  Condition const truth = between(0, 1);
  if (value.fixed() != nullptr && truth(*value.fixed())) return;
  DieRoll const total = expr.place.blame([&] { return value.total(); });
  if (truth(total.min()) && truth(total.max())) return;
  expr.place.fail(
      "this needs a condition, which is always 0 or 1; compare it with something, with spaces, as in d6! >= 4");
}

}  // namespace dice
