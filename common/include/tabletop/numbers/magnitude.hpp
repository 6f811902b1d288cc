// How large the outcomes of a roll can be, for bounding what is lost when an endless roll is cut off.
//
// A d6! has no greatest outcome, but it is at most 550 except with the chance 1e-70. So a cut-off that changes it with
// the chance 1e-12 moves its mean by at most 1e-12 * 1100, and by 1e-70 times whatever a 64-bit outcome can be.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>

namespace tabletop {

class Magnitude {
 public:
  /// The outcomes are from `-most` to `most`, except with the chance `escape`. It takes 1 for any `most` below that, so
  /// that no product is less than its factors.
  explicit Magnitude(double most = 1, double escape = 0) {
    if (most < largest && escape < 1e-50) {
      most_ = std::max(most, 1.0);
      escape_ = escape;
    }
  }

  /// All that holds of every roll: its outcomes fit 64 bits.
  static Magnitude any() { return Magnitude{largest}; }

  /// How many tries are made, if each stops with at least this chance.
  static Magnitude of_tries(double stop) {
    if (stop <= 0) return any();
    constexpr double negligible = 1e-70;
    return Magnitude{2 + std::log(negligible) / std::log1p(-stop), negligible};
  }

  [[nodiscard]] double most() const { return most_; }

  /// Among the cases that meet a condition, of at least this chance.
  [[nodiscard]] Magnitude given(double chance) const { return Magnitude{most_, escape_ / chance}; }

  /// For the keys of maps.
  auto operator<=>(Magnitude const&) const = default;

  friend Magnitude operator+(Magnitude a, Magnitude b) { return Magnitude{a.most_ + b.most_, a.escape_ + b.escape_}; }

  /// Of the sum of `count` rolls of `each`. That also bounds the product of one roll of both.
  friend Magnitude operator*(Magnitude count, Magnitude each) {
    return Magnitude{count.most_ * each.most_, count.escape_ + count.most_ * each.escape_};
  }

  /// Of a roll that is one or the other.
  friend Magnitude either(Magnitude a, Magnitude b) {
    return Magnitude{std::max(a.most_, b.most_), std::max(a.escape_, b.escape_)};
  }

  // How far apart the figures of two such rolls can be, if the rolls differ only with the chance `risk`.
  [[nodiscard]] double error_of_mean(double risk) const { return error_of_moment(risk, 1); }
  [[nodiscard]] double error_of_variance(double risk) const { return error_of_moment(risk, 2); }

 private:
  static constexpr double largest = 0x1p63;

  [[nodiscard]] double error_of_moment(double risk, int power) const {
    if (risk == 0) return 0;
    constexpr double rounding = 1 + 1e-9;
    return rounding * (risk * std::pow(2 * most_, power) + 2 * escape_ * std::pow(2 * largest, power));
  }

  double most_ = largest;
  double escape_ = 0;
};

}  // namespace tabletop
