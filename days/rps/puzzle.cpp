// Rock Paper Scissors, and every game like it: 2k + 1 shapes stand in a circle, and each beats the k behind it.
//
// Paper, the second shape, is one step ahead of Rock. So against Rock it wins, and scores 2 + 6 = 8.
// A `Round` is two letters, and a `Guide` counts how often each round occurs; puzzle.hpp has both.
#include "puzzle.hpp"

#include <tabletop/cyclic.hpp>
#include <tabletop/match.hpp>
#include <tabletop/totals.hpp>

namespace rps {

using namespace tabletop;

namespace {

template <class Shape>
concept Game = OddCyclicEnum<Shape>;

enum class Classic : std::uint8_t { Rock, Paper, Scissors };
consteval Classic last_in_cycle(Classic) { return Classic::Scissors; }

enum class Extended : std::uint8_t { Rock, Spock, Paper, Lizard, Scissors };
consteval Extended last_in_cycle(Extended) { return Extended::Scissors; }

// Paper beats Rock and Scissors beats Paper, yet Rock beats Scissors. That is not transitive, so it must not be spelled
// `<` or `<=>`: sorting and maps would go wrong without a word.
template <Game Shape>
constexpr int outcome_score(Shape theirs, Shape yours) {
  CyclicOrder const order = cyclic_compare(yours, theirs);
  if (order == CyclicOrder::Same) return 3;
  return order == CyclicOrder::Ahead ? 6 : 0;
}
static_assert(outcome_score(Extended::Lizard, Extended::Rock) == 6, "rock crushes lizard");

template <Game Shape>
constexpr int score(Round round, Reading reading) {
  constexpr int size = cycle_size<Shape>;
  Shape const theirs = step(Shape{}, round.theirs - 'A');  // their letters start at A
  int const letter = round.yours - 'Z' + size - 1;         // and yours end at Z
  Shape const yours = reading == Reading::Shapes ? step(Shape{}, letter) : step(theirs, letter - size / 2);
  return position(yours) + 1 + outcome_score(theirs, yours);
}
static_assert(score<Classic>({'A', 'Y'}, Reading::Shapes) == 8);

template <Game Shape>
Int total(Guide const& guide, Reading reading) {
  return sum(guide, [&](auto const& entry) {
    auto const& [round, times] = entry;
    return times * score<Shape>(round, reading);
  });
}

}  // namespace

Guide parse(Lines lines) {
  Guide guide;
  for (Field const line : lines) {
    auto const [theirs, yours] = match<char, char>(line, "{} {}");
    if (theirs < 'A' || theirs > 'E' || yours < 'V' || yours > 'Z') line.fail_expecting("A to E, and then V to Z");
    ++guide[{theirs, yours}];
  }
  return guide;
}

Int part1(Guide const& guide) { return total<Classic>(guide, Reading::Shapes); }
Int part2(Guide const& guide) { return total<Classic>(guide, Reading::Outcomes); }
Int part3(Guide const& guide, Reading reading) { return total<Extended>(guide, reading); }

}  // namespace rps
