// One mechanism for every question that has no exact method: ask it again, with finer cut-offs, until its bound will
// do.
#include <cmath>
#include <tabletop/endless.hpp>

namespace tabletop {
namespace {

// The chance of a cut-off is ten to the power of minus so many digits.
constexpr int first_digits = 9;
constexpr int most_digits = 60;

/// Below one in a million by enough to allow for rounding.
constexpr double tolerance = 9e-7;

/// `shortfall` says how many times too wide a bound is. It is infinite where that cannot be told.
Approximation refined(std::function<Approximation(Cutoff&)> const& figure, double (*shortfall)(Approximation const&)) {
  detail::Operation const operation;
  double bound_before = 0;
  for (int digits = first_digits, step = 0;;) {
    Cutoff cutoff{std::pow(10.0, -digits)};
    Approximation found = figure(cutoff);
    found.within += Magnitude::any().error_of_variance(cutoff.risk);
    double const times = shortfall(found);
    if (times <= 1) return found;

    if (digits == most_digits) {
      throw Unsettled{fmt::format("{}, however far its endless rolls are followed; cap them with min",
                                  std::isinf(times) ? "this is too close to tell" : "this has no bound on its error")};
    }
    // A bound shrinks about as the cut-off's chance does, but in jumps, since a die explodes a whole number of times.
    int const foretold = std::isinf(times) ? digits : static_cast<int>(std::ceil(std::log10(times) + 0.5));
    step = found.within == std::exchange(bound_before, found.within) ? std::max(2 * step, foretold) : foretold;
    digits = std::min(digits + step, most_digits);
  }
}

double shortfall_of_value(Approximation const& found) {
  return found.within / (tolerance * std::max(std::abs(found.value.to_double()), 1.0));
}

double shortfall_of_sign(Approximation const& found) { return sure_sign(found) ? 0 : HUGE_VAL; }

}  // namespace

double with_small_risk(std::function<void(Cutoff&)> const& work) {
  auto const any_chance = [&](Cutoff& cutoff) {
    work(cutoff);
    return Approximation{0, std::exchange(cutoff.risk, 0)};
  };
  return settled(any_chance).within;
}

Approximation settled(std::function<Approximation(Cutoff&)> const& figure) {
  return refined(figure, shortfall_of_value);
}

int settled_sign(std::function<Approximation(Cutoff&)> const& figure) {
  return sgn(refined(figure, shortfall_of_sign).value.numerator());
}

}  // namespace tabletop
