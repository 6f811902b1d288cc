// How local names are used, which can be told before anything is rolled.
#pragma once

#include <functional>
#include <set>

#include "dice/parse/tree.hpp"

namespace dice {

/// How a body uses one of its local names.
struct Usage {
  /// If not, rolling it where it is used gives the same odds as rolling it first, with no cases to go through.
  bool must_roll;
  Demand demand;
};

/// The outer local names that the term of a loop mentions.
struct LoopUse {
  std::set<Int> counted;  // only as in `count(p == f)`, so that the loop can go through their dice face by face
  std::set<Int> others;
  bool faces_differ = false;  // the term uses the loop's own name for more than those counts
};

class UsageAnalysis {
 public:
  explicit UsageAnalysis(Question const& question) : rerolls_named_dice_{question.rerolls_named_dice} {}

  /// Whether it is `sum` or `pool` of a term for each die of a named pool, so that it can change the dice before they
  /// are rolled. That is one use of the pool, if the term makes no other.
  [[nodiscard]] bool maps_dice(Expr const& call) const;
  /// `demand` is what is demanded of the body.
  Usage usage(Expr const& body, Int local, Demand demand);

  /// The usage of each parameter.
  std::vector<Usage> const& parameters(Definition const& function, Demand demand);

  /// Of the name or the names of a Let, in its body.
  Usage usage_in(Expr const& let, Demand demand) {
    return let.binds.size() > 1 ? Usage{true, Demand::Total} : usage(let.args[1], let.slot, demand);
  }

  /// What is demanded of one of its arguments, given what is demanded of the expression.
  Demand demand_on_part(Expr const& expr, std::size_t index, Demand demand);

  LoopUse const& use_of(Expr const& call);

 private:
  using Key = std::tuple<Expr const*, Int, Demand>;

  Demand settled(std::function<Demand()> const& look);
  Demand demand_on_local(Key key);
  bool reaches_dice(Expr const& expr, Int local, Demand demand);
  Demand demand_on_argument(Expr const& expr, std::size_t index, Demand demand);
  int uses(Expr const& expr, Int local);
  static bool needs_fixed(Expr const& expr, std::size_t index);

  bool rerolls_named_dice_;
  std::map<std::pair<Definition const*, Demand>, std::vector<Usage>> parameters_;
  std::map<Key, Usage> known_;
  std::map<Expr const*, LoopUse> loops_;
  std::set<Key> with_dice_;
  std::set<Key> visited_;
};

}  // namespace dice
