#include "estimates.hpp"

namespace cards {

using namespace tabletop;

Int Estimate::choose_trials(std::function<void(Int)> const& deal_pilot,
                            std::function<bool(double)> const& is_close_after) {
  if (trials) return *trials;
  constexpr double fewest = 100'000;  // so that a rare hand has a fair chance to show
  constexpr double pilot_size = 20'000;
  double const spent_before = share_spent();
  double const allowed = 0.8 * (1 - spent_before) / std::max(answers - answers_given++, 1.0);
  double dealt = 0;
  while (dealt < pilot_size && share_spent() - spent_before < allowed / 20) {
    auto const batch = static_cast<Int>(1 + dealt / 8);
    deal_pilot(batch);
    dealt += static_cast<double>(batch);
  }
  double const most = std::max(dealt * (allowed / (share_spent() - spent_before) - 1), 1.0);
  double enough = fewest;
  while (enough < most && !is_close_after(enough / dealt)) enough *= 1.05;
  return static_cast<Int>(std::min(enough, most));
}

void offering_estimate(Place place, std::function<void()> const& work) {
  try {
    place.blame(work);
  } catch (InputPastLimit const& error) {
    throw InputPastLimit{InputError{error, "or put 'estimate' before the line, to deal at random"}};
  }
}

}  // namespace cards
