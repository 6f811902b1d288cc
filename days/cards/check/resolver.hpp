// Name resolution: what an expression means at one point of a line.
#pragma once

#include "scopes.hpp"
#include "script.hpp"

namespace cards {

/// What follows `until`.
struct StoppingRule {
  Quantity condition;
  bool by_choice = false;         // it has `best`
  std::optional<Quantity> check;  // for the hand that has stopped. It holds, or else is a fault
};

class Resolver {
 public:
  Resolver(DeckState const& deck, Lets const& lets, Script& script)
      : deck_{&deck}, lets_{&lets}, script_{&script}, scopes_{deck, lets} {}

  /// What a bare name judges from now on.
  void judge(Holding const& hand) { judged_ = hand; }
  void add_pile(Name const& name, Holding const& pile);

  /// For a kind that can be met although the deck may have none: it is gained, or stands in a named pile.
  void bring_into_play(std::size_t kind) { from_outside_.insert(kind); }

  /// A question may also be `poker`, a shape or a mean.
  Quantity question(Expr const& expr);
  Quantity number(Expr const& expr);
  Quantity condition(Expr const& expr);
  StoppingRule stopping_rule(Expr const& expr);

  [[nodiscard]] Quantity pattern(Pattern pattern, Place place) const;
  void require_playing_cards(Place place, std::string_view what) const;
  [[nodiscard]] std::vector<Expr const*> const& let_bodies() const { return scopes_.bodies(); }

  static std::vector<std::string> function_names();

 private:
  using Bound = Scopes::Bound;

  Quantity anything(Bound bound);
  Quantity number(Bound bound);
  Quantity condition(Bound bound);
  [[nodiscard]] Quantity named(Expr const& expr) const;
  Quantity prefixed(Bound bound);
  Quantity chained(Bound bound);
  Quantity conditional(Bound bound);
  Quantity membership(Bound bound);
  Quantity compared(Bound left, tabletop::OpToken op, Bound right);

  /// The test of a value against a member of a set, or against both ends of one that is a range.
  std::pair<Quantity, std::optional<Quantity>> compared_with_ends(Bound value, Bound member);

  [[nodiscard]] bool is_best(Expr const& expr) const;

  /// The test with `x >= n` for each `x == n` that a hand could get past. For each of those, it adds the condition
  /// `x > n` and then a Fault.
  Quantity reached(Bound test, std::vector<Quantity>& overshoots);

  Holding piles_in(Bound bound);
  Quantity of_pile(Bound bound);

  // These are in builtins.cpp.
  struct Function;
  static std::span<Function const> functions();
  [[nodiscard]] std::optional<Quantity> built_in(std::string const& key, Place place) const;
  Quantity call(Bound bound);
  Quantity of_numbers(Bound call, Function const& row);
  Quantity rounded(Bound call, Function const& row);
  Quantity table_without_rows(Bound call, Function const& row);
  Quantity rows(Bound bound);
  std::vector<std::string> names_of_rows(Bound rows);
  Quantity covers(Bound bound, Function const& row);
  Quantity distinct(Bound bound, Function const& row);
  [[nodiscard]] std::vector<Quantity> counts_by_name(std::vector<std::size_t> const& kinds, Place place) const;
  [[nodiscard]] Quantity most_copies(Place place) const;
  Quantity cribbage(Bound bound, Function const& row);
  [[nodiscard]] Quantity points(Int (*value_of)(DeckState::Stock const&), Place place) const;

  DeckState const* deck_;
  Lets const* lets_;
  Script* script_;
  Scopes scopes_;
  std::map<std::string, Holding> piles_;
  std::set<std::size_t> from_outside_;
  Holding judged_;
  bool valuing_card_ = false;  // inside `highest` or `lowest`
};

}  // namespace cards
