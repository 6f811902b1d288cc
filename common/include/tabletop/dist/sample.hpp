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
    auto const found = std::upper_bound(running_totals_.begin(), running_totals_.end(), ticket(random));
    return (dist_.begin() + (found - running_totals_.begin()))->outcome;
  }

 private:
  /// A number below the total. One that is too large is thrown away, because a remainder would favour the low ones.
  BigInt ticket(Random& random) const {
    std::size_t const bits = mpz_sizeinbase(dist_.total().get_mpz_t(), 2);
    std::vector<std::uint64_t> digits((bits + 63) / 64);
    BigInt number;
    do {
      charge(detail::price::random_number(detail::real(digits.size())) + detail::price::lookup(dist_.size()));
      for (auto& digit : digits) digit = random();
      digits.front() >>= 64 * digits.size() - bits;
      mpz_import(number.get_mpz_t(), digits.size(), 1, sizeof(std::uint64_t), 0, 0, digits.data());
    } while (number >= dist_.total());
    return number;
  }

  Dist<T> dist_;
  std::vector<BigInt> running_totals_;
};

template <class T>
T roll(Dist<T> const& dist, Random& random) {
  return Sampler{dist}(random);
}

}  // namespace tabletop
