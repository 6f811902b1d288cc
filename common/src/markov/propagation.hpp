// Constraint propagation: completing a solution from a few of its unknowns. An equation with only one unknown left
// gives that one, by a few products with small numbers. Along a walk, two neighbours give all the rest; on a board,
// about one row does.
#pragma once

#include "linear_system.hpp"

namespace tabletop::detail {

class Propagation {
 public:
  explicit Propagation(LinearSystem const& equations);

  [[nodiscard]] bool has(std::size_t unknown) const { return known_[unknown]; }
  [[nodiscard]] BigInt const& denominator() const { return solution_.denominator; }

  /// Takes an unknown's value, times the present denominator, and works out what follows. Every equation is tried as
  /// soon as all its unknowns are known, and this gives false if one fails.
  bool learn(std::size_t unknown, Fraction const& scaled);

  /// Once all are known.
  Solution finish() { return std::move(solution_); }

 private:
  void store(std::size_t unknown, BigInt numerator);
  bool follow(std::size_t row);

  LinearSystem const* equations_;
  Solution solution_;  // with zeros for what is not known yet
  std::vector<bool> known_;
  std::vector<std::vector<std::size_t>> rows_with_;  // for each unknown, the equations in which it stands
  std::vector<std::size_t> missing_;                 // for each equation, how many of its unknowns are not known
  std::vector<std::size_t> ready_;                   // equations that are missing at most one
};

}  // namespace tabletop::detail
