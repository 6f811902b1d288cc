// Working out a call of a rule: a function with a tail call that can lead back to it.
//
// The rule is lowered to steps (steps.hpp), whose states make a game (rule_game.hpp), which the library solves. That
// gives its mean, which for a condition is all that there is to know. distributions.hpp does the rest.
#pragma once

#include "store.hpp"

#include <memory>

namespace dice {

class Calls;

class RuleSolver {
 public:
  RuleSolver(Calls& calls, DiceIdentity identity);
  RuleSolver(RuleSolver const&) = delete;
  RuleSolver& operator=(RuleSolver const&) = delete;
  ~RuleSolver();

  /// Errors that belong to no one part of the rule are reported at the place.
  Value solve(Call const& call, Place place);

 private:
  class Solved;

  Calls* calls_;
  DiceIdentity identity_;
  std::unique_ptr<Solved> solved_;  // which lasts for as long as the swept names that it has read keep their values
  int depth_ = 0;                   // of calls that are being solved, one inside another
};

}  // namespace dice
