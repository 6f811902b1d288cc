// How far the truth can be from what random trials have shown. Each bound holds for any number of trials, however few,
// and rests on no assumption that their mean is normally distributed.
#pragma once

namespace cards {

class Margins {
 public:
  /// So many margins are all to hold at once, in 99.9% of runs. The trials must be independent, and their number may
  /// not depend on what they show.
  Margins(double trials, double margins) : trials_{trials}, margins_{margins} {}

  /// For a chance, of which this share was seen.
  [[nodiscard]] double of_chance(double seen) const;

  /// For the mean of anything from 0 to 1, such as a share of the pot.
  [[nodiscard]] double of_share(double seen) const;

  /// For every chance of a distribution, and every running total, together.
  [[nodiscard]] double of_rows() const;

  // For the figures of something whose possible values span this width, from the variance that was seen.
  [[nodiscard]] double of_mean(double variance, double width) const;
  [[nodiscard]] double of_variance(double variance, double width) const;

 private:
  /// A bound that fails with at most `ways` times exp(-t) takes this t.
  [[nodiscard]] double exponent(double ways) const;

  double trials_, margins_;
};

}  // namespace cards
