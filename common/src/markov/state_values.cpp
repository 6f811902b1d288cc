#include "state_values.hpp"

#include <cmath>
#include <tabletop/markov/components.hpp>
#include <tabletop/markov/state_equations.hpp>

namespace tabletop::detail {
namespace {

/// The equation of each state, with the constant 1. `carried` is what a move's target counts for.
StateEquations equations_of(Process const& moves, std::function<BigInt(Move const&)> const& carried) {
  StateEquations all(moves.size());
  for (std::size_t state = 0; state < moves.size(); ++state) {
    auto& [factor, others, weights, value] = all[state];
    value = {1, 1};
    std::map<std::size_t, BigInt> terms;
    for (Move const& move : moves[state]) {
      factor += move.weight - (move.to == state ? carried(move) : 0);
      if (move.to && move.to != state) terms[*move.to] += carried(move);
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

std::vector<std::vector<std::size_t>> components_of(Process const& moves) {
  std::vector<std::vector<std::size_t>> targets(moves.size());
  for (std::size_t from = 0; from < moves.size(); ++from) {
    targets[from].reserve(moves[from].size());
    for (Move const& move : moves[from]) {
      if (move.to) targets[from].push_back(*move.to);
    }
  }
  std::vector<std::vector<std::size_t>> components;
  for_each_component(
      moves.size(), [&](std::size_t state) -> auto const& { return targets[state]; },
      [&](std::span<std::size_t const> states) { components.emplace_back(states.begin(), states.end()); });
  return components;
}

std::optional<std::vector<Rational>> values_of(Process const& moves, std::function<Rational(Move const&)> const& own,
                                               int power, Signs signs, double most_words) {
  auto const carried = [&](Move const& move) {
    bool const negates = move.factor < 0 && power == 1 && signs == Signs::Kept;
    return times(move.weight, detail::power(abs(big(move.factor)), power) * (negates ? -1 : 1));
  };
  auto const multiplies = [](Move const& move) { return move.factor > 1 || move.factor < -1; };
  if (std::ranges::any_of(moves, [&](auto const& some) { return std::ranges::any_of(some, multiplies); }) &&
      !is_finite(equations_of(moves, [&](Move const& move) { return BigInt{abs(carried(move))}; }))) {
    throw std::domain_error{"this figure is infinite, since the rule multiplies faster than it ends; cap it with min"};
  }
  StateEquations all = equations_of(moves, carried);
  for (std::size_t state = 0; state < moves.size(); ++state) {
    all[state].value = {};
    for (Move const& move : moves[state]) {
      if (Rational const gain = own(move); gain != 0) {
        all[state].value.add({gain.numerator(), gain.denominator()}, move.weight);
      }
    }
  }
  std::vector<Rational> values(moves.size());
  auto const take = [&](std::size_t state) {
    Fraction& value = all[state].value;
    if (words(value.denominator) > most_words) return false;
    values[state] = {value.numerator, value.denominator};
    value = {values[state].numerator(), values[state].denominator()};  // so that those which depend on it stay short
    return true;
  };
  return solve_all(all, take) ? std::optional{std::move(values)} : std::nullopt;
}

std::vector<Approximation> approximate_values_of(Process const& moves,
                                                 std::function<Approximation(Move const&)> const& own, int power) {
  bool is_exact = true;
  auto const centre = [&](Move const& move) {
    Approximation const found = own(move);
    is_exact &= found.within == 0;
    return found.value;
  };
  std::vector<Rational> const values = values_of(moves, centre, power).value();
  std::vector<Approximation> all{values.begin(), values.end()};
  if (is_exact) return all;

  // An error that is negated does not cancel another.
  auto const error = [&](Move const& move) { return fraction_of(own(move).within); };
  std::vector<Rational> const errors = values_of(moves, error, power, Signs::Ignored).value();
  for (std::size_t state = 0; state < all.size(); ++state) {
    if (errors[state] > 0) all[state].within = std::nextafter(errors[state].to_double(), HUGE_VAL);
  }
  return all;
}

}  // namespace tabletop::detail
