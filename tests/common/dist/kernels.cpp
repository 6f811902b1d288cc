// Each fast method against the plain one, on seeded dice of every shape.
#include <tabletop/pool.hpp>

#include "src/pool/pool_kernels.hpp"
#include "src/pool/query.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;
using namespace tabletop::detail;

namespace {

DieRoll plain_sum(Int n, DieRoll const& die) {
  DieRoll sum{0};
  for (Int i = 0; i < std::abs(n); ++i) sum = n > 0 ? combine(std::plus{}, sum, die) : combine(std::minus{}, sum, die);
  return sum;
}

DieRoll walked(Int n, DieRoll const& die, PoolQuery const& what) {
  return walk_queries({{die, die, n}}, {&what, 1}).transform([](auto const& answers) { return answers.front(); });
}

}  // namespace

TEST_CASE("fast: sums") {
  support::Picker pick{3};
  for (int i = 0; i < 300; ++i) {
    Int const n = pick.between(-2, 9);
    DieRoll const die = pick.die();
    DieRoll const a = plain_sum(n, die);
    DieRoll const b = plain_sum(pick.between(0, 6), pick.die());
    CHECK(n * die == a);
    CHECK(a + b == combine(std::plus{}, a, b));
  }
  DieRoll const lumpy =
      plain_sum(12, explode(d20, exactly(20), d20, 2)) + mult_dice(d6, d6);  // too many terms to recur on
  CHECK(3 * lumpy == plain_sum(3, lumpy));
  CHECK(40 * explode(d6, exactly(6), d6, 3) == plain_sum(40, explode(d6, exactly(6), d6, 3)));
}

TEST_CASE("fast: sparse sums stay sparse") {
  Budget const tiny{0.002};
  CHECK((d6 * 1000000 + d6).size() == 36);
  CHECK((3 * (d6 * 1000000000 + d(2))).size() == 64);
  CHECK(mean(d4 * (d6 * 1000000000)) == 8750000000);
}

TEST_CASE("fast: a random count of dice") {
  support::Picker pick{4};
  for (int i = 0; i < 300; ++i) {
    DieRoll const count = pick.die(-1).transform([](Int n) { return n % 9; });
    DieRoll const die = pick.die(-1);
    CHECK(count * die == count.and_then([&](Int n) { return plain_sum(n, die); }));
  }
}

TEST_CASE("fast: comparisons and extremes") {
  support::Picker pick{5};
  for (int i = 0; i < 300; ++i) {
    std::array const rolls{pick.die(), pick.die(), pick.die()};
    std::array const relations{static_cast<Relation>(pick.between(0, 5)), static_cast<Relation>(pick.between(0, 5))};
    CHECK(compare(rolls, relations) == rolls[1].and_then([&](Int middle) {
      auto const holds = [&](Int a, Int b) {
        return Int{where(relations[0], middle)(a) && where(relations[1], b)(middle)};
      };
      return combine(holds, rolls[0], rolls[2]);
    }));
    CHECK(max_dice(rolls[0], rolls[1]) == combine(std::ranges::max, rolls[0], rolls[1]));
    CHECK(min_dice(rolls[0], rolls[1]) == combine(std::ranges::min, rolls[0], rolls[1]));
  }
}

TEST_CASE("fast: keeps") {
  support::Picker pick{6};
  for (int i = 0; i < 400; ++i) {
    DieRoll const die = i % 20 == 0 ? explode(d4, exactly(4), d4, 5) : pick.die();
    if (die.is_certain()) continue;
    Int const n = pick.between(2, i % 10 == 0 ? 30 : 9);
    Int const k = pick.between(1, n - 1);
    bool const highest = i % 3 != 0;
    DieRoll const kept = walked(n, die, {.terms = {Scoring{}}, .keeps = {{highest, false, k}}});
    CHECK(dense_keep(n, die, k, highest) == kept);
    Int const cap = k * die.min() - 1 + i % (k * (die.max() - die.min()) + 3);
    auto const capped = [&](Int sum) { return std::min(sum, cap); };
    CHECK(dense_keep(n, die, k, highest, cap).value_or(DieRoll{0}).transform(capped) == kept.transform(capped));
    CHECK(order_statistic(n, die, k) ==
          walked(n, die, {.terms = {Scoring{}}, .keeps = {{true, true, k - 1}, {true, false, 1}}}));
  }
}

TEST_CASE("fast: dice of several sizes in one heap") {
  support::Picker pick{8};
  for (int i = 0; i < 300; ++i) {
    DieRoll const largest = i % 2 == 0 ? d8 : pick.die();
    std::vector<Pool> parts;
    for (Int const top : {largest.max(), pick.between(largest.min(), largest.max()), largest.min() + i % 3}) {
      parts.emplace_back(pick.between(1, 4), largest.given(at_most(top)));
    }
    Pool const pool = Pool::join(parts).drop_highest(pick.between(0, 3)).keep_highest(pick.between(1, 9));
    // The fold keeps a heap for each kind.
    CHECK(sum(pool) == fold(pool, Int{0}, [](Int total, Int face, Int count) { return total + face * count; }));
    CHECK(largest_set(pool) == fold(pool, Int{0}, [](Int most, Int, Int count) { return std::max(most, count); }));
  }
  Budget const small{0.2};
  CHECK(sum(Pool::join({{20, d6}, {20, d8}, {20, d10}}).keep_highest(30)).max() == 20 * 10 + 10 * 8);
}

TEST_CASE("fast: sets and runs") {
  for (Int sides = 2; sides <= 9; ++sides) {
    for (Int n = 1; n <= 14; ++n) {
      CAPTURE(n, sides);
      CHECK(fair_largest_set(n, d(sides)) == walked(n, d(sides), {PoolQuery::Of::LargestSet}));
      CHECK(fair_longest_run(n, d(sides)) == walked(n, d(sides), {PoolQuery::Of::LongestRun}));
    }
  }
  CHECK(!fair_longest_run(3, d6 * 2));
  CHECK(!fair_largest_set(3, d6 + d6));
}

TEST_CASE("fast: several scores as the digits of one") {
  support::Picker pick{7};
  for (int i = 0; i < 100; ++i) {
    DieRoll const die = i == 0 ? d6 * 100000000000000000 : pick.die();  // the first is too wide for that
    Int const n = pick.between(1, 6);
    std::vector<PoolQuery> const queries{{.terms = {{at_least(2)}}},
                                         {.terms = {Scoring{}}},
                                         {.terms = {{exactly(1)}}},
                                         {.terms = {{!exactly(die.max())}}}};
    CHECK(query_together(Pool{n, die}, queries) == walk_queries({{die, die, n}}, queries));
  }
}
