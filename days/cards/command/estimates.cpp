#include "estimates.hpp"

#include <cmath>

namespace cards {

using namespace tabletop;

Int Estimate::run(std::function<void(Int)> const& deal, std::function<bool()> const& is_close_enough) {
  if (trials) {
    deal(*trials);
    return *trials;
  }
  constexpr Int fewest = 100'000;  // so that a rare hand has a fair chance to show
  double const last_batch_at = share_spent() + 0.8 * (1 - share_spent()) / std::max(answers_to_come--, 1.0);
  Int dealt = 0;
  do {
    Int const batch = 1 + dealt / 8;
    deal(batch);
    dealt += batch;
  } while (share_spent() < last_batch_at && (dealt < fewest || !is_close_enough()));
  return dealt;
}

/// The first term is the usual one. Alone, it would be 0 for an event that never came up. The second, as in Wilson's
/// interval, allows for what is too rare to have been seen.
double margin(double variance, double range, Int trials, std::size_t means) {
  double const z = means == 1 ? 3.2906 : std::sqrt(2 * std::log(2000 * static_cast<double>(means)));
  auto const n = static_cast<double>(trials);
  return z * std::sqrt(variance / n) + std::max(range, 1.0) * std::min(z * z / n, 1.0);
}

void offering_estimate(Place place, std::function<void()> const& work) {
  try {
    place.blame(work);
  } catch (InputPastLimit const& error) {
    throw InputPastLimit{InputError{error, "or put 'estimate' before the line, to deal at random"}};
  }
}

}  // namespace cards
