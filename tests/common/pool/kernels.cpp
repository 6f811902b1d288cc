// The fast methods for pools whose dice depend on each other, against going through every face or listing every roll.
#include <tabletop/bag.hpp>
#include <tabletop/pool_folds.hpp>
#include <tabletop/shortcuts.hpp>

#include "src/pool/query.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

DieRoll folded_sum(Pool const& pool) {
  return fold(pool, Int{0}, [](Int total, Int face, Int count) { return total + face * count; });
}

Pool some_kept(Pool const& pool, support::Picker& pick) {
  Int const count = pick.between(0, 3);
  return pick.one_of<Pool>({pool.keep_highest(count + 1), pool.keep_lowest(count + 1), pool.drop_lowest(count),
                            pool.drop_highest(count).drop_lowest(pick.between(1, 2))});
}

}  // namespace

TEST_CASE("fast: dropping from both ends") {
  support::Picker pick{21};
  for (int i = 0; i < 300; ++i) {
    Pool const pool =
        Pool{pick.between(3, 12), pick.die()}.drop_highest(pick.between(1, 5)).drop_lowest(pick.between(1, 5));
    CHECK(sum(pool) == folded_sum(pool));
  }
  Pool const long_weights = Pool{70, d6.transform([](Int face) { return face / 2; })}.drop_highest(3).drop_lowest(30);
  CHECK(sum(long_weights) == folded_sum(long_weights));
  for (Int const dice : {24, 25, 26, 49, 50, 51, 52}) {  // around the sizes at which weights take another word
    Pool const pool = Pool{dice, d6}.drop_highest(1).drop_lowest(2);
    CHECK(sum(pool) == folded_sum(pool));
  }
}

TEST_CASE("fast: keeping from dice that exploded, and changing dice that were kept") {
  support::Picker pick{22};
  for (int i = 0; i < 150; ++i) {
    Pool const dice{pick.between(1, 5), d(pick.between(3, 6))};
    Condition const faces = exactly(pick.between(1, 3));
    Pool const exploded = some_kept(dice.explode(faces, 2), pick);
    CHECK(sum(exploded) == folded_sum(exploded));

    Pool const kept = some_kept(dice, pick);
    auto const change = [&](Pool const& pool) {
      return i % 2 == 0 ? pool.explode(faces, 2).reroll_once(exactly(1)) : pool.compound(faces, 2);
    };
    Pool const plain = change(listed(kept));
    CHECK(sum(change(kept)) == sum(plain));
    CHECK(count(change(kept), at_least(3)) == count(plain, at_least(3)));
    CHECK(largest_set(change(kept)) == largest_set(plain));
  }
}

TEST_CASE("fast: looking again at kept pools that were joined") {
  support::Picker pick{23};
  int folded = 0;
  for (int i = 0; i < 60; ++i) {
    Pool const both =
        Pool::join({some_kept({pick.between(3, 5), d8}, pick), some_kept({pick.between(2, 4), d6}, pick)});
    Pool const kept = some_kept(both, pick);
    CHECK(sum(kept) == folded_sum(kept));
    CHECK(longest_run(both) == longest_run(listed(both)));
    folded += detail::fold_queries(both, std::array{detail::PoolQuery{detail::PoolQuery::Of::LongestRun}}) ? 1 : 0;
  }
  CHECK(folded > 10);
}

TEST_CASE("fast: a term for each face of like dice") {
  support::Picker pick{24};
  for (int i = 0; i < 200; ++i) {
    Pool const a{pick.between(0, 7), pick.die()};
    Pool const b{pick.between(0, 5), pick.die()};
    CHECK(sum(without(a, b)) == sum(without(a.drop_lowest(0), b)));
    std::vector<Int> const faces{-1, 0, 1, 2, 2, 3, 50};
    FaceTerm const term = [](Int face, auto counts) { return DieRoll{counts.front() / 2 - face * counts.back() + 1}; };
    CHECK(gather_faces(Gather::Sum, {a}, faces, term) == gather_faces(Gather::Sum, {a.drop_lowest(0)}, faces, term));
    CHECK(gather_faces(Gather::Sum, {a, b}, faces, term) ==
          gather_faces(Gather::Sum, {a, b.drop_lowest(0)}, faces, term));
  }
}

TEST_CASE("fast: one term for every face of a fair die") {
  support::Picker pick{25};
  for (int i = 0; i < 100; ++i) {
    DieRoll const die = d(pick.between(3, 7));
    Pool const a{pick.between(0, i % 10 == 0 ? 30 : 8), die};
    Pool const b{pick.between(0, 6), die};
    CHECK(count_dice(without(a, b)) == count_dice(without(a.drop_lowest(0), b)));
    std::vector<Int> const faces{1, 2, 3, 4, 5, 6, 7};
    Int const step = pick.between(1, 3);
    FaceTerm const term = [&](Int, auto counts) { return DieRoll{counts.front() / step + counts.back() % 3 - 2}; };
    CHECK(gather_faces(Gather::Sum, {a}, faces, term) == gather_faces(Gather::Sum, {a.drop_lowest(0)}, faces, term));
    CHECK(gather_faces(Gather::Sum, {b, a}, faces, term) ==
          gather_faces(Gather::Sum, {b, a.drop_lowest(0)}, faces, term));
  }
}

TEST_CASE("fast: moments and running totals") {
  support::Picker pick{25};
  for (int i = 0; i < 100; ++i) {
    DieRoll const count = pick.die().transform([](Int n) { return n % 7; });
    Pool const pool = Pool::join({Pool{2, pick.die()}, Pool{2, d4}.explode({}, 2), Pool{3, d4}.keep_highest(2)});
    DieRoll const whole = count * sum(pool) + d6 * -3;
    Endless const lazy = roll_n(count, lazy_sum(pool)) + scaled(lazy_sum({1, d6}), -3);
    CHECK(mean(lazy) == mean(whole));
    CHECK(variance(lazy) == variance(whole));
    Moments const moments =
        roll_n(count, Moments{mean(sum(pool)), variance(sum(pool))}) + Moments{mean(d6), variance(d6)} * -3;
    CHECK(std::pair{moments.mean, moments.variance} == std::pair{mean(whole), variance(whole)});

    std::vector<Int> const numbers{pick.between(-90, 90), pick.between(-90, 90), whole.max()};
    auto const compared = [&](Int outcome) {
      return std::array{outcome<numbers[0], outcome> numbers[0], outcome <= numbers[1], outcome == numbers[2]};
    };
    CHECK(RunningTotals{whole}.around(numbers).transform(compared) == whole.transform(compared));
  }
}

TEST_CASE("fast: a large draw needs no table of the counts that cannot come up") {
  Budget const small{0.05};
  Bag<bool> const deck{{false, 200'000}, {true, 2}};
  auto const rare =
      fold(deck, 20'000, Int{0}, [](Int so_far, bool is_rare, Int count) { return is_rare ? count : so_far; });
  CHECK(rare.probability(2) == Rational{20'000, 200'002} * Rational{19'999, 200'001});
}
