// A roll as a polynomial: the weight of each outcome is a coefficient, and adding rolls multiplies polynomials.
#pragma once

#include <tabletop/dist/spacing.hpp>

#include "kernels.hpp"

namespace tabletop::detail {

using spacing::distance;
using spacing::stride_of;

/// The coefficient at `i` is the weight of the outcome `i` strides above the least, so `d6 * 1000` takes only six.
using Polynomial = std::vector<BigInt>;

/// One less than the number of coefficients at that stride.
inline double degree_of(DieRoll const& roll, std::uint64_t stride) {
  std::uint64_t const degree = distance(roll.min(), roll.max()) / stride;
  return real(degree);
}

inline bool is_fair(DieRoll const& die) { return die.total() == big(die.size()); }

Polynomial to_polynomial(DieRoll const& roll, std::uint64_t stride);

/// The caller has checked that the outcomes fit 64 bits.
DieRoll to_roll(Polynomial coefficients, Int lowest, std::uint64_t stride);

/// The non-zero terms of a polynomial, or of its product with `1 - x` if they are fewer. A fair die of any size has
/// only two of the latter, `1 - x^sides`.
struct Sparse {
  struct Monomial {
    std::size_t power;
    BigInt coefficient;
  };

  /// The coefficients start at the power `offset`.
  explicit Sparse(std::span<BigInt const> coefficients, std::size_t offset = 0);

  std::vector<Monomial> terms;
  std::size_t degree;
  bool differenced;
  double words = 0;  // of all the terms together
};

/// A polynomial as one long integer, with a fixed slot for each coefficient (Kronecker substitution). One call to GMP
/// then works on all the coefficients at once. The slots must hold the sum of all the coefficients.
class Packed {
 public:
  /// Starts with room for so many coefficients.
  explicit Packed(double slot_words, double capacity = 0);

  /// Whether nothing has been added to it yet.
  [[nodiscard]] bool empty() const { return length_ == 0; }

  /// Makes this the constant 0.
  void clear();

  /// Makes it empty again, and keeps its room.
  void reset() {
    length_ = 0;
    zeros_ = std::numeric_limits<std::size_t>::max();
  }

  /// Keeps at most so many of the first coefficients.
  void truncate(std::size_t length) { length_ = std::min(length_, length); }

  void add(std::size_t power, BigInt const& coefficient);

  /// Adds another polynomial, times `x^shift` and a factor that is not negative.
  void add(std::size_t shift, Packed const& other, BigInt const& factor = 1);

  /// No coefficient of the other may be greater than this one's.
  void subtract(Packed const& other);

  /// Copies one whose slots may be narrower.
  void assign(Packed const& narrower);

  /// Takes running totals in place of a division by `1 - x`: the sliding window.
  void multiply(Sparse const& factor, Packed& scratch);
  void assign_product(Packed const& a, Packed const& b);

  [[nodiscard]] Polynomial unpack() const;

  static double cost_of_multiply(double length, double slot_words, Sparse const& factor) {
    return 30 * factor.words + length * (4 + slot_words * (1.3 + 0.85 * factor.words));
  }

 private:
  mp_limb_t* at(std::size_t power) { return limbs_.data() + power * slot_; }
  [[nodiscard]] mp_limb_t const* at(std::size_t power) const { return limbs_.data() + power * slot_; }
  [[nodiscard]] mp_size_t limbs_in(std::size_t slots) const { return static_cast<mp_size_t>(slots * slot_); }
  void reserve(double capacity);
  void extend(std::size_t length);

  std::size_t slot_;
  std::size_t length_ = 0;
  std::size_t zeros_ = std::numeric_limits<std::size_t>::max();  // at least so many of the first coefficients are 0
  std::vector<mp_limb_t> limbs_;
};

}  // namespace tabletop::detail
