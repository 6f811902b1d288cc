// A chain is in a state as often as it arrives there. So the mean numbers of visits satisfy one equation for each
// state:
//
//   visits(j) = (1 if j is the start) + the sum, over the steps from any i to j, of visits(i) * weight / total(i)
//
// With rate(i) for visits(i) / total(i), and any step from j to itself moved to the left, all factors are whole
// numbers:
//
//   leaving(j) * rate(j) = (1 if j is the start) + the sum, over the steps from another i to j, of weight * rate(i)
//
// Rolling a d6 until it shows 6, the start has total 6 and leaving 1. Its rate is 1, and so it has 6 visits.
#include <tabletop/markov/visit_counts.hpp>

namespace tabletop::detail {

void VisitCounts::add_step(std::size_t from, std::size_t to, BigInt const& weight) {
  for (; totals_.size() <= std::max(from, to); totals_.emplace_back()) rates_.emplace_back();
  totals_[from] += weight;
  if (from == to) return;
  add(rates_[from].factor, weight);
  rates_[to].others.push_back(from);
  rates_[to].weights.push_back(weight);
}

std::optional<std::size_t> VisitCounts::trap() const {
  std::vector<bool> can_end(rates_.size());
  std::vector<std::size_t> waiting;
  auto const note = [&](std::size_t state) {
    if (!can_end[state]) waiting.push_back(state);
    can_end[state] = true;
  };
  for (std::size_t state = 0; state < rates_.size(); ++state) {
    if (is_end(state)) note(state);
  }
  while (!waiting.empty()) {
    std::size_t const state = waiting.back();
    waiting.pop_back();
    std::ranges::for_each(rates_[state].others, note);
  }
  auto const found = std::ranges::find(can_end, false);
  if (found == can_end.end()) return std::nullopt;
  return static_cast<std::size_t>(found - can_end.begin());
}

void VisitCounts::solve() {
  rates_.front().value = {1, 1};
  for (std::size_t state = 0; state < rates_.size(); ++state) {
    if (is_end(state)) rates_[state].factor = 1;
  }
  solve_all(rates_);
}

Fraction VisitCounts::visits(std::size_t state) const {
  auto const& [numerator, denominator] = rates_[state].value;
  return {is_end(state) ? numerator : times(numerator, totals_[state]), denominator};
}

BigInt VisitCounts::common_total() const {
  BigInt common = 1;
  for (std::size_t state = 0; state < rates_.size(); ++state) {
    if (is_end(state)) extend_multiple(common, rates_[state].value.denominator);
  }
  return common;
}

}  // namespace tabletop::detail
