// A sweep over rolls, as in `for x in {2d6, d12}`. It is lowered to a sweep over their places in the list, with `x`
// as a recipe that picks one of them by its place.
#pragma once

#include "dice/parse/statements.hpp"
#include "dice/parse/tree.hpp"

namespace dice {

/// While it lives, those recipes stand in for any definitions of their names.
class SweptRolls {
 public:
  SweptRolls(Question& question, Statement const& statement, Names& names);
  SweptRolls(SweptRolls const&) = delete;
  SweptRolls& operator=(SweptRolls const&) = delete;
  ~SweptRolls();

 private:
  Names* names_;
  std::vector<std::string> defined_;
  Names hidden_;
};

}  // namespace dice
