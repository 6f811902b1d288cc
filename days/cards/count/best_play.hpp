// `draw until best`: optimal stopping, by backward induction.
//
// A position is worth the greater of what stopping there gives, and of the mean worth of the positions one card on.
#pragma once

#include "cards/check/situation.hpp"

namespace cards {

struct BestPlay {
  /// What each choice is worth.
  struct Decision {
    tabletop::Rational draw, stop;
  };

  tabletop::Rational value;       // of the question's chance or mean
  std::optional<Decision> first;  // if no random card comes before it, and there is a choice
};

BestPlay best_play(Script const& script, Situation const& situation);

}  // namespace cards
