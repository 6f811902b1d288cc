// An outcome with its weight, which is what a distribution is a list of.
#pragma once

#include <tabletop/numbers/big_int.hpp>

namespace tabletop {

template <class T>
class Dist;

template <class T>
struct Weighted {  // NOLINT(bugprone-exception-escape): moving it throws only if moving a T does
  T outcome;
  BigInt weight;
};

}  // namespace tabletop
