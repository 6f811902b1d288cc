#include "value.hpp"

#include <tabletop/pool_folds.hpp>
#include <tabletop/shortcuts.hpp>

namespace dice {

using namespace tabletop;

namespace {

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
Value::Value(Conditioned conditioned) : roll_{std::make_shared<Conditioned>(std::move(conditioned))} {}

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
  if (demand == Demand::Dice || certain() != nullptr || conditioned() != nullptr || endless() != nullptr) return *this;
  if (endless_pool() != nullptr) return amount();
  if (demand != Demand::Total && type_ == nullptr) {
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
  if (a.conditioned() != nullptr) return std::compare_three_way{}(a.conditioned(), b.conditioned());
  return key_order(std::get<DieRoll>(a.roll_), std::get<DieRoll>(b.roll_));
}

double bytes_in(Value const& value) {
  if (value.size() == 1) return 500;
  return static_cast<double>(value.size() * (64 + mpz_sizeinbase(value.outcomes().total().get_mpz_t(), 2) / 8));
}

Value plus(Value const& a, Value const& b) {
  if (a.fixed() != nullptr && b.fixed() != nullptr) return checked_add(*a.fixed(), *b.fixed());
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
  return is_endless(a) ? Value{scaled(a.amount(), factor)} : Value{a.total() * factor};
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
