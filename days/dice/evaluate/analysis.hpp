// What can be told from the tree alone, before anything is rolled.
#pragma once

#include <set>
#include <span>

#include "dice/syntax/tree.hpp"

namespace dice {

/// Whether the single dice of a result will be looked at. If not, it can be summed at once, and no dice are listed.
enum class Want : std::uint8_t { Total, Dice };

/// Sets `reusable` and `rolled_twice` throughout a statement, which has so many parameters.
void annotate(Expr& body, std::size_t parameters, bool compares_distributions);

/// Also sets `reusable` on the largest parts of a question that mention no swept or local name. Says whether the
/// whole does.
bool mark_unswept(Expr& expr, std::span<Loop const> loops);

/// How a body uses one of its local names.
struct Usage {
  /// If not, rolling it where it is used gives the same odds as rolling it first, with no cases to go through.
  bool must_roll;
  Want want;
};

class Analysis {
 public:
  explicit Analysis(Names const& names) : names_{&names} {}

  /// `want` is what is wanted of the body.
  Usage usage(Expr const& body, Int local, Want want);

 private:
  using Key = std::tuple<Expr const*, Int, Want>;

  Want wanted_of_local(Key key);
  bool reaches_dice(Expr const& expr, Int local, Want want);
  Want wanted_of_argument(Expr const& expr, std::size_t index, Want want);
  [[nodiscard]] int uses(Expr const& expr, Int local) const;
  [[nodiscard]] bool needs_fixed(Expr const& expr, std::size_t index) const;
  [[nodiscard]] Definition const* callee(Expr const& call) const;

  Names const* names_;
  std::map<Key, Usage> known_;
  std::set<Key> with_dice_;
  std::set<Key> visited_;
};

}  // namespace dice
