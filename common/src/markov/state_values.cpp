#include "state_values.hpp"

#include <cmath>
#include <tabletop/markov/state_equations.hpp>

namespace tabletop::detail {
namespace {

/// The equation of each state, with the constant 1. `carried` is what an edge's target counts for.
StateEquations equations_of(StateGraph const& chain, std::function<BigInt(StateGraph::Label const&)> const& carried) {
  constexpr double bytes_of_term = 64;  // a state's number, and a weight with its digits
  check_room(bytes_of_term * real(chain.edge_count()));
  StateEquations all(chain.size());
  for (std::size_t state = 0; state < chain.size(); ++state) {
    auto& [factor, others, weights, value] = all[state];
    value = {1, 1};
    std::map<std::size_t, BigInt> terms;
    for (auto const edge : chain.edges(state)) {
      factor += chain.label(edge).weight;
      if (edge.to == state) {
        factor -= carried(chain.label(edge));
      } else if (edge.to != StateGraph::done) {
        terms[edge.to] += carried(chain.label(edge));
      }
    }
    for (auto& [other, weight] : terms) {
      others.push_back(other);
      weights.push_back(std::move(weight));
    }
  }
  return all;
}

/// With every gain 1 and every factor positive, the values are positive just when they are finite.
bool is_finite(StateEquations all) {
  try {
    return solve_all(all, [&](std::size_t state) { return all[state].value.numerator > 0; });
  } catch (std::domain_error const&) {
    return false;  // it divided by zero
  }
}

}  // namespace

std::optional<std::vector<Rational>> values_of(StateGraph const& chain,
                                               std::function<Rational(StateGraph::Edge)> const& own, int power,
                                               Signs signs, double most_words) {
  auto const carried = [&](StateGraph::Label const& label) {
    bool const negates = label.factor < 0 && power == 1 && signs == Signs::Kept;
    return times(label.weight, detail::power(abs(big(label.factor)), power) * (negates ? -1 : 1));
  };
  auto const multiplies = [](StateGraph::Label const& label) { return label.factor > 1 || label.factor < -1; };
  if (std::ranges::any_of(chain.labels(), multiplies) &&
      !is_finite(equations_of(chain, [&](StateGraph::Label const& label) { return BigInt{abs(carried(label))}; }))) {
    throw std::domain_error{"this figure is infinite, since the rule multiplies faster than it ends; cap it with min"};
  }
  StateEquations all = equations_of(chain, carried);
  for (std::size_t state = 0; state < chain.size(); ++state) {
    all[state].value = {};
    for (auto const edge : chain.edges(state)) {
      if (Rational const gain = own(edge); gain != 0) {
        all[state].value.add({gain.numerator(), gain.denominator()}, chain.label(edge).weight);
      }
    }
  }
  std::vector<Rational> values(chain.size());
  auto const take = [&](std::size_t state) {
    Fraction& value = all[state].value;
    if (words(value.denominator) > most_words) return false;
    values[state] = {value.numerator, value.denominator};
    value = {values[state].numerator(), values[state].denominator()};  // so that those which depend on it stay short
    return true;
  };
  return solve_all(all, take) ? std::optional{std::move(values)} : std::nullopt;
}

std::vector<Approximation> approximate_values_of(StateGraph const& chain,
                                                 std::function<Approximation(StateGraph::Edge)> const& own, int power) {
  bool is_exact = true;
  auto const centre = [&](StateGraph::Edge edge) {
    Approximation const found = own(edge);
    is_exact &= found.within == 0;
    return found.value;
  };
  std::vector<Rational> const values = values_of(chain, centre, power).value();
  std::vector<Approximation> all{values.begin(), values.end()};
  if (is_exact) return all;

  // An error that is negated does not cancel another.
  auto const error = [&](StateGraph::Edge edge) { return fraction_of(own(edge).within); };
  std::vector<Rational> const errors = values_of(chain, error, power, Signs::Ignored).value();
  for (std::size_t state = 0; state < all.size(); ++state) {
    if (errors[state] > 0) all[state].within = std::nextafter(errors[state].to_double(), HUGE_VAL);
  }
  return all;
}

}  // namespace tabletop::detail
