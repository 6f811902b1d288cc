// The linear equations of one component of a chain, solved exactly.
#pragma once

#include <tabletop/markov/state_equations.hpp>

namespace tabletop::detail {

/// `factor * x[unknown]`.
template <class Number>
struct Multiple {
  std::size_t unknown;
  Number factor;
};

/// Equation `i` says that `factor * x[i]` is the constant plus the terms, which are of other unknowns in rising order.
template <class Number>
struct EquationIn {
  Number factor;
  Number constant;
  std::vector<Multiple<Number>> terms;
};

/// These equations come from a chain that always ends. So they have one solution, and no order of elimination meets a
/// zero.
using LinearSystem = std::vector<EquationIn<BigInt>>;

struct Solution {
  std::vector<BigInt> numerators;
  BigInt denominator = 1;
};

/// The plain way: elimination in fractions.
Solution solution_in_fractions(LinearSystem const& equations);

/// The fast way, in lifting.cpp. It gives nothing in the rare case that its prime divides a number that it must divide
/// by.
std::optional<Solution> solution_by_lifting(LinearSystem const& equations);

/// By whichever suits.
Solution solution_of(LinearSystem const& equations);

}  // namespace tabletop::detail
