// Lexical scopes: following a name to the expression that it stands for, through lets and their parameters.
#pragma once

#include <deque>

#include "cards/parse/lets.hpp"

namespace cards {

class Scopes {
 public:
  struct Use;

  /// An expression, with the use of the let in whose body it stands, if any.
  struct Bound {
    Expr const* expr;
    Use const* within = nullptr;

    [[nodiscard]] Bound arg(std::size_t i) const { return {&expr->args[i], within}; }
  };

  struct Use {
    Let const* let;
    Bound call;
  };

  Scopes(DeckState const& deck, Lets const& lets) : deck_{&deck}, lets_{&lets} {}

  /// If it is a parameter, its argument; if it is a let, that let's body.
  std::optional<Bound> expand(Bound name);

  /// The argument for which a name stands, through any number of parameters, or else the name itself.
  [[nodiscard]] static Bound through_parameters(Bound name);

  /// The text in quotes for which it stands, or null.
  Expr const* quoted(Bound name);

  /// The bodies of the lets that have been expanded, once each.
  [[nodiscard]] std::vector<Expr const*> const& bodies() const { return bodies_; }

 private:
  [[nodiscard]] static std::optional<Bound> argument(Bound name);

  DeckState const* deck_;
  Lets const* lets_;
  std::deque<Use> uses_;
  std::set<Let const*> used_;
  std::vector<Expr const*> bodies_;
};

}  // namespace cards
