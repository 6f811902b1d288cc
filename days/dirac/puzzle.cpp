// Two pawns take turns round a track of ten spaces. Each moves by three dice, and scores the space that it lands on.
// Part 1 plays to 1,000 with a die that shows 1, 2, ... 100 in turn. Part 2 plays to 21 with a d3 whose every roll
// splits the universe in three, and counts the universes in which the more successful player wins.
//
// The pawns never meet, so each needs some number of turns whatever the other does, and those two numbers give the
// game's length. A game of 5 turns has 15 rolls, so its chance is a share of 3^15 equally likely universes.
#include <tabletop/dice.hpp>
#include <tabletop/match.hpp>
#include <tabletop/rules.hpp>

#include "day/simple.hpp"

using namespace tabletop;

namespace {

struct Pawn {
  Int space, score = 0, turns = 0;

  auto operator<=>(Pawn const&) const = default;
};

using Pawns = std::array<Pawn, 2>;

Pawns parse(Lines lines) {
  std::vector<Pawn> pawns;
  for (Line const& line : lines) {
    if (is_blank(line)) continue;
    auto const [player, space] = match<Field, Field>(line, "Player {} starting position: {}");
    if (pawns.size() == 2) player.fail("there are only two players");
    if (player.integer() != std::ssize(pawns) + 1) player.fail_expecting(fmt::format("player {}", pawns.size() + 1));
    if (!between(1, 10)(space.integer())) space.fail_expecting("a space from 1 to 10");
    pawns.push_back({space.integer()});
  }
  if (pawns.size() < 2) Field{lines.back()}.fail("a line for player 2 must follow");
  return {pawns[0], pawns[1]};
}

Pawn moved(Pawn pawn, Int spaces) {
  Int const space = (pawn.space + spaces - 1) % 10 + 1;
  return {space, pawn.score + space, pawn.turns + 1};
}

/// The loser's score times the number of rolls.
Int part1(Pawns pawns) {
  auto& [mover, other] = pawns;
  Int rolls = 0;
  auto const roll = [&] { return rolls++ % 100 + 1; };
  for (; other.score < 1000; std::swap(mover, other)) mover = moved(mover, roll() + roll() + roll());
  return mover.score * rolls;
}

DieRoll turns_to_win(Pawn start) {
  auto const has_won = [](Pawn pawn) { return pawn.score >= 21; };
  auto const turn = [dice = 3 * d(3)](Pawn pawn) { return dice.transform([&](Int sum) { return moved(pawn, sum); }); };
  return repeat_until(start, has_won, turn).transform(&Pawn::turns);
}

BigInt part2(Pawns const& pawns) {
  auto const sooner = [](Int first, Int second) { return std::min(2 * first - 1, 2 * second); };
  DieRoll const length = combine(sooner, turns_to_win(pawns[0]), turns_to_win(pawns[1]));
  std::array<BigInt, 2> wins;  // player 1 wins the games of an odd length
  for (auto const& [turns, weight] : length) {
    wins[turns % 2 == 1 ? 0 : 1] += count_worlds(length.probability(turns), 3, 3 * turns);
  }
  return std::ranges::max(wins);
}

ExampleAnswers const example{.part1 = 995904, .part2 = 147573255754448};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("dirac", "Races two pawns round a track.", parse, part1, part2, example), argc, argv);
}
