// Exact weights, and the formats of exact numbers and of distributions.
#include <tabletop/dice.hpp>

#include "support/catch.hpp"

using namespace tabletop;

namespace {

enum class Coin : std::uint8_t { Heads, Tails };
std::string format_as(Coin coin) { return coin == Coin::Heads ? "heads" : "tails"; }

template <class W>
concept Weighs = requires(W weight) {
  weighted<bool>({{true, weight}, {false, 2}});
};
template <class W>
concept WeighsSorted = requires(W weight) {
  Dist<bool>::from_sorted({{false, 2}, {true, weight}});
};
template <class W>
concept PlanCases = requires(W weight, Mixture<Int> mixture) { mixture.add(d6, weight, 2); };
template <class W>
concept MakesFraction = requires(W part) {
  Rational{part, 2};
};

static_assert(Weighs<int> && Weighs<BigInt> && Weighs<Rational> && !Weighs<double> && !Weighs<float>);
static_assert(WeighsSorted<int> && !WeighsSorted<double> && PlanCases<int> && !PlanCases<double>);
static_assert(MakesFraction<int> && MakesFraction<BigInt> && !MakesFraction<double>);

}  // namespace

TEST_CASE("rational: compound assignments") {
  Rational value{1, 2};
  value += 1;
  value *= value;
  value -= Rational{1, 4};
  value /= 6;
  CHECK(value == Rational{1, 3});
}

TEST_CASE("rational: decimals are rounded exactly, and no format cuts a number short") {
  CHECK(fmt::format("{:.4f} {:f} {:.0f} {:.2f}", Rational{19, 118}, Rational{2, 3}, Rational{5, 2}, Rational{7}) ==
        "0.1610 0.666667 3 7.00");
  CHECK(fmt::format("{:.2f} {:.2f} {:.2f}", Rational{201, 200}, Rational{-201, 200}, Rational{-1, 300}) ==
        "1.01 -1.01 0.00");
  CHECK(fmt::format("{:.30f}", Rational{1, 3}) == "0." + std::string(30, '3'));
  CHECK(fmt::format("[{0:6.2f}] [{0:.<6.2f}] [{0:.^7}] [{0:>{1}}]", Rational{1, 4}, 4) ==
        "[  0.25] [0.25..] [..1/4..] [ 1/4]");
  for (std::string const format : {"{:.7}", "{:>9.7}", "{:.7s}", "{:.{}}", "{:.f}", "{:+.2f}", "{:08.2f}", "{:e}"}) {
    CAPTURE(format);
    CHECK_THROWS_AS(fmt::format(fmt::runtime(format), Rational{1, 3}, 2), fmt::format_error);
  }

  BigInt const large = BigInt{1} << 70;
  CHECK(fmt::format("{} {:>4}", large, large / large) == "1180591620717411303424    1");
  CHECK_THROWS_AS(fmt::format(fmt::runtime("{:.7}"), large), fmt::format_error);
}

TEST_CASE("dist: weights may be fractions, but not negative") {
  auto const expected = uniform({'a', 'a', 'a', 'b', 'b'});
  CHECK(weighted<char>({{'a', Rational{1, 2}}, {'b', Rational{1, 3}}}) == expected);
  CHECK(weighted<char>({{'a', 1}, {'b', Rational{2, 3}}, {'c', 0}}) == expected);
  CHECK(weighted(std::map<char, Rational>{{'a', {3, 10}}, {'b', {1, 5}}}) == expected);
  CHECK(weighted<char>({Weighted<char>{.outcome = 'a', .weight = 3}, Weighted<char>{'b', 2}}) == expected);
  CHECK(weighted<char>({{.outcome = 'a', .weight = 3}, {.outcome = 'b', .weight = 2}}) == expected);
  CHECK_THROWS_AS(weighted<char>({{'a', Rational{-1, 2}}}), std::domain_error);
  CHECK_THROWS_AS(DieRoll::from_sorted({{1, -5}}), std::domain_error);
  CHECK_THROWS_AS(DieRoll::from_sorted({{1, 0}, {2, -5}}), std::domain_error);
}

TEST_CASE("dist: three or more combined, outcomes that are fractions, and plain ints as dice") {
  CHECK(combine([](Int a, Int b, Int c, bool d) { return a + b - c + (d ? 1 : 0); }, d4, d6, d8,
                uniform({true, false})) == d4 + d6 - d8 + z(2));
  auto const inverse = d(3).transform([](Int n) { return Rational{1, n}; });
  CHECK(mean(inverse) == Rational{11, 18});
  CHECK(variance(inverse) == Rational{49, 108} - Rational{121, 324});
  CHECK(uniform({1, 2, 3}) + d6 == d(3) + d6);
  CHECK(2 * uniform({1, 2}) - uniform({true, false}) == 2 * d(2) - z(2));
  CHECK_THROWS_AS(certain(~std::uint64_t{0}) + d6, std::overflow_error);
}

TEST_CASE("dist: printing chances, and an enum by its format_as") {
  auto const coin = uniform({Coin::Heads, Coin::Tails, Coin::Tails});
  CHECK(fmt::format("{0}{0:p}", coin) == "heads: #\ntails: ##\nheads: 1/3\ntails: 2/3\n");
  CHECK(fmt::format("{:p}", certain(std::pair{std::vector{Coin::Heads, Coin::Tails}, 1})) ==
        "([heads, tails], 1): 1\n");
}
