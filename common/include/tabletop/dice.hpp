// Dice as values: `d4 + d6`, `3 * d6 == d6 + d6 + d6`. Outcomes past 64 bits throw `std::overflow_error`.
#pragma once

#include <span>
#include <tabletop/dist.hpp>
#include <tabletop/dist/sample.hpp>
#include <tabletop/numbers/number_set.hpp>

namespace tabletop {

using DieRoll = Dist<Int>;

/// A fair die with the faces from `low` to `high`.
DieRoll die_between(Int low, Int high);
inline DieRoll d(Int sides) { return die_between(1, sides); }
inline DieRoll z(Int sides) { return die_between(0, checked_subtract(sides, 1)); }

// Inline, so that they are ready before the globals of any file that includes this one.
inline DieRoll const d4 = d(4), d6 = d(6), d8 = d(8), z10 = z(10), d10 = d(10), d12 = d(12), d20 = d(20), d100 = d(100);

DieRoll operator+(DieRoll const& a, DieRoll const& b);
DieRoll operator-(DieRoll const& a);
DieRoll operator-(DieRoll const& a, DieRoll const& b);

/// Rolls `count`, then sums that many rolls of `die`. A negative count negates the sum.
DieRoll roll_n(DieRoll const& count, DieRoll const& die);

/// `2 * d6` is two dice, and `d6 * 2` is one die doubled.
inline DieRoll operator*(DieRoll const& count, DieRoll const& die) { return roll_n(count, die); }

/// The product of the two outcomes.
DieRoll mult_dice(DieRoll const& a, DieRoll const& b);

/// The higher or lower of two rolls.
DieRoll max_dice(DieRoll const& a, DieRoll const& b);
DieRoll min_dice(DieRoll const& a, DieRoll const& b);

/// 1 where each relation holds between its two neighbours and 0 elsewhere, as in `9 <= 3d6 <= 12`. Each is rolled once.
DieRoll compare(std::span<DieRoll const> rolls, std::span<Relation const> relations);

// Constants are whole numbers: `d6 * 1.5` does not compile.
DieRoll operator+(DieRoll const& a, std::integral auto b) { return a + DieRoll{checked_int(b)}; }
DieRoll operator-(DieRoll const& a, std::integral auto b) { return a - DieRoll{checked_int(b)}; }
DieRoll operator*(DieRoll const& a, std::integral auto b) { return a * DieRoll{checked_int(b)}; }
DieRoll operator+(std::integral auto a, DieRoll const& b) { return DieRoll{checked_int(a)} + b; }
DieRoll operator-(std::integral auto a, DieRoll const& b) { return DieRoll{checked_int(a)} - b; }
DieRoll operator*(std::integral auto a, DieRoll const& b) { return DieRoll{checked_int(a)} * b; }

/// Whether the roll can show any of these faces.
bool can_show(DieRoll const& roll, NumberSet const& faces);

/// The roll, with each outcome among these faces replaced by a roll of `anew`.
DieRoll reroll(DieRoll const& roll, NumberSet const& faces, DieRoll const& anew);

/// The roll, with a roll of `extra` added to each outcome among these faces, and so on, at most `depth` times.
/// `score` says what each face adds, if not itself.
DieRoll explode(DieRoll const& roll, NumberSet const& faces, DieRoll const& extra, int depth,
                std::function<Int(Int)> const& score = std::identity{});

}  // namespace tabletop
