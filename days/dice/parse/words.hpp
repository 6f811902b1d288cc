// The words that the language knows: its keywords and its modifiers of dice.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dice {

bool is_keyword(std::string_view word);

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
