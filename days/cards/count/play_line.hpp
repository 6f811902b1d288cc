// Playing a whole line forwards, with its mulligans.
#pragma once

#include "counter.hpp"

namespace cards {

/// Fails if the line leaves open which cards an item moves, and that matters. `LinePlayer` sees to this itself.
void check_items(Script const& script, Situation const& situation);

/// Those hands for which any `given` holds, without its result.
Hands meeting_given(Script const& script, Hands const& hands);

/// The results of the question and then of any `given`, among the hands that are kept.
class LinePlayer {
 public:
  LinePlayer(Script const& script, Situation situation) : script_{&script}, situation_{situation} {}

  /// `swept` is the count of the step that has a range. The counts must be asked for in rising order.
  Hands play(Int swept);

 private:
  Script const* script_;
  Situation situation_;
  std::deque<Hands> ahead_;  // for the next counts of a range
};

}  // namespace cards
