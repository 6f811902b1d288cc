// Weights as people write them in a list: whole numbers or fractions, but never a `double`.
#pragma once

#include <tabletop/detail/arithmetic.hpp>
#include <tabletop/rational.hpp>
#include <tabletop/weighted.hpp>
#include <vector>

namespace tabletop::detail {

struct ExactWeight {
  ExactWeight(Rational const& fraction) : numerator{fraction.numerator()}, denominator{fraction.denominator()} {}

  template <std::convertible_to<BigInt> Whole>
  ExactWeight(Whole const& whole) : numerator{whole} {}

  ExactWeight(float) = delete;   // a weight must be exact: write Rational{3, 2} for 1.5
  ExactWeight(double) = delete;  // a weight must be exact: write Rational{3, 2} for 1.5

  BigInt numerator;
  BigInt denominator = 1;
};

template <class T>
struct Share {
  T outcome;
  ExactWeight weight;
};

/// The same proportions in whole numbers: 1/2 and 1/3 become 3 and 2.
template <class T>
std::vector<Weighted<T>> whole_weights(std::vector<Share<T>> const& shares) {
  BigInt common = 1;
  for (auto const& share : shares) {
    if (share.weight.denominator != 1) common *= missing_factor(common, share.weight.denominator);
  }
  std::vector<Weighted<T>> entries;
  entries.reserve(shares.size());
  for (auto const& [outcome, weight] : shares) {
    entries.push_back({outcome, common == 1 ? weight.numerator : times(weight.numerator, common / weight.denominator)});
  }
  return entries;
}

}  // namespace tabletop::detail
