#include "values.hpp"

#include <tabletop/detail/fraction.hpp>

#include "src/chain/components.hpp"
#include "src/chain/equations.hpp"

namespace tabletop::detail {
namespace {

/// The equations of one component, with no constants yet. Its states are in rising order.
Equations equations_of(Process const& moves, std::span<std::size_t const> states,
                       std::function<BigInt(Move const&)> const& carried) {
  Equations equations(states.size());
  for (std::size_t row = 0; row < states.size(); ++row) {
    std::map<std::size_t, BigInt> terms;
    for (Move const& move : moves[states[row]]) {
      equations[row].factor += move.weight;
      auto const inside = std::ranges::lower_bound(states, move.to.value_or(moves.size()));
      if (inside != states.end() && *inside == move.to) {
        terms[static_cast<std::size_t>(inside - states.begin())] += carried(move);
      }
    }
    equations[row].factor -= terms[row];
    terms.erase(row);
    for (auto& [unknown, factor] : terms) equations[row].terms.push_back({unknown, std::move(factor)});
  }
  return equations;
}

/// With every gain 1 and every factor positive, the values are positive just when they are finite.
void check_finite(Equations equations) {
  for (Equation& equation : equations) equation.constant = 1;
  bool finite = false;
  try {
    Solution const solution = solution_of(equations);
    finite = std::ranges::all_of(solution.numerators, [](BigInt const& value) { return value > 0; });
  } catch (std::domain_error const&) {
    finite = false;  // it divided by zero
  }
  if (!finite) {
    throw std::domain_error{"this figure is infinite, since the rule multiplies faster than it ends; cap it with min"};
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
                                               int power, double most_words) {
  auto const carried = [&](Move const& move) {
    return times(move.weight, detail::power(abs(big(move.factor)), power) * (move.factor < 0 && power == 1 ? -1 : 1));
  };
  auto const multiplies = [&](std::size_t state) {
    return std::ranges::any_of(moves[state], [](Move const& move) { return move.factor > 1 || move.factor < -1; });
  };
  std::vector<Rational> values(moves.size());
  for (auto& states : components_of(moves)) {
    std::ranges::sort(states);
    if (std::ranges::any_of(states, multiplies)) {
      check_finite(equations_of(moves, states, [&](Move const& move) { return BigInt{abs(carried(move))}; }));
    }

    Equations equations = equations_of(moves, states, carried);
    std::vector<Rational> constants(states.size());
    BigInt common = 1;
    for (std::size_t row = 0; row < states.size(); ++row) {
      for (Move const& move : moves[states[row]]) {  // the values of this component are still 0
        if (Rational const gain = own(move); gain != 0) constants[row] += Rational{move.weight, 1} * gain;
        if (move.to && values[*move.to] != 0) constants[row] += Rational{carried(move), 1} * values[*move.to];
      }
      extend_multiple(common, constants[row].denominator());
    }
    for (std::size_t row = 0; row < states.size(); ++row) {
      equations[row].constant = Fraction{constants[row].numerator(), constants[row].denominator()}.over(common);
    }
    Solution const solution = solution_of(equations);
    common = times(common, solution.denominator);
    if (words(common) > most_words) return std::nullopt;
    for (std::size_t row = 0; row < states.size(); ++row) values[states[row]] = {solution.numerators[row], common};
  }
  return values;
}

}  // namespace tabletop::detail
