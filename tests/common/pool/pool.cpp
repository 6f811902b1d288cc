// The library's side of pools and bags. Every modifier is held against a naive enumerator in days/days/dice/random.cpp.
#include <tabletop/bag.hpp>
#include <tabletop/pool.hpp>

#include "support/catch.hpp"

using namespace tabletop;
using Faces = std::vector<Int>;

namespace {

Faces with(Faces roll, Int face, Int count) {
  roll.insert(roll.end(), static_cast<std::size_t>(count), face);
  return roll;
}

}  // namespace

TEST_CASE("pool: the fold sees each roll, from the lowest face up") {
  CHECK(fold(Pool{4, d6}, Faces{}, with) == replicate(4, d6));
  CHECK(fold(Pool{0, d6}, Faces{}, with) == certain(Faces{}));

  auto const middle_two = [](Faces a, Faces const& b) {
    a.insert(a.end(), b.begin(), b.end());
    std::ranges::sort(a);
    return Faces{a[1], a[2]};
  };
  Pool const mixed = Pool::join({Pool{2, d4}, Pool{2, d6}}).drop_highest().drop_lowest();
  CHECK(fold(mixed, Faces{}, with) == combine(middle_two, replicate(2, d4), replicate(2, d6)));

  // Unlike dice on one face come as one count.
  auto const pairs = [](Int so_far, Int, Int count) { return so_far + count / 2; };
  CHECK(fold(Pool::join({Pool{1, d4}, Pool{1, d6}}), Int{0}, pairs).probability(1) == Rational{4, 24});
}

TEST_CASE("pool: a roll is split only as finely as its questions need") {
  int cases = 0;
  auto const rule = [&](Pool const& dice) {
    ++cases;
    return count(dice, at_least(8)) - count(dice, exactly(1));
  };
  CHECK(and_then(Pool{20, d10}, rule) == 20 * uniform<Int>({-1, 0, 0, 0, 0, 0, 0, 1, 1, 1}));
  CHECK(cases == 21 * 22 / 2);
}

TEST_CASE("pool: dice that outlive their roll are refused") {
  Roll roll{Pool{2, d6}};
  Pool const first = roll.dice();
  Pool const kept = roll.lasting(first);
  REQUIRE(roll.next());
  CHECK_THROWS_AS(sum(first), std::logic_error);
  CHECK(sum(kept).is_certain());
}

TEST_CASE("pool: what makes no sense throws") {
  CHECK_THROWS_AS(Pool(-1, d6), std::domain_error);
  CHECK_THROWS_AS(Pool(2, d6).keep_highest(-1), std::domain_error);
  CHECK_THROWS_AS(Pool(2, d6).reroll_while(at_most(6)), std::domain_error);
  CHECK_THROWS_AS(Pool(2, d6).explode(at_least(7)), std::domain_error);
  CHECK_THROWS_AS(nth_highest(Pool(2, d6), 0), std::domain_error);
}

TEST_CASE("bag: drawing is the same as one card after another") {
  Bag<char> const bag{{'a', 3}, {'b', 0}, {'c', 1}, {'d', 4}};
  auto hands = certain(std::vector<char>{});
  for (Int n = 0; n < bag.size(); ++n) {
    CHECK(draw(bag, n) == hands);
    hands = hands.and_then([](std::vector<char> const& hand) {
      std::string left = "aaacdddd";
      for (char const card : hand) left.erase(left.find(card), 1);
      return uniform(left).transform([&](char card) {
        auto larger = hand;
        larger.insert(std::ranges::upper_bound(larger, card), card);
        return larger;
      });
    });
  }
  CHECK(draw(bag, 8) == hands);
  CHECK_THROWS_AS(draw(bag, 9), std::domain_error);
  CHECK(bag.merged([](char card) { return card < 'd'; }).counts() == std::map<bool, Int>{{false, 4}, {true, 4}});

  Bag<char> fewer = bag;
  fewer.remove('a', 2);
  CHECK(fewer.size() == 6);
  CHECK_THROWS_AS(fewer.remove('a', 2), std::domain_error);
}
