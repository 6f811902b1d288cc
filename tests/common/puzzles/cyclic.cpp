#include <tabletop/cyclic.hpp>

#include "support/catch.hpp"

using namespace tabletop;

namespace {

template <int Size>
struct Ring {
  enum class Value : std::uint8_t {};
  friend consteval Value last_in_cycle(Value) { return Value{Size - 1}; }
};

enum class NotOptedIn : std::uint8_t { One, Two, Three };

static_assert(!CyclicEnum<int> && !CyclicEnum<NotOptedIn>);
static_assert(CyclicEnum<Ring<4>::Value> && !OddCyclicEnum<Ring<4>::Value>);

template <int Size>
void check_ring() {
  using Value = typename Ring<Size>::Value;
  for (int a = 0; a < Size; ++a) {
    int ahead = 0;
    for (int b = 0; b < Size; ++b) {
      auto const order = cyclic_compare(static_cast<Value>(a), static_cast<Value>(b));
      auto const reverse = cyclic_compare(static_cast<Value>(b), static_cast<Value>(a));
      CHECK((order == CyclicOrder::Same) == (a == b));
      CHECK((order == CyclicOrder::Ahead) == (reverse == CyclicOrder::Behind));
      ahead += order == CyclicOrder::Ahead ? 1 : 0;
    }
    CHECK(ahead == Size / 2);

    for (int steps = 0, on = a, back = a; steps < 3 * Size; ++steps) {
      CHECK(position(step(static_cast<Value>(a), steps)) == on);
      CHECK(position(step(static_cast<Value>(a), -steps)) == back);
      on = on + 1 == Size ? 0 : on + 1;
      back = back == 0 ? Size - 1 : back - 1;
    }
  }
}

}  // namespace

TEST_CASE("cyclic: each of 2k + 1 values is ahead of exactly k, and steps go both ways") {
  check_ring<1>();
  check_ring<3>();
  check_ring<5>();
  check_ring<13>();
  check_ring<31>();
  CHECK(position(step(Ring<3>::Value{}, std::numeric_limits<std::int64_t>::min())) == 1);  // -2^63 = 1 modulo 3
}
