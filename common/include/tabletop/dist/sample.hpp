// Really rolling.
#pragma once

#include <random>
#include <tabletop/dist.hpp>

namespace tabletop {

/// The standard fixes this engine's output but not its distributions', so we use none: a seed repeats everywhere.
using Random = std::mt19937_64;

/// Rolls one distribution many times, each outcome with exactly its probability.
template <class T>
class Sampler {
 public:
  explicit Sampler(Dist<T> const& dist) : dist_{dist} {
    running_totals_.reserve(dist.size());
    BigInt sum;
    for (auto const& entry : dist) running_totals_.push_back(sum += entry.weight);
  }

  T operator()(Random& random) const {
    auto const found = std::ranges::upper_bound(running_totals_, detail::random_below(dist_.total(), std::ref(random)));
    return (dist_.begin() + (found - running_totals_.begin()))->outcome;
  }

 private:
  Dist<T> dist_;
  std::vector<BigInt> running_totals_;
};

template <class T>
T roll(Dist<T> const& dist, Random& random) {
  return Sampler{dist}(random);
}

}  // namespace tabletop
