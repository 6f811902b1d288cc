// What a fold can forget once one value of its state has reached an end of its range.
//
// Once a keep has all its dice, the pools that it keeps from no longer matter, and nor does one side of an `and` once
// the other has failed. Such facts are found by abstract interpretation: the rest of the program is run on intervals,
// with that one value fixed and all the others left open.
#pragma once

#include "fold_program.hpp"

namespace tabletop::detail {

struct Shortcut {
  std::size_t place;  // in the state
  Int value;
  std::vector<std::pair<std::size_t, Int>> resets;  // the places that no longer matter, with a value for each
  bool is_final;                                    // no later stage does either
};

/// For the states after so many stages, with the most useful first. Only one may be applied to a state, since two
/// values can each make the other needless.
std::vector<Shortcut> shortcuts_after(FoldProgram const& program, std::size_t stages);

double price_of_shortcuts(FoldProgram const& program, std::size_t stages);

}  // namespace tabletop::detail
