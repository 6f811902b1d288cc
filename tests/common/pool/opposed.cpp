#include <tabletop/plain.hpp>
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
    Dist<Duel> const whole = duel(a, b);
    DieRoll const won = pairs_won(a, b);
    PlainMethods const plain;
    CHECK(whole == duel(a, b));
    CHECK(won == duel(a, b).transform(&Duel::won));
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

TEST_CASE("pool: subsets come by size, and then with the highest dice first") {
  Pool const rolled = Pool::join({{1, DieRoll{1}}, {2, DieRoll{10}}, {1, DieRoll{100}}});
  std::vector<Int> sums;
  for (Pool const& part : subsets(rolled)) sums.push_back(sum(part).min());
  CHECK(sums == std::vector<Int>{0, 100, 10, 1, 110, 101, 20, 11, 120, 111, 21, 121});
}

TEST_CASE("pool: a set of faces holds just its members, and says where it settles") {
  NumberSet const some = NumberSet::of({{5, 8}, {1, 2}, {7, 9}, {4, 3}});
  for (Int face = -1; face <= 11; ++face) {
    bool const is_member = face == 1 || face == 2 || (5 <= face && face <= 9);
    CHECK(some(face) == is_member);
    CHECK((!some)(face) != is_member);
  }
  CHECK(some.settles_at() == 10);
  CHECK((!some).settles_at() == 10);
  CHECK(NumberSet{at_least(7)}.settles_at() == 7);
  NumberSet const ends = NumberSet::of({{Condition{}.low, 0}, {7, Condition{}.high}, {9, 10}});
  for (Int const face : {Condition{}.low, Int{0}, Int{7}, Int{11}, Condition{}.high}) CHECK(ends(face));
  CHECK(!ends(1));
}
