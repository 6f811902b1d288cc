// Each pebble in a row bears a number, and all change at every blink. A 0 becomes 1. A number with an even count of
// digits splits into its two halves. Any other is multiplied by 2024. How many are there after 25 blinks, and after 75?
//
// A pebble never affects its neighbours, so what it becomes depends only on its number and the blinks that are left.
// Those pairs come again and again: 3 turns into 6072, then 60 and 72, and then 6, 0, 7 and 2.
#include <tabletop/field.hpp>
#include <tabletop/repeat.hpp>

#include "day/simple.hpp"

using namespace tabletop;

namespace {

using Row = std::vector<Int>;

Row parse(Lines lines) {
  Row row;
  for (Line const& line : lines) {
    for (Field const word : words_in(line)) {
      if (row.emplace_back(word.integer()) < 0) word.fail_expecting("a number from 0 up");
      if (row.size() > 200'000) word.fail("this is past the limit of 200,000 pebbles");
    }
  }
  return row;
}

/// 100 for a number of four digits, since dividing by that parts its halves. It is 0 if the count of digits is odd.
Int halving_power(Int number) {
  Int power = 10;
  for (; number >= 100; number /= 100) power *= 10;
  return number >= 10 ? power : 0;
}

Int pebbles_after(Row const& row, Int blinks) {
  auto const count = memoised<Int(Int, Int)>([](auto& self, Int number, Int left) -> Int {
    if (left == 0) return 1;
    if (Int const power = halving_power(number)) return self(number / power, left - 1) + self(number % power, left - 1);
    return self(number == 0 ? 1 : checked_multiply(number, 2024), left - 1);
  });
  Int pebbles = 0;
  for (Int const number : row) pebbles += count(number, blinks);
  return pebbles;
}

Int part1(Row const& row) { return pebbles_after(row, parameter("blinks", 25)); }
Int part2(Row const& row) { return pebbles_after(row, 75); }

// Two blinks are few enough to follow by hand.
Examples const examples{{.part1 = 118738, .part2 = 141390517568139}, {.part1 = 9, .parameters = {{"blinks", 2}}}};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("pebbles", "Counts pebbles that split.", parse, part1, part2, examples), argc, argv);
}
