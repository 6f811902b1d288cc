// A line that draws cards, as it was written: its steps, and the question after the colon.
#pragma once

#include "expressions.hpp"

namespace cards {

/// What follows a verb.
enum class Syntax : std::uint8_t { Amount, Items, Unless, Best, Nothing };

/// Each has a row in `verbs`, and its meaning in check/lowering.cpp.
enum class Verb : std::uint8_t { Draw, Deal, Discard, Swap, Search, Gain, Reshuffle, Mulligan, Keep, End };

struct VerbRow {
  Verb verb;
  std::string_view word;
  Syntax syntax;
  bool can_start_line;
};

inline constexpr auto verbs = std::to_array<VerbRow>({
    {Verb::Draw, "draw", Syntax::Amount, true},
    {Verb::Deal, "deal", Syntax::Amount, true},
    {Verb::Discard, "discard", Syntax::Items, true},
    {Verb::Swap, "swap", Syntax::Items, true},
    {Verb::Search, "search", Syntax::Items, true},
    {Verb::Gain, "gain", Syntax::Items, true},
    {Verb::Reshuffle, "reshuffle", Syntax::Nothing, false},
    {Verb::Mulligan, "mulligan", Syntax::Unless, false},
    {Verb::Keep, "keep", Syntax::Best, true},
});
static_assert(verbs.size() == static_cast<std::size_t>(Verb::End), "each verb needs a row");

struct Step {
  /// Some cards that are to be moved.
  struct Item {
    std::optional<Expr> count;  // none for `all`
    Expr cards;
  };

  /// A count in digits, or a range of them.
  struct Size {
    Int fewest, most;
    bool is_range;
  };

  Step(Verb what, Place where) : verb{what}, place{where} {}

  Verb verb;
  Place place;  // of what follows the verb
  tabletop::Extent extent;

  // A draw or a deal has one of these three. A mulligan has a condition.
  std::optional<Size> size;
  std::optional<Expr> count;
  std::optional<Expr> condition;

  bool at_random = false;    // which of its one item's cards go, or with no item, which `count` of them all
  std::optional<Expr> kept;  // the size after `keep best`
  std::optional<Name> pile;
  std::vector<Item> items;
  std::string written;  // after the verb and any size
};

struct Steps {
  /// The line in a regular form, with the range whole or at one of its counts, from one step on.
  [[nodiscard]] std::string label(std::optional<Int> swept = std::nullopt, std::size_t first = 0) const;

  /// The step that has a range, if any.
  [[nodiscard]] Step const* ranged() const;

  std::vector<Step> list;
  std::optional<Expr> asked;
  std::optional<Expr> given;
  std::string question;  // as written, from the colon on
};

std::string_view name_of(Verb verb);

/// Whether a step comes next that can be the first of a line.
bool sees_first_step(tabletop::Scanner& scanner);

/// The whole line.
Steps parse_steps(tabletop::Scanner& scanner);

}  // namespace cards
