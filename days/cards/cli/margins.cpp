#include "margins.hpp"

#include <algorithm>
#include <cmath>

namespace cards {

double Margins::exponent(double ways) const { return std::log(ways * margins_ / 0.001); }

/// A binomial tail is within one count of a normal tail in the relative entropy (Zubkov and Serov). So a single chance
/// can have the usual 3.29 standard errors, where Chernoff's bound would take 3.9, and 40% more trials.
double Margins::of_chance(double seen) const {
  if (margins_ > 1) return of_share(seen);
  constexpr double z = 3.2906;
  return std::min(z * std::sqrt(seen * (1 - seen) / trials_) + (z * z + 2) / trials_, 1.0);
}

/// Chernoff's bound. The second term allows for what is too rare to have been seen.
double Margins::of_share(double seen) const {
  double const step = 2 * exponent(2) / trials_;
  return std::min(std::sqrt(seen * (1 - seen) * step) + step, 1.0);
}

/// The running totals fail in two ways (Dvoretzky, Kiefer, Wolfowitz and Massart). A row of chance p fails in at most
/// 6p ways (Hoeffding's bound, as Kearns and Saul sharpened it), and so all the rows in six.
double Margins::of_rows() const { return std::min(std::sqrt(exponent(8) / (2 * trials_)), 1.0); }

/// The empirical Bernstein bound (Maurer and Pontil). It is never 0, which would mark the answer as exact.
double Margins::of_mean(double variance, double width) const {
  width = std::max(width, 1.0);
  if (trials_ < 2) return width;
  double const step = exponent(4) / (trials_ - 1);
  return std::min(std::sqrt(2 * variance * step) + 7 * width * step / 3, width);
}

/// Maurer and Pontil also bound the standard deviation, as it is worked out with one trial fewer in the divisor.
double Margins::of_variance(double variance, double width) const {
  width = std::max(width, 1.0);
  if (trials_ < 2) return width * width;
  double const greatest =
      std::sqrt(variance * trials_ / (trials_ - 1)) + width * std::sqrt(2 * exponent(2) / (trials_ - 1));
  return std::min(greatest * greatest - variance, width * width);
}

}  // namespace cards
