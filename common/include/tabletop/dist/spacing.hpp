// How far apart the outcomes of a roll are.
#pragma once

#include <numeric>
#include <tabletop/dist.hpp>

namespace tabletop::spacing {

/// `high - low`, which may not fit an Int.
constexpr std::uint64_t distance(Int low, Int high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

/// The greatest step on which all the outcomes lie: 1000 for `d6 * 1000`. A certain roll gives 0.
inline std::uint64_t stride_of(Dist<Int> const& roll) {
  std::uint64_t stride = 0;
  for (auto entry = roll.begin(); entry != roll.end() && stride != 1; ++entry) {
    stride = std::gcd(stride, distance(roll.min(), entry->outcome));
  }
  return stride;
}

}  // namespace tabletop::spacing
