// The description inside an Endless.
#pragma once

#include <tabletop/endless.hpp>
#include <variant>

namespace tabletop::detail {

/// The moves of a rule, and the least that can still be gained from each of its states.
///
/// Measured against those, no move gains anything negative: a move that gains 2, from a state whose least is 5 to one
/// whose least is 4, is 1 worse than the best. That is its *excess*, and the sum of them is what the total exceeds its
/// least by. So once a sum of excesses is past a cap it stays there, and the rule need not be followed any further.
class Rule {
 public:
  /// Throws if it never ends, or if a move that can be made twice can lose.
  explicit Rule(std::vector<std::vector<Move>> moves);

  [[nodiscard]] std::vector<std::vector<Move>> const& moves() const { return moves_; }
  [[nodiscard]] bool is_endless() const { return endless_; }
  [[nodiscard]] Int least() const { return least_.front(); }

  /// The total's excess, capped at `span`.
  [[nodiscard]] DieRoll excess(Int span) const;

  [[nodiscard]] Rational mean() const;
  [[nodiscard]] Rational variance() const;

 private:
  void check_repeats(std::vector<std::size_t> const& component_of);
  void find_least(std::vector<std::size_t> const& component_of);
  [[nodiscard]] Int least_excess(std::size_t from, Move const& move) const;
  [[nodiscard]] Rational mean_excess(std::size_t from, Move const& move) const;

  std::vector<std::vector<Move>> moves_;
  std::vector<Int> least_;
  bool endless_ = false;
};

struct EndlessNode {
  using Sum = std::pair<Endless, Endless>;
  using Content = std::variant<DieRoll, Sum, std::unique_ptr<Rule const>>;

  static EndlessNode const& of(Endless const& roll) { return *roll.node_; }
  static Endless make(Content content, Int least, int depth);

  Content content;
  Int least;
  int depth;
  std::uint64_t serial;

  // Parts are shared, as in x + x, so each remembers its answers.
  mutable std::unique_ptr<Rational const> mean, variance;
  mutable std::optional<std::pair<Int, DieRoll>> widest;  // the excess, with its span
};

/// What the roll exceeds its least outcome by, capped at `span`.
DieRoll excess_of(Endless const& roll, Int span);

}  // namespace tabletop::detail
