// The places of a tuple can be the digits of one number, and then the fast sums of dice add tuples too. If the first
// place of a sum is at most 9, the tuple (2, 1) can be 12.
#include <tabletop/tuples.hpp>

namespace tabletop {
namespace {

using Tuple = std::vector<Int>;

Tuple tuple_sum(Tuple a, Tuple const& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = checked_add(a[i], b[i]);
  return a;
}

Tuple tuple_times(Int factor, Tuple tuple) {
  for (Int& place : tuple) place = checked_multiply(place, factor);
  return tuple;
}

/// The least and the greatest number in each place.
struct Bounds {
  Tuple low, high;

  [[nodiscard]] Int values(std::size_t place) const { return high[place] - low[place] + 1; }

  [[nodiscard]] bool fit_one_number() const {
    double all = 1;
    for (std::size_t i = 0; i < low.size(); ++i) all *= std::abs(detail::real(high[i]) - detail::real(low[i])) + 4;
    auto const is_modest = [](Int place) { return std::abs(detail::real(place)) < 0x1p52; };  // so the above is exact
    return all < 0x1p61 && std::ranges::all_of(low, is_modest) && std::ranges::all_of(high, is_modest);
  }
};

Bounds bounds_of(TupleRoll const& roll, std::size_t places) {
  Bounds bounds{roll.min(), roll.min()};
  for (auto const& [tuple, weight] : roll) {
    if (tuple.size() != places) throw std::domain_error{"these tuples have different numbers of places"};
    for (std::size_t i = 0; i < places; ++i) {
      bounds.low[i] = std::min(bounds.low[i], tuple[i]);
      bounds.high[i] = std::max(bounds.high[i], tuple[i]);
    }
  }
  return bounds;
}

/// The digits count up from `low`, and have room for all that is within `room`.
DieRoll as_digits(TupleRoll const& roll, Tuple const& low, Bounds const& room) {
  return roll.transform([&](Tuple const& tuple) {
    Int number = 0;
    for (std::size_t i = 0; i < tuple.size(); ++i) number = number * room.values(i) + (tuple[i] - low[i]);
    return number;
  });
}

TupleRoll from_digits(DieRoll const& roll, Bounds const& room) {
  return roll.transform([&](Int number) {
    Tuple tuple = room.low;
    for (std::size_t i = tuple.size(); i-- > 0; number /= room.values(i)) tuple[i] += number % room.values(i);
    return tuple;
  });
}

TupleRoll sum_of_tuples(Int n, TupleRoll const& die) {
  if (n < 0) return -sum_of_tuples(checked_subtract(0, n), die);
  auto const [low, high] = bounds_of(die, die.min().size());
  Bounds const room{tuple_times(n, low), tuple_times(n, high)};
  if (n == 0) return TupleRoll{room.low};
  if (room.fit_one_number()) return from_digits(n * as_digits(die, low, room), room);
  TupleRoll const half = sum_of_tuples(n / 2, die);
  return n % 2 == 0 ? half + half : half + half + die;
}

}  // namespace

TupleRoll operator+(TupleRoll const& a, TupleRoll const& b) {
  detail::Operation const operation;
  Bounds const left = bounds_of(a, a.min().size());
  Bounds const right = bounds_of(b, a.min().size());
  Bounds const room{tuple_sum(left.low, right.low), tuple_sum(left.high, right.high)};
  if (a.is_certain() || b.is_certain() || !room.fit_one_number()) return combine(tuple_sum, a, b);
  return from_digits(as_digits(a, left.low, room) + as_digits(b, right.low, room), room);
}

TupleRoll operator-(TupleRoll const& a) {
  return a.transform([](Tuple const& tuple) { return tuple_times(-1, tuple); });
}

TupleRoll roll_n(DieRoll const& count, TupleRoll const& die) {
  return count.and_then([&](Int n) { return sum_of_tuples(n, die); });
}

}  // namespace tabletop
