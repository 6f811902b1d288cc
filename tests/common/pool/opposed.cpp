#include <tabletop/pool_folds.hpp>
#include <tabletop/shortcuts.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

TEST_CASE("pool: a duel of like dice agrees with the fold") {
  support::Picker pick{11};
  for (int trial = 0; trial < 200; ++trial) {
    Pool const a{pick.between(0, 7), pick.die()};
    Pool const b{pick.between(0, 7), pick.die()};
    CAPTURE(trial);
    CHECK(duel(a, b) == duel(a.drop_lowest(0), b));  // a keep is never taken for like dice
    CHECK(pairs_won(a, b) == duel(a.drop_lowest(0), b).transform(&Duel::won));
  }
}

TEST_CASE("pool: questions about cancelled dice agree with listing them") {
  support::Picker pick{12};
  for (int trial = 0; trial < 100; ++trial) {
    DieRoll const die = pick.die();
    Pool const left = without(Pool{pick.between(1, 5), die}, Pool{pick.between(1, 4), die}.keep_highest(3));
    CAPTURE(trial);
    CHECK(sum(left.keep_highest(2)) == sum(listed(left).keep_highest(2)));
    CHECK(sum(left.drop_lowest(1)) == sum(listed(left).drop_lowest(1)));
    CHECK(longest_run(left.keep_lowest(3)) == longest_run(listed(left).keep_lowest(3)));
    CHECK(largest_set(left) == largest_set(listed(left)));
  }
}
