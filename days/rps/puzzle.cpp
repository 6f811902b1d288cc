// Rock Paper Scissors, and every game like it: 2k + 1 shapes stand in a circle, and each beats the k behind it.
//
// Paper, the second shape, is one step ahead of Rock. So against Rock it wins, and scores 2 + 6 = 8.
#include "puzzle.hpp"

#include <fmt/format.h>

#include <range/v3/view/transform.hpp>
#include <tabletop/cyclic.hpp>
#include <tabletop/scanner.hpp>

#include "input/bulk.hpp"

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
  auto const points = [&](auto const& entry) { return entry.second * score<Shape>(entry.first, reading); };
  return checked_sum(guide.counts | ranges::views::transform(points));
}

char letter(Scanner& scanner, int first, int shapes, std::string_view whose) {
  int const last = first + shapes - 1;
  scanner.place();
  int const found = scanner.peek() - 'a' + 'A';  // a scanner sees small letters only
  if (found < first || found > last) {
    scanner.fail_expecting(fmt::format("{} letter, {:c} to {:c} in the game of {} shapes", whose, first, last, shapes));
  }
  scanner.advance(1);
  return static_cast<char>(found);
}

/// A game whose shapes have no names.
template <int Size>
struct Unnamed {
  enum class Shape : std::uint8_t {};
  friend consteval Shape last_in_cycle(Shape) { return Shape{Size - 1}; }

  static Int total_with(int shapes, Guide const& guide, Reading reading) {
    if constexpr (Size < most_shapes) {
      if (shapes > Size) return Unnamed<Size + 2>::total_with(shapes, guide, reading);
    }
    return total<Shape>(guide, reading);
  }
};
static_assert(CyclicEnum<Unnamed<4>::Shape> && !Game<Unnamed<4>::Shape>, "in an even circle, opposites have no winner");

}  // namespace

Guide parse(Source& source, int shapes) {
  Guide guide;
  BulkReader reader{source, guide.counts};  // only for speed: source.next() would give the same guide
  while (auto const line = reader.next()) {
    Passage const passage{*line};
    Scanner scanner{passage};
    if (scanner.at_end()) continue;
    char const theirs = letter(scanner, 'A', shapes, "the opponent's");
    if (!scanner.accept(",")) scanner.accept(";");
    char const yours = letter(scanner, 'Z' - shapes + 1, shapes, "your");
    if (!scanner.at_end()) scanner.fail_expecting("one round on a line");

    ++guide.counts[{theirs, yours}];
    if (!guide.line_beyond_classic && (theirs > 'C' || yours < 'X')) guide.line_beyond_classic = line->number;
  }
  return guide;
}

Int part1(Guide const& guide) { return total<Classic>(guide, Reading::Shapes); }
Int part2(Guide const& guide) { return total<Classic>(guide, Reading::Outcomes); }
Int part3(Guide const& guide, Reading reading) { return total<Extended>(guide, reading); }

Int total_with(int shapes, Guide const& guide, Reading reading) {
  return Unnamed<3>::total_with(shapes, guide, reading);
}

}  // namespace rps
