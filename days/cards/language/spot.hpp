// A node of a question's tree as the checks for doubtful text see it.
#pragma once

#include "script.hpp"
#include "settings.hpp"

namespace cards {

/// What the words and operators of a line have turned out to mean, by their places. A let may be used several times.
struct Meanings {
  using Key = std::pair<tabletop::Passage const*, std::size_t>;
  static Key key(Place place) { return {place.passage, place.offset}; }

  std::multimap<Key, Quantity const*> words;
  std::set<Key> exact;     // the operators of a figure
  std::set<Key> rounding;  // the divisions inside a mean that can leave a remainder
};

struct Spot {
  Expr const& expr;
  Spot const* outer;  // null for a whole expression
  Script const& script;
  Settings const& settings;
  Meanings const& meanings;

  [[nodiscard]] Spot at(Expr const& part) const { return {part, this, script, settings, meanings}; }

  /// Whether any meaning of this word passes the test.
  [[nodiscard]] bool means(std::function<bool(Quantity const&)> const& test) const {
    auto const [first, last] = meanings.words.equal_range(Meanings::key(expr.place));
    return expr.ops.empty() && std::any_of(first, last, [&](auto const& entry) { return test(*entry.second); });
  }

  [[nodiscard]] bool names_cards() const {
    return expr.is_name() && means([](Quantity const& word) { return word.form == Quantity::Form::Count; });
  }
};

inline bool is_operation(Expr const& expr, std::initializer_list<std::string_view> symbols) {
  return !expr.ops.empty() && std::ranges::count(symbols, expr.ops.front().symbol) > 0;
}

inline bool is_comparison(Expr const& expr) { return is_operation(expr, {"<", "<=", "==", "!=", ">=", ">"}); }

// Each of these fails if its kind of doubtful text is at the spot. They are in wording.cpp.
void check_counted_condition(Spot const& spot);
void check_number_in_logic(Spot const& spot);
void check_shared_comparison(Spot const& spot);
void check_ranges(Spot const& spot);
void check_card_number(Spot const& spot);

}  // namespace cards
