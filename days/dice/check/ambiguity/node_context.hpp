// A node of the tree as the checks for ambiguous text see it, with the helpers that they share.
#pragma once

#include <fmt/format.h>

#include "dice/parse/tree.hpp"

namespace dice {

/// The definition that a name stands for, or null.
using Lookup = std::function<Definition const*(Expr const& name)>;

struct NodeContext {
  Expr const& expr;
  NodeContext const* outer;  // null for the whole statement
  Lookup const& lookup;

  [[nodiscard]] NodeContext at(Expr const& part) const { return {part, this, lookup}; }
  [[nodiscard]] bool is_in(NodeKind kind) const { return outer != nullptr && outer->expr.kind == kind; }
  /// Whether it is an argument of a built-in function with this in its row.
  [[nodiscard]] bool is_in_call(auto column) const { return outer != nullptr && outer->expr.is(column); }

  /// Whether only a condition will do here, as in `chance(...)`.
  [[nodiscard]] bool needs_condition() const {
    if (outer == nullptr) return false;
    Expr const& whole = outer->expr;
    auto const index = static_cast<std::size_t>(&expr - whole.args.data());
    bool const last = index + 1 == whole.args.size();
    switch (whole.kind) {
      case NodeKind::Logic: return true;
      case NodeKind::Prefix: return whole.ops[0] == Op::Not;
      case NodeKind::Check: return !last || outer->needs_condition();
      case NodeKind::If: return (!last && index % 2 == 0) || outer->needs_condition();
      case NodeKind::Table: return whole.is_branch(index) && outer->needs_condition();
      case NodeKind::Filter: return !last;
      case NodeKind::Let:
      case NodeKind::Given: return last && outer->needs_condition();
      default: return whole.is(Takes::Condition) || (whole.is(Takes::Options) && outer->needs_condition());
    }
  }

  /// Text to stand in this node's place, in brackets if an operator beside it could otherwise split it.
  [[nodiscard]] std::string enclosed(std::string const& text) const {
    bool const stands_alone = outer == nullptr || expr.bracketed() || is_in(NodeKind::Builtin) || is_in(NodeKind::Call);
    return stands_alone ? text : fmt::format("({})", text);
  }

  /// A count to stand in this node's place, as "at least one" where a condition is needed.
  [[nodiscard]] tabletop::Offer counting(std::string const& count, std::string_view what) const {
    if (needs_condition()) return {count + " >= 1", fmt::format("for at least one of the {}", what)};
    return {count, fmt::format("to count the {}", what)};
  }
};

/// A short name that is not defined, and does not occur in the statement.
inline std::string unused_name(std::string name, NodeContext const& node) {
  std::string_view const text = node.expr.place.passage->text();
  auto const occurs = [&] {
    Expr use{NodeKind::Global, node.expr.place};
    use.name = name;
    if (node.lookup(use) != nullptr) return true;
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
      bool const starts_word = at == 0 || !tabletop::is_word_character(text[at - 1]);
      if (starts_word && tabletop::leading_word(text.substr(at)) == name) return true;
    }
    return false;
  };
  while (occurs()) name += name.front();
  return name;
}

// Each of these fails if its kind of ambiguous text is at the node.

// dice_notation.cpp
void check_d66(NodeContext const& node);
void check_strict_modifier(NodeContext const& node);
void check_critical_range(NodeContext const& node);
void check_highest_count(NodeContext const& node);
void check_keep_after_sum(NodeContext const& node);

/// How many dice are left after the modifiers, if that is written down.
std::optional<Int> written_size(Expr const& pool);

// comparisons.cpp
void check_successes_or_total(NodeContext const& node);
void check_summed_comparison(NodeContext const& node);
void check_number_in_logic(NodeContext const& node);
void check_ranges(NodeContext const& node);
void check_compared_braces(NodeContext const& node);
void check_compared_choice(NodeContext const& node);

/// The numbers that a comparison has written out, beside one of its sides.
std::vector<Int> written_numbers_in(Expr const& comparison, Expr const& side);

/// Whether it holds when that side has the value. It gives nothing unless all else in it is written numbers.
std::optional<bool> holds_for(Expr const& comparison, Expr const& side, Int value);

// repeated_dice.cpp
void check_repeated_test(NodeContext const& node);
void check_pool_less_its_own(NodeContext const& node);

// arithmetic.cpp
void check_decimal(NodeContext const& node);
void check_half_die(NodeContext const& node);
void check_fraction(NodeContext const& node);
void check_product(NodeContext const& node);

/// The note for `2 * d6`, or nothing.
std::string_view note_on_product(Expr const& expr);

/// Whether it is written numbers alone, or names for them, with a division that does not come out even.
bool is_fraction(Expr const& expr, Lookup const& lookup);

// reused_recipes.cpp
void check_recipes(Expr const& roll, Lookup const& lookup);

}  // namespace dice
