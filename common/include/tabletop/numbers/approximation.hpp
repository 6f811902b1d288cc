// A number that may not be exact, with a bound on its error.
#pragma once

#include <tabletop/numbers/rational.hpp>

namespace tabletop {

struct Approximation {
  Rational value;
  double within = 0;  // 0 if it is exact
};

}  // namespace tabletop
