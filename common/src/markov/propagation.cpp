#include "propagation.hpp"

namespace tabletop::detail {

Propagation::Propagation(LinearSystem const& equations)
    : equations_{&equations}, known_(equations.size()), rows_with_(equations.size()) {
  solution_.numerators.resize(equations.size());
  for (std::size_t row = 0; row < equations.size(); ++row) {
    rows_with_[row].push_back(row);
    for (auto const& term : equations[row].terms) rows_with_[term.unknown].push_back(row);
    missing_.push_back(1 + equations[row].terms.size());
  }
}

bool Propagation::learn(std::size_t unknown, Fraction const& scaled) {
  if (scaled.denominator != 1) {
    for (auto& numerator : solution_.numerators) numerator = times(numerator, scaled.denominator);
    solution_.denominator *= scaled.denominator;
  }
  store(unknown, scaled.numerator);
  while (!ready_.empty()) {
    std::size_t const row = ready_.back();
    ready_.pop_back();
    if (!follow(row)) return false;
  }
  return true;
}

void Propagation::store(std::size_t unknown, BigInt numerator) {
  solution_.numerators[unknown] = std::move(numerator);
  known_[unknown] = true;
  for (std::size_t const row : rows_with_[unknown]) {
    if (--missing_[row] <= 1) ready_.push_back(row);
  }
}

bool Propagation::follow(std::size_t row) {
  auto const& [own_factor, constant, terms] = (*equations_)[row];
  BigInt excess = times(constant, solution_.denominator);  // of the right side over the left
  add(excess, solution_.numerators[row], -own_factor);
  Multiple<BigInt> wanted{row, own_factor};
  for (auto const& [unknown, factor] : terms) {
    add(excess, solution_.numerators[unknown], factor);
    if (!known_[unknown]) wanted = {unknown, -factor};
  }
  if (missing_[row] == 0) return excess == 0;

  // If this does not come out whole, the unknown needs a larger denominator, and is left for `learn`.
  if (mpz_divisible_p(excess.get_mpz_t(), wanted.factor.get_mpz_t()) != 0) {
    divide_exactly(excess, wanted.factor);
    store(wanted.unknown, std::move(excess));
  }
  return true;
}

}  // namespace tabletop::detail
