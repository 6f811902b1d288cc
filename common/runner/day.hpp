// The header that days scaffolded by version 1.0 include, with the names that it gave them. New days use
// day/simple.hpp.
#pragma once

#include <tabletop/dice.hpp>

#include "day/simple.hpp"
#include "show/formats.hpp"

namespace tabletop {

using Value = AnswerValue;
using Rolls = Samples;

/// Such a day asks for the prompt, CSV and charts by having a guide.
inline int run(Day day, int argc, char const* const* argv) {
  if (!day.guide.empty()) day.odds = &odds_tools();
  return run_day(day, argc, argv);
}

}  // namespace tabletop
