#include <pthread.h>

#include <cstring>
#include <tabletop/bag.hpp>
#include <tabletop/cost.hpp>
#include <tabletop/pool.hpp>
#include <variant>

#include "support/catch.hpp"

using namespace tabletop;

namespace {

using Block = std::vector<char>;

struct Holder {
  int number;
  std::optional<Block> block;

  auto operator<=>(Holder const&) const = default;
};

struct Nest {
  std::string name;
  Holder holder;

  auto operator<=>(Nest const&) const = default;
};

class Private {
 public:
  explicit Private(Block block) : block_{std::move(block)} {}
  [[nodiscard]] double heap_bytes() const { return cost::heap_bytes_of(block_); }
  auto operator<=>(Private const&) const = default;

 private:
  Block block_;
};

/// Whether outcomes of 100 kB each are refused well before they take ten times the limit of 50 MiB.
bool counts_memory(auto wrap) {
  Int made = 0;
  auto const refusal = [&](Int outcomes) {
    Budget const budget{0.1};
    auto const outcome = [&](Int n) {
      Block block(100000);
      std::memcpy(block.data(), &(made = n), sizeof(n));
      return wrap(std::move(block));
    };
    return thrown<LimitError>([&] { return d(outcomes).transform(outcome); });
  };
  return refusal(20).empty() && contains(refusal(5000), "limit") && made < 2000;
}

DieRoll sixes_in_a_row() {
  return d6.and_then([](Int roll) { return roll == 6 ? sixes_in_a_row() + 1 : DieRoll{0}; });
}

DieRoll count_down(Int n) { return n == 0 ? d4 : certain(n - 1).and_then(count_down); }

}  // namespace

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

TEST_CASE("limits: budgets may end in any order") {
  auto budget = std::make_unique<Budget>(1);
  budget = std::make_unique<Budget>(0.0001);  // the new one opens before the old one ends
  CHECK_THROWS_AS(100 * d100, LimitError);
  budget.reset();
  CHECK((100 * d100).size() == 9901);
}

TEST_CASE("limits: a refusal names a remedy that the caller has") {
  std::string const said = thrown<LimitError>([] { return d(100000000); });
  CHECK_CONTAINS(said, "Budget");
  CHECK_FALSE(contains(said, "--effort"));
}

TEST_CASE("limits: endless recursion is refused, and deep recursion is not") {
  CHECK_CONTAINS(thrown<LimitError>(sixes_in_a_row), "stack limit");
  CHECK(count_down(2000) == d4);
}

TEST_CASE("limits: what an outcome holds counts, whatever holds it") {
  CHECK(counts_memory([](Block block) { return std::tuple{1, std::move(block), 2}; }));
  CHECK(counts_memory([](Block block) { return std::variant<int, Block>{std::move(block)}; }));
  CHECK(counts_memory([](Block block) { return Holder{1, std::move(block)}; }));
  CHECK(counts_memory([](Block block) { return std::vector{Nest{"", {1, std::move(block)}}}; }));
  CHECK(counts_memory([](Block block) { return Private{std::move(block)}; }));
}

TEST_CASE("limits: memory that the library did not allocate counts too") {
  Budget const budget{0.1};
  cost::visit(10000);
  cost::visit(10000);
  Block const held(60 << 20, 'x');
  CHECK_CONTAINS(thrown<LimitError>([] { cost::visit(10000); }), "memory limit");
  CHECK(held.back() == 'x');
}

TEST_CASE("limits: work that is named counts like the library's own") {
  Budget const budget;
  cost::visit(1000);
  double const share = budget.share_spent();
  CHECK(share > 0);
  cost::visit(1000);
  CHECK(budget.share_spent() == 2 * share);
  CHECK_THROWS_AS(cost::outcomes(limits::outcomes + 1), LimitError);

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

TEST_CASE("limits: a deep recursion on a thread with a small stack is refused") {
  static std::function<DieRoll(Int)> const deep = [](Int n) {
    return DieRoll{n}.and_then([](Int left) { return left == 0 ? d4 : deep(left - 1); });
  };
  std::string message;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 512 << 10);
  pthread_t thread{};
  auto const run = [](void* result) -> void* {
    *static_cast<std::string*>(result) = thrown<LimitError>([] { return deep(1'000'000); });
    return nullptr;
  };
  REQUIRE(pthread_create(&thread, &small, run, &message) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small);
  CHECK_CONTAINS(message, "stack limit");
}
