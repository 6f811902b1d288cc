// The whole distribution of a rule's result, from the chain that is left once its choices are made.
#pragma once

#include <tabletop/markov/solver.hpp>

#include "rule_game.hpp"

namespace dice {

/// It remembers the distributions that it has found, so that a later chain can stop at their states.
class Distributions {
 public:
  explicit Distributions(RuleGame& game) : game_{&game} {}

  [[nodiscard]] bool knows(tabletop::Game::Index state) const { return known_.contains(state); }
  /// Of the chain's start.
  Value of(tabletop::GamePart chain, Demand demand);

 private:
  class Chain;

  void remember(tabletop::Game::Index state, Value const& result);

  RuleGame* game_;
  tabletop::Map<tabletop::Game::Index, Value> known_;
  double bytes_ = 0;
};

/// For a rule whose results are not numbers, and that does more than hand them on.
[[noreturn]] void refuse_changed_result(OutcomeType const* type);

}  // namespace dice
