// Rock Paper Scissors, and every game like it: 2k + 1 shapes stand in a circle, and each beats the k behind it.
//
// Paper (position 2) against Rock is one step ahead, so it wins and scores 2 + 6 = 8.
#pragma once

#include <compare>
#include <cstdint>
#include <tabletop/cyclic.hpp>

namespace rps {

template <class Shape>
concept Game = tabletop::OddCyclicEnum<Shape>;

enum class Classic : std::uint8_t { Rock, Paper, Scissors };
consteval Classic last_in_cycle(Classic) { return Classic::Scissors; }

enum class Extended : std::uint8_t { Rock, Spock, Paper, Lizard, Scissors };
consteval Extended last_in_cycle(Extended) { return Extended::Scissors; }

// Paper beats Rock and Scissors beats Paper, yet Rock beats Scissors. That is not transitive, so it must not be spelled
// `<` or `<=>`: sorting and maps would go wrong without a word.
template <Game Shape>
constexpr int outcome_score(Shape theirs, Shape yours) {
  using enum tabletop::CyclicOrder;
  auto const order = tabletop::cyclic_compare(yours, theirs);
  if (order == Same) return 3;
  return order == Ahead ? 6 : 0;
}

template <Game Shape>
constexpr int score(Shape theirs, Shape yours) {
  return tabletop::position(yours) + 1 + outcome_score(theirs, yours);
}

/// A line of the guide, such as `A Y`.
struct Round {
  char theirs;
  char yours;

  constexpr auto operator<=>(Round const&) const = default;
};

/// What your letter means: the shape to play, or how many steps from their shape, the middle letter being a draw.
enum class Reading : std::uint8_t { Shapes, Outcomes };

template <Game Shape>
constexpr int score(Round round, Reading reading) {
  constexpr int size = tabletop::cycle_size<Shape>;
  Shape const theirs = tabletop::step(Shape{}, round.theirs - 'A');  // their letters start at A
  int const letter = round.yours - 'Z' + size - 1;                   // and yours end at Z
  return score(
      theirs, reading == Reading::Shapes ? tabletop::step(Shape{}, letter) : tabletop::step(theirs, letter - size / 2));
}

static_assert(score<Classic>({'A', 'Y'}, Reading::Shapes) == 8);
static_assert(outcome_score(Extended::Lizard, Extended::Rock) == 6, "rock crushes lizard");

}  // namespace rps
