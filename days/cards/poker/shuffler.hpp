// Quick random numbers, for estimates.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cards {

/// Random numbers, several from each 64 bits. The standard's engine would take longer than all the rest of a deal.
class Shuffler {
 public:
  explicit Shuffler(std::uint64_t state) : state_{state} {}

  /// The generator SplitMix64: it counts, and scrambles the count.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31U;
  }

  /// Once for every seven cards, so that no deal is favoured by as much as one part in ten million.
  void refill() { fraction_ = next(); }

  /// The bits are a fraction. Its product has the number before the point, and a new fraction after it.
  std::size_t below(std::size_t end) {
    __extension__ unsigned __int128 const product = static_cast<unsigned __int128>(fraction_) * end;
    fraction_ = static_cast<std::uint64_t>(product);
    return static_cast<std::size_t>(product >> 64U);
  }

  [[nodiscard]] std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
  std::uint64_t fraction_ = 0;
};

}  // namespace cards
