#include "value.hpp"

#include <tabletop/pool_folds.hpp>
#include <tabletop/shortcuts.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// Every tail call makes a value of one step, which is mostly taken apart at once. Using its memory again saves four
/// allocations each time.
thread_local std::shared_ptr<Deferred> spare_steps;

TupleRoll tuples_in(Value const& value) {
  value.type()->require_arithmetic();
  return value.type()->tuples_of(value.outcomes());
}

bool is_endless(Value const& value) { return value.endless() != nullptr || value.endless_pool() != nullptr; }

Value of_tuples(TupleRoll const& roll, OutcomeType* type) { return Value{type->codes_of(roll)}.typed(type); }

DieRoll sum_of_codes(Pool const& pool, OutcomeType& type) {
  if (count_dice(pool) == DieRoll{1}) return sum(pool);
  type.require_arithmetic();
  auto const add = [&](OutcomeType::Tuple total, Int code, Int count) {
    for (std::size_t i = 0; i < total.size(); ++i) {
      total[i] = checked_add(total[i], checked_multiply(count, type.tuple_of(code)[i]));
    }
    return total;
  };
  return type.codes_of(fold(pool, OutcomeType::Tuple(type.places().size()), add));
}

}  // namespace

Value::Value(DieRoll const& total, Restriction restriction) : roll_{total.min()}, restriction_{restriction} {
  if (!total.is_certain()) roll_ = total;
}

Value::Value(Endless const& roll) : roll_{roll} {
  if (roll.ordinary() != nullptr) *this = *roll.ordinary();
}

Value::Value(EndlessPool pool, Restriction restriction)
    : roll_{std::make_shared<EndlessPool>(std::move(pool))}, restriction_{restriction} {}
Value::Value(Deferred deferred) : roll_{std::make_shared<Deferred>(std::move(deferred))} {}

Deferred& Value::own_deferred() {
  auto& deferred = std::get<std::shared_ptr<Deferred>>(roll_);
  if (deferred.use_count() > 1) deferred = std::make_shared<Deferred>(*deferred);
  return *deferred;
}

Transition Value::take_step() && {
  Transition step = std::move(own_deferred().list.front().outcome);
  spare_steps = std::move(std::get<std::shared_ptr<Deferred>>(roll_));
  return step;
}

Value Value::typed(OutcomeType* type) const {
  Value value = *this;
  value.type_ = type;
  return value;
}

std::size_t Value::size() const {
  auto const* const total = std::get_if<DieRoll>(&roll_);
  return total != nullptr ? total->size() : 1;
}

Value Value::cut() const {
  if (endless_pool() != nullptr) return {endless_pool()->cut(*cutoff), restriction_};
  return endless() != nullptr ? Value{endless()->cut(*cutoff)} : *this;
}

DieRoll Value::outcomes() const {
  if (certain() != nullptr) return DieRoll{*certain()};
  if (pool() != nullptr) return type_ == nullptr ? sum(*pool()) : sum_of_codes(*pool(), *type_);
  return endless() != nullptr || endless_pool() != nullptr ? amount().cut(*cutoff) : std::get<DieRoll>(roll_);
}

DieRoll Value::total() const {
  if (type_ != nullptr) refuse_as_number(*type_);
  return outcomes();
}

Endless Value::amount() const {
  if (endless_pool() != nullptr) return sum(*endless_pool());
  return endless() != nullptr ? *endless() : total();
}

Approximation Value::mean() const {
  if (fixed() != nullptr) return *fixed();
  return is_endless(*this) ? tabletop::mean(amount(), *cutoff) : tabletop::mean(total());
}

Value Value::as(Demand demand) const {
  if (demand == Demand::Dice || certain() != nullptr || deferred() != nullptr || endless() != nullptr) return *this;
  if (endless_pool() != nullptr) return amount();
  if (demand == Demand::Moments && type_ == nullptr) {
    return pool() != nullptr ? lazy_sum(*pool()) : Endless::lazy(total());
  }
  return pool() != nullptr ? Value{outcomes()}.typed(type_) : *this;
}

std::strong_ordering operator<=>(Value const& a, Value const& b) {
  if (a.roll_.index() != b.roll_.index()) return a.roll_.index() <=> b.roll_.index();
  if (a.restriction_ != b.restriction_) return a.restriction_ <=> b.restriction_;
  if (a.type_ != b.type_) return std::compare_three_way{}(a.type_, b.type_);
  if (a.certain() != nullptr) return *a.certain() <=> *b.certain();
  if (a.pool() != nullptr) return *a.pool() <=> *b.pool();
  if (a.endless() != nullptr) return *a.endless() <=> *b.endless();
  if (a.endless_pool() != nullptr) return *a.endless_pool() <=> *b.endless_pool();
  if (a.deferred() != nullptr) return std::compare_three_way{}(a.deferred(), b.deferred());
  return key_order(std::get<DieRoll>(a.roll_), std::get<DieRoll>(b.roll_));
}

Value taking(Transition&& step) {
  if (!spare_steps) {
    Deferred deferred{{}, 1};
    deferred.list.push_back({std::move(step), 1});
    return Value{std::move(deferred)};
  }
  spare_steps->list.front().outcome = std::move(step);
  spare_steps->list.front().weight = spare_steps->total = 1;
  Value value = 0;
  value.roll_ = std::move(spare_steps);
  return value;
}

Value with_each_step(Value value, std::function<void(Transition&)> const& change) {
  for (auto& [step, weight] : value.own_deferred().list) change(step);
  value.risk = 0;
  return value;
}

Value plus(Value const& a, Value const& b) {
  if (a.fixed() != nullptr && b.fixed() != nullptr) return checked_add(*a.fixed(), *b.fixed());
  if (b.deferred() != nullptr) return plus(b, a);
  if (a.deferred() != nullptr) return with_each_step(a, [&](Transition& step) { step.value = plus(step.value, b); });
  if (a.type() != nullptr || b.type() != nullptr) {
    (a.type() != nullptr ? a : b).type()->require_arithmetic();
    require_alike(a.type(), b.type());
    return of_tuples(tuples_in(a) + tuples_in(b), a.type());
  }
  if (a == 0 || b == 0) return (a == 0 ? b : a).as(Demand::Total);
  if (is_endless(a) || is_endless(b)) return a.amount() + b.amount();
  return a.total() + b.total();
}

Value times(Value const& a, Int factor) {
  if (a.fixed() != nullptr) return checked_multiply(*a.fixed(), factor);
  if (a.deferred() == nullptr) return is_endless(a) ? Value{scaled(a.amount(), factor)} : Value{a.total() * factor};
  return with_each_step(a, [&](Transition& step) {
    step.value = times(step.value, factor);
    step.factor = step.goes_on() ? checked_multiply(step.factor, factor) : 1;
  });
}

Value repeat(DieRoll const& count, Value const& roll) {
  cutoff->risk +=
      roll.risk * std::max(std::abs(static_cast<double>(count.min())), std::abs(static_cast<double>(count.max())));
  if (roll.type() != nullptr) return of_tuples(roll_n(count, tuples_in(roll)), roll.type());
  return is_endless(roll) ? Value{roll_n(count, roll.amount())} : Value{roll_n(count, roll.total())};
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
