// A roll is its distribution, so dice are values: they can be added, compared and chained like any others.
//
// Of the 24 ways that a d4 and a d6 can fall, two total 3. So `d4 + d6` gives 3 the chance 1/12.
#include "puzzle.hpp"

#include <range/v3/algorithm/count_if.hpp>
#include <tabletop/pool.hpp>
#include <tabletop/rules.hpp>

namespace dice {

using namespace tabletop;

namespace {

Samples roll_often(DieRoll const& die, int times, Random& random) {
  Sampler const sampler{die};
  Samples rolls;
  for (int i = 0; i < times; ++i) rolls.values.push_back(sampler(random));
  return rolls;
}

Tally tally(Samples const& rolls) {
  Tally seen;
  for (Int const outcome : rolls.values) ++seen.counts[outcome];
  return seen;
}

}  // namespace

std::vector<Answer> tour(Random& random) {
  return {
      // Adding two rolls adds their outcomes. A number is a roll that is certain, so it needs no rule of its own.
      {"d6", Outcomes{d6}},
      {"d4 + d6", Outcomes{d4 + d6}},
      {"d4 + 1", Outcomes{d4 + 1}},

      // `a * b` rolls a, and then sums that many rolls of b. So the order matters: one die doubled, and then two dice.
      {"d6 * 2", Outcomes{d6 * 2}},
      {"2 * d6", Outcomes{2 * d6}},

      // Dice can really be rolled, and many rolls come out close to their odds.
      {"roll(d6, 10)", roll_often(d6, 10, random)},
      {"tally(d6, 10000)", tally(roll_often(d6, 10000, random))},

      // Two rolls are equal when their odds are. That is a proof, where rolling gave only evidence.
      {"d6 + d6 + d6 == 3 * d6", d6 + d6 + d6 == 3 * d6},
      {"2 * d6 == d6 * 2", 2 * d6 == d6 * 2},

      // A z10 shows 0 to 9. These are the usual ways to read it as a d10, and two of them as a d100.
      {"z10 + 1 == d10", z10 + 1 == d10},
      {"subst(0, 10, z10) == d10", subst(0, 10, z10) == d10},
      {"z10 * 10 + d10 == d100", z10 * 10 + d10 == d100},
      {"subst(0, 100, z10 * 10 + z10) == d100", subst(0, 100, z10 * 10 + z10) == d100},

      // The chance of an event, about one roll or two.
      {"chance(3 * d6 >= 16)", Chance{chance(3 * d6, at_least(16))}},
      {"chance(d20 > 3 * d6)", Chance{chance(d20, std::greater{}, 3 * d6)}},

      // A whole rule, from below.
      {"successes(6, 5, true)", Outcomes{successes(6, 5, true)}},

      // `*` could have multiplied the outcomes instead. That commutes, but then 2 * d6 would not be d6 + d6.
      {"product(d4, d4)", Outcomes{mult_dice(d4, d4)}},
      {"product(2, d6) == product(d6, 2)", mult_dice(DieRoll{2}, d6) == mult_dice(d6, DieRoll{2})},
      {"2 * d6 == d6 + d6", 2 * d6 == d6 + d6},

      // As it is, `*` still multiplies plain numbers, gives a random count of dice, and is associative.
      {"3 * 4", Outcomes{DieRoll{3} * DieRoll{4}}},
      {"d4 * d4", Outcomes{d4 * d4}},
      {"(d4 * d4) * d4 == d4 * (d4 * d4)", (d4 * d4) * d4 == d4 * (d4 * d4)},
  };
}

// A game's rule, written down so that nobody can argue about it.
//
// Roll some d10. Each that reaches the target is a success, and each 1 takes one away. A specialist rolls one more die
// for every 10, and 1s on those dice do no harm. With one die and a target of 6, a novice scores -1, 0 or 1 with the
// chances 1/10, 4/10 and 5/10. This version goes through every unordered roll, which suits up to about eight dice.
DieRoll successes(Int target, Int dice, bool specialised) {
  using Dice = std::vector<Int>;
  auto const count = [](Dice const& roll, Condition condition) -> Int { return ranges::count_if(roll, condition); };
  Dist<Dice> const first_dice = replicate(dice, d10);
  DieRoll const extra_success = d10.transform(at_least(target));

  return odds_of([&](auto& roll) {
    Dice const first = roll(first_dice);
    Int const extra = specialised ? roll(count(first, exactly(10)) * extra_success) : 0;
    return count(first, at_least(target)) + extra - count(first, exactly(1));
  });
}

// The rule again, on pools, which look only at what it asks about. Fifty dice are no trouble.
DieRoll successes_by_pools(Int target, Int dice, bool specialised) {
  return and_then(Pool{dice, d10}, [&](Pool const& first) {
    return (specialised ? count(first, exactly(10)) : DieRoll{0}).and_then([&](Int tens) {
      return count(Pool::join({first, Pool{tens, d10}}), at_least(target)) - count(first, exactly(1));
    });
  });
}

}  // namespace dice
