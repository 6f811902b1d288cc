// The words that the language knows: its keywords, built-in functions and modifiers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

bool is_keyword(std::string_view word);

enum class Builtin : std::uint8_t {
  Chance,
  Mean,
  Variance,
  Roll,
  Tally,
  Product,
  Subst,
  Min,
  Max,
  Abs,
  Floor,
  Ceil,
  Pool,
  Count,
  Highest,
  Lowest,
  Nth,
  LargestSet,
  LongestRun,
  Median,
  Percentile,
  Sum,
  Size,
  Without,
  Duel,
  FoldDown,
  FoldUp,
  ChooseMax,
  ChooseMin,
  Subsets,
};

enum class Role : std::uint8_t {
  Figure,  // a fraction that describes a roll, and so is no part of one
  Sample,  // it really rolls, and is a whole question
  OnTotals,
  MakesDice,
  OnDice,   // it looks at the single dice of its first argument
  OnPools,  // the same for all its arguments
  Folds,    // the same for those after the first two
  Chooses,
};

struct Signature {
  std::string_view name;
  Builtin function;
  Role role;
  std::size_t fewest, most;  // arguments
  std::string_view example;
};

/// Null if no built-in function has this name.
Signature const* find_builtin(std::string_view name);

/// The same among those whose names a user's function may not take.
Signature const* find_reserved(std::string_view name);

std::vector<std::string> builtin_names();

enum class Modifier : std::uint8_t {
  KeepHighest,
  KeepLowest,
  DropHighest,
  DropLowest,
  BareDrop,
  Successes,
  RerollOnce,
  RerollWhile,
  Explode,
  Compound,
  Min,
  Max,
};

/// A reroll does, whereas a keep or a count chooses among the dice as they are.
bool changes_each_die(Modifier modifier);

/// A reroll or an explosion.
bool rolls_again(Modifier modifier);

bool keeps_or_drops(Modifier modifier);

struct Spelling {
  std::string_view text;
  Modifier modifier;
};

/// The modifier that the text starts with, or null.
Spelling const* spelling_at(std::string_view text);

}  // namespace dice
