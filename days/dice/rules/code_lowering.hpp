// From the tree of an expression to its Code.
#pragma once

#include "code.hpp"

#include <deque>

namespace dice {

/// The slots of the local names from around an expression that it mentions, rising. There are `scope` such names.
std::vector<Int> slots_in(Expr const& expr, Int scope);

/// What a loop has for each value that passes its `if`.
inline Expr const& term_of(Expr const& loop) {
  return loop.args[1].kind == NodeKind::Filter ? loop.args[1].args[1] : loop.args[1];
}

class CodeLowering {
 public:
  explicit CodeLowering(UsageAnalysis& analysis) : analysis_{&analysis} {}

  /// `scope` is how many local names there are around the expression.
  Code lower(Expr const& expr, Int scope, Demand demand = Demand::Total);
  /// It fails when it is run, unless it is always 0 or 1.
  Code lower_condition(Expr const& expr, Int scope);
  /// The number of the row of a table that is taken.
  Code lower_row(Expr const& table, Int scope);
  /// The values of a loop that pass its `if`.
  Code lower_loop(Expr const& loop, Int scope);
  Code constant(Int number);
  /// Leaves the whole expression to the general evaluator.
  Code general(Expr const& expr, Int scope, Demand demand);

  /// Whether it is a call that can be made as it is written.
  static bool is_sound_call(Expr const& call);

 private:
  Code node(Code::Kind kind, Expr const& expr, Int scope, Demand demand, std::vector<Code> parts);
  std::vector<Code> lower_each(std::span<Expr const> exprs, Int scope, Demand demand = Demand::Total);
  std::vector<Code> lower_joined(std::span<Expr const> pools, Int scope);
  Code arithmetic(Expr const& expr, Int scope, std::span<Expr const> operands, std::vector<tabletop::OpToken> ops);
  Code lower_certain(Expr const& expr, Int scope, Demand demand);
  Code lower_builtin(Expr const& call, Int scope, Demand demand);
  Code lower_values(Expr const& over, Int scope);
  Code lower_terms(Expr const& expr, Int scope);
  Code lower_call(Expr const& call, Int scope, Demand demand);
  Code lower_random_sum(Expr const& sum, Int scope);
  void add_inputs(Code& code, Expr const& expr, Demand demand, Int depth);
  static void add_names(Code& code, Expr const& expr);

  UsageAnalysis* analysis_;
  std::map<std::pair<Definition const*, Demand>, Code> functions_;
  std::deque<Expr> regrouped_;  // trees that were made here
  Word serials_ = 0;
};

}  // namespace dice
