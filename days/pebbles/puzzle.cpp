// Each pebble in a row bears a number, and all change at every blink. A 0 becomes 1. A number with an even count of
// digits splits into its two halves. Any other is multiplied by 2024. How many are there after 25 blinks, and after 75?
//
// A pebble never affects its neighbours, so equal ones can be counted together. Few numbers ever appear, and they come
// again and again: 3 turns into 6072, then 60 and 72, and then 6, 0, 7 and 2. So each gets an index, what it turns into
// is worked out once, and a blink only moves counts between places in a vector.
#include <tabletop/field.hpp>
#include <tabletop/indices.hpp>
#include <tabletop/totals.hpp>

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

/// The index of what a pebble turns into, and of its other half if it splits.
struct Change {
  std::size_t first;
  std::optional<std::size_t> second;
};

Change change_of(Int number, Indices<Int>& numbers) {
  if (Int const power = halving_power(number)) {
    return {numbers.index_of(number / power), numbers.index_of(number % power)};
  }
  return {numbers.index_of(number == 0 ? 1 : checked_multiply(number, 2024)), std::nullopt};
}

Int pebbles_after(Row const& row, Int blinks) {
  Indices<Int> numbers;
  for (Int const number : row) numbers.index_of(number);
  std::vector<Int> counts(numbers.size());
  for (Int const number : row) ++counts[numbers.at(number)];

  std::vector<Change> changes;
  for (Int blink = 0; blink < blinks; ++blink) {
    while (changes.size() < counts.size()) changes.push_back(change_of(numbers[changes.size()], numbers));
    std::vector<Int> next(numbers.size());
    for (std::size_t index = 0; index < counts.size(); ++index) {
      auto const& [first, second] = changes[index];
      next[first] += counts[index];
      if (second) next[*second] += counts[index];
    }
    counts = std::move(next);
  }
  return sum(counts);
}

Int part1(Row const& row) { return pebbles_after(row, parameter("blinks", 25)); }
Int part2(Row const& row) { return pebbles_after(row, 75); }

// Two blinks are few enough to follow by hand.
Examples const examples{{.part1 = 118738, .part2 = 141390517568139}, {.part1 = 9, .parameters = {{"blinks", 2}}}};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("pebbles", "Counts pebbles that split.", parse, part1, part2, examples), argc, argv);
}
