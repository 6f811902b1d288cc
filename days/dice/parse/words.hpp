// The words that the language knows: its keywords, built-in functions and modifiers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

bool is_keyword(std::string_view word);

struct Expr;
struct Env;
class Value;

/// What will be asked of a result. If its single dice will not be looked at, it can be summed at once. If only its mean
/// and variance will be asked for, a sum need not be worked out at all.
enum class Demand : std::uint8_t { Total, Dice, Moments };

enum class Role : std::uint8_t {
  Figure,  // a fraction that describes a roll, and so is no part of one
  Whole,   // a whole question of another kind, such as one that really rolls
  OnTotals,
  MakesDice,
  OnDice,   // it looks at the single dice of its first argument
  OnPools,  // the same for all its arguments
  Folds,    // the same for those after the first two
  Chooses,
};

struct Signature {
  std::string_view name;
  Role role;
  std::size_t fewest, most;  // arguments
  std::string_view example;
  Value (*evaluate)(Expr const& call, Env const& env, Demand demand);
  bool reserved = false;  // so that a mistake in its use is caught at once. A user's function hides any other
};

/// The table is in evaluate/builtins.cpp.
std::span<Signature const> builtins();

/// Null if no built-in function has this name.
Signature const* find_builtin(std::string_view name);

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
