#include <set>
#include <tabletop/dice.hpp>
#include <tabletop/rules.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

Int roll_on(Roller& roll) { return roll(certain(true)) ? roll(certain(roll_on(roll))) : 0; }

}  // namespace

TEST_CASE("odds_of: it agrees with nested and_then, where later rolls depend on earlier ones") {
  support::Picker pick{12};
  for (int trial = 0; trial < 50; ++trial) {
    DieRoll const a = pick.die();
    DieRoll const b = pick.die();
    auto const nested = a.and_then([&](Int x) {
      if (x % 2 == 0) return certain(x);
      return (b + x).and_then([&](Int y) { return y > 2 ? a + x * y : certain(y); });
    });
    CHECK(nested == odds_of([&](auto& roll) {
            Int const x = roll(a);
            if (x % 2 == 0) return x;
            Int const y = roll(b + x);
            return y > 2 ? roll(a) + x * y : y;
          }));
  }
  CHECK(odds_of([](auto&) { return 'x'; }) == certain('x'));
}

TEST_CASE("odds_of: given conditions the whole rule, and stops the run") {
  // Of (1, 1), (1, 2) and (2, 2), two have x = 1. Inside and_then, the condition leaves x's own odds alone.
  auto const whole = odds_of([](auto& roll) {
    Int const x = roll(d(2));
    roll.given(roll(d(2)) >= x);
    return x;
  });
  auto const nested = d(2).and_then([](Int x) { return d(2).given(at_least(x)).transform([&](Int) { return x; }); });
  CHECK(whole.probability(1) == Rational{2, 3});
  CHECK(nested.probability(1) == Rational{1, 2});

  CHECK(odds_of([](auto& roll) {
          Int const divisor = roll(z(4));
          roll.given(divisor > 0);
          return floor_divide(12, divisor);
        }) == uniform<Int>({12, 6, 4}));
  CHECK_THROWS_AS(odds_of([](auto& roll) { return roll.given(roll(d6) > 6), 0; }), std::domain_error);
}

TEST_CASE("odds_of: a given belongs to its own rule, even inside another") {
  CHECK(odds_of([](auto& outer) {
          Int const x = outer(d4);
          return outer(odds_of([&](auto& inner) {
            outer.given(x > 2);
            inner.given(inner(d6) == 1);
            return x;
          }));
        }) == die_between(3, 4));
}

TEST_CASE("odds_of: take draws without replacement") {
  auto const pair = odds_of([](auto& roll) {
    std::multiset socks{'b', 'b', 'b', 'r', 'r'};
    return roll.take(socks) == roll.take(socks);
  });
  CHECK(pair.probability(true) == Rational{3 + 1, 10});
  CHECK_THROWS_AS(odds_of([none = std::vector<int>{}](auto& roll) mutable { return roll.take(none); }),
                  std::domain_error);
}

TEST_CASE("odds_of: a rule that remembers its runs, or never stops rolling, is refused") {
  CHECK_THROWS_AS(odds_of([sides = 2](auto& roll) mutable { return roll(d(++sides)); }), std::domain_error);
  CHECK_THROWS_AS(odds_of([runs = 0](auto& roll) mutable { return runs++ == 0 ? roll(d6) : 0; }), std::domain_error);
  CHECK_THROWS_AS(odds_of(roll_on), LimitError);
  for (Int const last : {1, 6}) {
    Budget const budget{0.02};
    auto const until = [&](auto& roll) {
      while (roll(d6) != last) {
      }
      return 0;
    };
    CHECK_CONTAINS(thrown<LimitError>([&] { odds_of(until); }), "repeat_until");
  }
}

TEST_CASE("rules: coins, fixed repeats and ordered rolls") {
  CHECK(bernoulli(Rational{2, 7}).probability(true) == Rational{2, 7});
  CHECK(bernoulli(1) == certain(true));
  CHECK_THROWS_AS(bernoulli(Rational{8, 7}), std::domain_error);

  CHECK(repeat_n(5, 0, [](Int sum) { return d6 + sum; }) == 5 * d6);
  CHECK(repeat_n(0, 7, [](Int sum) { return d6 + sum; }) == DieRoll{7});
  CHECK_THROWS_AS(repeat_n(-1, 0, certain<Int>), std::domain_error);
  Budget const budget{0.1};
  auto const lists = replicate_ordered(3, uniform({'a', 'a', 'b'}));
  CHECK(lists.size() == 8);
  CHECK(lists.probability({'b', 'a', 'a'}) == Rational{4, 27});
  CHECK_THROWS_AS(repeat_n(std::numeric_limits<Int>::max(), 0, certain<Int>), LimitError);
}

TEST_CASE("rules: a choice goes by the mean, and takes the first among equals") {
  CHECK(mean(d6.and_then([](Int r) { return choose_max({DieRoll{r}, d6}); })) == Rational{17, 4});
  CHECK(mean(d6.and_then([](Int r) { return choose_min({DieRoll{r}, d6}); })) == Rational{11, 4});
  CHECK(choose_max({d(7), DieRoll{4}}) == d(7));
  CHECK(choose_min(std::vector{DieRoll{4}, d(7)}) == DieRoll{4});
  CHECK(choose_max({d12, 2 * d6}) == 2 * d6);
  CHECK(choose_max({d12, 2 * d6}, at_least(11)) == d12);
  CHECK_THROWS_AS(choose_max(std::vector<DieRoll>{}), std::domain_error);
}

TEST_CASE("rules: counting equally likely worlds") {
  CHECK(count_worlds((3 * d6).probability(4), 6, 3) == 3);
  CHECK(count_worlds(Rational{1, 2}, 2, 100) == BigInt{1} << 99);
  CHECK_THROWS_AS(count_worlds(Rational{1, 5}, 6, 3), std::domain_error);
}
