// Weights as people write them in a list: whole numbers or fractions, but never a `double`.
#pragma once

#include <tabletop/dist/weighted.hpp>
#include <tabletop/numbers/arithmetic.hpp>
#include <tabletop/numbers/rational.hpp>
#include <vector>

namespace tabletop::detail {

template <class T>
struct WrittenWeight {
  WrittenWeight(T what, BigInt whole) : outcome(std::move(what)), numerator{std::move(whole)} {}
  WrittenWeight(T what, std::same_as<Rational> auto const& fraction)
      : outcome(std::move(what)), numerator{fraction.numerator()}, denominator{fraction.denominator()} {}
  WrittenWeight(T, std::floating_point auto) = delete;  // a weight must be exact: write Rational{3, 2} for 1.5

  T outcome;
  BigInt numerator;
  BigInt denominator = 1;
};

/// The shares, scaled to whole numbers: 1/2 and 1/3 become 3 and 2.
template <class T>
std::vector<Weighted<T>> whole_weights(std::vector<WrittenWeight<T>> const& shares) {
  BigInt common = 1;
  for (auto const& share : shares) {
    if (share.denominator != 1) extend_multiple(common, share.denominator);
  }
  std::vector<Weighted<T>> entries;
  entries.reserve(shares.size());
  for (auto const& [outcome, numerator, denominator] : shares) {
    entries.push_back({outcome, common == 1 ? numerator : times(numerator, common / denominator)});
  }
  return entries;
}

}  // namespace tabletop::detail
