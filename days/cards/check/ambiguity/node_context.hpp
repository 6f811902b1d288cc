// A node of a question's tree as the checks for ambiguous text see it.
#pragma once

#include "cards/check/script.hpp"
#include "cards/check/settings.hpp"

namespace cards {

/// What the words and operators of a line have turned out to mean, by their places. A let may be used several times.
struct Meanings {
  using Key = std::pair<tabletop::Passage const*, std::size_t>;
  static Key key(Place place) { return {place.passage, place.offset}; }

  std::multimap<Key, Quantity const*> words;
  std::set<Key> rounding;  // the divisions that can leave a remainder, and do not say what becomes of it
  std::set<Key> averaged;  // those of them that are inside a mean
};

struct NodeContext {
  Expr const& expr;
  NodeContext const* outer;  // null for a whole expression
  Script const& script;
  Settings const& settings;
  Meanings const& meanings;

  [[nodiscard]] NodeContext at(Expr const& part) const { return {part, this, script, settings, meanings}; }

  /// Whether any meaning of this word passes the test.
  [[nodiscard]] bool means(std::function<bool(Quantity const&)> const& test) const {
    auto const [first, last] = meanings.words.equal_range(Meanings::key(expr.place));
    return expr.ops.empty() && std::any_of(first, last, [&](auto const& entry) { return test(*entry.second); });
  }

  /// What it counts, if it is the name of a card or a group, alone or after a pile. Otherwise null.
  [[nodiscard]] Quantity const* cards() const {
    if (expr.kind == Expr::Kind::OfPile) return at(expr.args[1]).cards();
    if (!expr.is_name() || !settings.deck().knows(expr.text)) return nullptr;
    auto const found = meanings.words.lower_bound(Meanings::key(expr.place));
    bool const is_meant = found != meanings.words.end() && found->first == Meanings::key(expr.place);
    return is_meant && found->second->kind == Quantity::Kind::Count ? found->second : nullptr;
  }

  /// If it is a use of a let, the body of that. Otherwise null.
  [[nodiscard]] Expr const* let_body() const {
    if (!expr.is_name() && expr.kind != Expr::Kind::Call) return nullptr;
    Let const* const let = settings.lets().find(expr);
    if (let == nullptr || std::ranges::count(script.texts, &let->body) == 0) return nullptr;
    for (NodeContext const* around = this; around != nullptr; around = around->outer) {
      if (&around->expr == &let->body) return nullptr;  // it is a parameter that has the let's name
    }
    return &let->body;
  }
};

// Each of these fails if its kind of ambiguous text is at the node.

// conditions.cpp
void check_counted_condition(NodeContext const& node);
void check_number_in_logic(NodeContext const& node);
void check_shared_comparison(NodeContext const& node);
void check_and_beside_or(NodeContext const& node);
void check_or_more(NodeContext const& node);
void check_ranges(NodeContext const& node);
void check_card_number(NodeContext const& node);
void check_spade_or_plural(NodeContext const& node);

// division.cpp
void check_fraction(NodeContext const& node);
void check_rounded_comparison(NodeContext const& node);
void check_rounded_mean(NodeContext const& node);

/// A number that divides every value of the quantity. On the way, it adds the divisions that can leave a remainder.
Int common_factor(Quantity const& quantity, std::set<Meanings::Key>& rounding);

// unread_piles.cpp
void check_unread_piles(Script const& script, Settings const& settings, Meanings const& meanings);

}  // namespace cards
