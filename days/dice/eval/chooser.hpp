// Picking the option with the best mean, where the means may be approximate.
//
// Among options that are too close to tell apart, any will do for a mean, since it is out by no more than they are. But
// their distributions may be quite unlike, so no other question can be answered from such a guess.
#pragma once

#include "value.hpp"

namespace dice {

class Chooser {
 public:
  /// The option with the highest mean or the lowest, as the choice says, and the first among equals.
  std::size_t best_of(Expr const& choice, Values const& options);

  void note_guess() { has_guessed_ = true; }
  [[nodiscard]] bool has_guessed() const { return has_guessed_; }

  /// Whether a guess could change the mean of this roll by more than the options' own errors.
  [[nodiscard]] bool guess_matters_to_mean(Expr const& roll) const;

 private:
  bool has_guessed_ = false;
};

}  // namespace dice
