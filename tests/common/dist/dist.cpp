#include <tabletop/dice.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

template <class T>
concept Multiplies = requires(T number) { d6* number; };
template <class T>
concept Adds = requires(T number) { number + d6; };
static_assert(Multiplies<int> && !Multiplies<double> && Adds<long> && !Adds<double>);
static_assert(!std::is_constructible_v<DieRoll, double> && !std::totally_ordered<DieRoll>);

DieRoll const early_global = d6 + 3;  // made before main, from a named die

}  // namespace

TEST_CASE("dist: long weights come to lowest terms, whatever primes they share") {
  auto const power = [](BigInt const& base, Int exponent) { return tabletop::detail::power(base, exponent); };
  for (Int const sides : {2, 6, 10, 15, 30, 14}) {
    BigInt const total = power(big(sides), 300);
    for (Int const base : {2, 3, 5, 7, 30}) {
      for (Int const exponent : {0, 1, 15, 16, 17, 90}) {
        BigInt const weight = power(big(base), exponent) * power(11, 60);
        if (weight >= total) continue;
        for (auto const& last : {weight, BigInt{total - weight}}) {
          CHECK(DieRoll::from_sorted({{0, total - last}, {1, last}}).total() == total / gcd(total, weight));
        }
      }
    }
  }
}

TEST_CASE("rational: lowest terms, and no division by zero") {
  CHECK(fmt::format("{} {} {:>4}", Rational{10, -216}, Rational{14, 2}, Rational{}) == "-5/108 7    0");
  CHECK(Rational{1, 6} + Rational{1, 3} == Rational{2, 4});
  CHECK((Rational{1, 2} - 2) / Rational{3, 4} * -Rational{1, 4} == Rational{1, 2});
  CHECK(Rational{1, 3} < Rational{1, 2});
  CHECK_THROWS_AS(Rational(1, 0), std::domain_error);
  CHECK_THROWS_AS(Rational{1} / 0, std::domain_error);
  BigInt const huge = BigInt{1} << 5000;
  CHECK(Rational{huge + 1, 4 * huge}.to_double() == 0.25);
}

TEST_CASE("dist: the monad laws hold, and the weights sum to the total") {
  support::Picker pick{1};
  for (int i = 0; i < 200; ++i) {
    std::array const table{pick.die(), pick.die(), pick.die(), pick.die()};
    auto const f = [&](Int n) { return table.at(static_cast<std::size_t>(floor_modulo(n, 3))); };
    auto const g = [&](Int n) { return n % 2 == 0 ? table[3] : DieRoll{n}; };
    DieRoll const m = pick.die();
    CHECK(certain(Int{i}).and_then(f) == f(i));
    CHECK(m.and_then(certain<Int>) == m);
    DieRoll const chained = m.and_then(f).and_then(g);
    CHECK(chained == m.and_then([&](Int n) { return f(n).and_then(g); }));
    CHECK(m.transform([](Int n) { return n / 2; }) == m.and_then([](Int n) { return DieRoll{n / 2}; }));

    BigInt sum;
    for (auto const& entry : chained) sum += entry.weight;
    CHECK(sum == chained.total());
    CHECK(std::ranges::adjacent_find(chained, std::greater_equal{}, &Weighted<Int>::outcome) == chained.end());
  }
}

TEST_CASE("dist: making, conditioning and asking") {
  CHECK(weighted<char>({{'b', 2}, {'a', 4}, {'c', 0}}) == uniform({'a', 'b', 'a'}));
  CHECK(uniform({1, 2}) != uniform({1, 2, 2}));
  CHECK(d6.given(at_most(4)) == d4);
  CHECK_THROWS_AS(d6.given(at_least(7)), std::domain_error);
  CHECK_THROWS_AS(uniform(std::vector<int>{}), std::domain_error);
  CHECK_THROWS_AS(weighted<int>({{1, 2}, {1, -1}}), std::domain_error);
  CHECK(combine(
            [](Int a, char b) {
              return std::pair{a, b};
            },
            d4, uniform({'x', 'y'}))
            .probability({2, 'y'}) == Rational{1, 8});

  CHECK(replicate(3, d6).size() == 56);
  CHECK(replicate(3, d6).probability({1, 2, 3}) == Rational{6, 216});
  CHECK(mean(d20) == Rational{21, 2});
  CHECK(variance(d20) == Rational{20 * 20 - 1, 12});
  CHECK(quantile(d6, {1, 2}) == 3);
  CHECK(quantile(d6, {51, 100}) == 4);
  CHECK(quantile(d6, 0) == 1);
  CHECK(quantile(d6, 1) == 6);
}

TEST_CASE("dice: the article's examples") {
  CHECK(fmt::format("{}", mult_dice(d4, d4)) ==
        "1 : #\n2 : ##\n3 : ##\n4 : ###\n6 : ##\n8 : ##\n9 : #\n12: ##\n16: #\n");
  CHECK(d6 + d6 + d6 == 3 * d6);
  CHECK(2 * d6 != d6 * 2);
  CHECK(d6 * 2 == uniform<Int>({2, 4, 6, 8, 10, 12}));
  CHECK(subst(0, 100, z10 * 10 + z10) == d100);
  CHECK(7 - d6 == d6);
  CHECK(-2 * d6 == -d6 - d6);
  CHECK(chance(3 * d6, at_least(16)) == Rational{5, 108});
  CHECK(chance(d20, std::greater{}, 3 * d6) == Rational{19, 40});
  CHECK(early_global == die_between(4, 9));
  CHECK(fmt::format("{}", 100 * d6).size() < std::size_t{501} * 80);  // the bars are scaled
}

TEST_CASE("dice: * is associative for counts that are not negative") {
  support::Picker pick{2};
  auto const count = [&] { return pick.die(0).transform([](Int n) { return n % 5; }); };
  for (int i = 0; i < 60; ++i) {
    DieRoll const a = count();
    DieRoll const b = count();
    DieRoll const c = pick.die().transform([](Int n) { return n % 11; });
    CHECK((a * b) * c == a * (b * c));
  }
  DieRoll const sign = uniform<Int>({-1, 1});
  CHECK((2 * sign) * d6 != 2 * (sign * d6));  // on the left, opposite counts cancel before any die is rolled
}

TEST_CASE("dice: outcomes never wrap round") {
  DieRoll const top{std::numeric_limits<Int>::max()};
  DieRoll const bottom{std::numeric_limits<Int>::min()};
  CHECK_THROWS_AS(top + d6, std::overflow_error);
  CHECK_THROWS_AS(-bottom, std::overflow_error);
  CHECK_THROWS_AS(2 * (top - d6), std::overflow_error);
  CHECK_THROWS_AS(d6 + std::numeric_limits<std::uint64_t>::max(), std::overflow_error);
  CHECK(-1 - bottom == top);
  CHECK((uniform({top.min(), bottom.min()}) + 0).size() == 2);
  CHECK_THROWS_AS(floor_divide(bottom.min(), -1), std::overflow_error);
}

TEST_CASE("sample: rolls follow the odds, and a seed repeats them") {
  // The total is near two thirds of 2^128, where taking a remainder would give the first outcome 2/3 and not 1/2.
  BigInt const third = (BigInt{1} << 128) / 3;
  Sampler const coin{weighted<Int>({{1, third}, {0, third + 1}})};
  Random random{7};
  Int heads = 0;
  for (int i = 0; i < 10000; ++i) heads += coin(random);
  CHECK(between(4750, 5250)(heads));  // five standard deviations

  // The standard gives this engine's 10,000th number as 9981545732273789042, whose top five bits are 17.
  Random standard;
  standard.discard(9999);
  CHECK(roll(d20, standard) == 18);
}
