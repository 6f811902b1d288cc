// The slowest honest way to the odds of dice: list every ordered roll. It shares no code with the library.
#pragma once

#include "memory.hpp"

namespace naive {

using support::Int;
using support::Odds;

struct Die {
  std::vector<Int> faces;  // of the plain die, each equally likely
  Int value;

  auto operator<=>(Die const&) const = default;
};

using Dice = std::vector<Die>;
using Test = std::function<bool(Int)>;

/// Listing throws this once it has taken as many steps as were allowed.
struct TooMany : std::exception {};
inline Int steps_allowed = std::numeric_limits<Int>::max();

template <class T>
Odds<T> just(T value) {
  return {{std::move(value), 1}};
}

template <class T, class F>
auto then(Odds<T> const& odds, F next) {
  decltype(next(odds.begin()->first)) result;
  for (auto const& [before, p] : odds) {
    for (auto const& [after, q] : next(before)) {
      if (--steps_allowed < 0) throw TooMany{};
      result[after] += p * q;
    }
  }
  return result;
}

template <class T, class F>
auto map(Odds<T> const& odds, F f) {
  return then(odds, [&](T const& value) { return just(f(value)); });
}

template <class A, class B, class F>
auto both(Odds<A> const& a, Odds<B> const& b, F f) {
  return then(a, [&](A const& x) { return map(b, [&](B const& y) { return f(x, y); }); });
}

std::vector<Int> sides(Int count);
Odds<Dice> roll(Int count, std::vector<Int> const& faces);
Odds<Dice> join(Odds<Dice> const& a, Odds<Dice> const& b);

/// Replaces each die, independently, by what `change` makes of it.
Odds<Dice> each(Odds<Dice> const& pool, std::function<Odds<Dice>(Die const&)> const& change);

/// An empty test means the highest face.
Odds<Dice> explode(Die const& die, Test const& test, int depth);
Odds<Dice> compound(Die const& die, Test const& test, int depth);
Odds<Dice> reroll(Die const& die, Test const& test, bool repeat);

Dice keep(Dice const& dice, Int count, bool highest);

/// Of equal dice, the later ones go.
Dice without(Dice dice, Dice const& others);

/// One for each mix of faces, by size and then with the highest dice first. Of equal dice, it has the earlier ones.
std::vector<Dice> subsets(Dice const& dice);

Int sum(Dice const& dice);
Int count(Dice const& dice, Test const& test);
Int nth(Dice const& dice, Int rank);
Int largest_set(Dice const& dice);
Int longest_run(Dice const& dice);

}  // namespace naive
