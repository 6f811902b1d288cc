#include <tabletop/bag.hpp>
#include <tabletop/cost.hpp>
#include <tabletop/pool.hpp>

#include "support/catch.hpp"

using namespace tabletop;

TEST_CASE("limits: a caller with no budget gets an exception, not an abort") {
  CHECK_THROWS_AS(d(4294967302), LimitError);
  CHECK_THROWS_AS(1000000000 * d6, LimitError);
  CHECK_THROWS_AS(sum(Pool(100000, d100).keep_highest(50000)), LimitError);
  CHECK_THROWS_AS(sum(Pool(1000000000000, d6).keep_highest()), LimitError);
  CHECK_THROWS_AS(draw(Bag<int>{{0, 1000000000}, {1, 1000000000}}, 1000000000), LimitError);
}

TEST_CASE("limits: a budget is scoped, and any size") {
  {
    Budget const small{0.001};
    CHECK_THROWS_AS(replicate(10, d10), LimitError);
    CHECK_THROWS_AS(d6 + d6, LimitError);  // it stays spent
    Budget const inner{1};
    CHECK((d6 + d6).size() == 11);
  }
  CHECK((d6 + d6).size() == 11);

  CHECK_THROWS_AS(charge(2 * limits::work), LimitError);
  Budget const large{3};
  charge(2 * limits::work);
  CHECK_THROWS_AS(charge(2 * limits::work), LimitError);
}

TEST_CASE("limits: memory counts while it is held") {
  Budget const budget;
  for (int i = 0; i < 3; ++i) CHECK_NOTHROW(detail::Lease{0.6 * limits::memory_bytes});
  detail::Lease const held{0.999 * limits::memory_bytes};
  CHECK_THROWS_AS(d(100000), LimitError);
}

TEST_CASE("limits: work and memory that are named count like the library's own") {
  Budget const budget;
  cost::visit(1000);
  double const share = budget.share_spent();
  CHECK(share > 0);
  cost::visit(1000);
  CHECK(budget.share_spent() == 2 * share);
  CHECK_THROWS_AS(cost::outcomes(limits::outcomes + 1), LimitError);

  std::vector<std::string> const megabyte(1024, std::string(1024, 'x'));
  cost::Memory memory;
  for (int i = 0; i < 400; ++i) memory.hold(megabyte);
  CHECK_THROWS_AS(
      [&] {
        for (int i = 0; i < 112; ++i) memory.hold(megabyte);
      }(),
      LimitError);
  CHECK_THROWS_AS(cost::scan(limits::work), LimitError);
}

TEST_CASE("limits: a poll hears of progress and can stop the work") {
  std::vector<double> shares;
  Budget const budget{1, [&](double share) {
                        shares.push_back(share);
                        if (shares.size() == 3) throw std::range_error{"enough"};
                      }};
  CHECK_THROWS_AS(replicate(10, d10), std::range_error);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() > 0);
}
