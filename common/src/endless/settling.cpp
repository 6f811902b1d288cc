// One mechanism for every question that has no exact method: ask it again, with ever finer cut-offs.
#include <array>
#include <cmath>
#include <tabletop/endless.hpp>

namespace tabletop {
namespace {

constexpr std::array cutoffs{1e-9, 1e-11, 1e-14, 1e-18, 1e-24};

/// Below one in a million by enough to allow for rounding.
constexpr double tolerance = 4e-7;

[[noreturn]] void refuse_unsettled() {
  throw std::domain_error{
      "this does not settle as its endless rolls are followed further, so it may be infinite or rest on a very rare "
      "roll; cap them with min"};
}

}  // namespace

double with_small_risk(std::function<void(Cutoff&)> const& work) {
  detail::Operation const operation;
  for (double const chance : cutoffs) {
    Cutoff cutoff{chance};
    work(cutoff);
    if (cutoff.risk <= tolerance) return cutoff.risk;
  }
  refuse_unsettled();
}

Approximation settled(std::function<Rational(Cutoff&)> const& figure) {
  detail::Operation const operation;
  std::optional<Rational> before;
  double last_change = std::numeric_limits<double>::infinity();
  for (double const chance : cutoffs) {
    Cutoff cutoff{chance};
    Rational const value = figure(cutoff);
    if (cutoff.risk == 0) return {value};
    if (!(cutoff.risk < 1)) continue;  // the value says nothing yet
    if (before) {
      // A cut-off that is a hundred times finer leaves far less than the change that it made.
      double const scale = std::max(std::abs(value.to_double()), 1.0);
      double const change = std::abs((value - *before).to_double());
      if (change + cutoff.risk * scale <= tolerance * scale) {
        return {value, change + std::max(cutoff.risk, chance) * scale};
      }
      if (change > std::exchange(last_change, change)) break;
    }
    before = value;
  }
  refuse_unsettled();
}

}  // namespace tabletop
