// Only states that can reach each other need their equations solved together, so they are solved a component at a time.
#include <tabletop/markov/components.hpp>

#include "linear_system.hpp"

namespace tabletop::detail {
namespace {

/// The component's states are in rising order, and all the others that they depend on are solved.
void solve_component(StateEquations& all, std::span<std::size_t const> states) {
  LinearSystem equations(states.size());
  for (std::size_t row = 0; row < states.size(); ++row) {
    auto& [factor, others, weights, value] = all[states[row]];
    if (factor <= 0) throw std::domain_error{"this rule has no finite value"};
    for (std::size_t i = 0; i < others.size(); ++i) {
      auto const inside = std::ranges::lower_bound(states, others[i]);
      if (inside != states.end() && *inside == others[i]) {
        equations[row].terms.push_back({static_cast<std::size_t>(inside - states.begin()), std::move(weights[i])});
      } else {
        value.add(all[others[i]].value, weights[i]);
      }
    }
    if (states.size() == 1) return value.divide(factor);
    equations[row].factor = factor;
  }
  BigInt common = 1;
  for (std::size_t const state : states) extend_multiple(common, all[state].value.denominator);
  for (std::size_t row = 0; row < states.size(); ++row) equations[row].constant = all[states[row]].value.over(common);
  Solution solution = solution_of(equations);
  common = times(common, solution.denominator);
  for (std::size_t row = 0; row < states.size(); ++row) {
    all[states[row]].value = {std::move(solution.numerators[row]), common};
  }
}

}  // namespace

void solve_all(StateEquations& all) {
  std::size_t terms = 0;
  for (StateEquation const& equation : all) terms += 1 + equation.others.size();
  Forecast forecast{terms};
  auto const others_of = [&](std::size_t state) -> auto const& { return all[state].others; };
  for_each_component(all.size(), others_of, [&](std::span<std::size_t> states) {
    std::ranges::sort(states);
    solve_component(all, states);
    std::size_t solved = 0;
    for (std::size_t const state : states) solved += 1 + all[state].others.size();
    forecast.advance(solved);
  });
}

void Fraction::add(Fraction const& term, BigInt const& factor) {
  if (numerator == 0) {
    *this = {times(term.numerator, factor), term.denominator};
    return;
  }
  if (BigInt const missing = extend_multiple(denominator, term.denominator); missing != 1) {
    numerator = times(numerator, missing);
  }
  detail::add(numerator, term.over(denominator), factor);
}

void Fraction::divide(BigInt const& divisor) {
  if (divisor == 1) return;
  // The divisor is small, so this much cancelling is cheap. Without it, 2/2 would become 4/4, and then 8/8.
  BigInt const shared = shared_factor(numerator, divisor);
  numerator = quotient(numerator, shared);
  denominator = times(denominator, quotient(divisor, shared));
}

BigInt Fraction::over(BigInt const& total) const {
  return total == denominator || numerator == 0 ? numerator : times(numerator, quotient(total, denominator));
}

}  // namespace tabletop::detail
