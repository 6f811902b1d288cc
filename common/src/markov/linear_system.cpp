#include "linear_system.hpp"

#include <tabletop/numbers/rational.hpp>

#include "elimination.hpp"

namespace tabletop::detail {

Solution solution_in_fractions(LinearSystem const& equations) {
  auto const as_fraction = [](BigInt const& whole) { return Rational{whole, 1}; };
  std::vector<Rational> values;
  values.reserve(equations.size());
  for (auto const& equation : equations) values.push_back(as_fraction(equation.constant));
  Elimination<Rational>{equations, as_fraction}.solve(values);

  Solution solution;
  for (auto const& value : values) extend_multiple(solution.denominator, value.denominator());
  for (auto const& value : values) {
    solution.numerators.push_back(Fraction{value.numerator(), value.denominator()}.over(solution.denominator));
  }
  return solution;
}

Solution solution_of(LinearSystem const& equations) {
  constexpr std::size_t most_in_fractions = 12;  // lifting has more to set up, and gains only on larger components
  auto lifted = equations.size() > most_in_fractions ? solution_by_lifting(equations) : std::nullopt;
  return lifted ? std::move(*lifted) : solution_in_fractions(equations);
}

}  // namespace tabletop::detail
