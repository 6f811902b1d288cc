// A question about a pool, as data, and the choice of a method to answer it.
#pragma once

#include "handful.hpp"

namespace tabletop::detail {

/// What each die adds to a score: `factor` times its face or, with a condition, `factor` if it meets that.
struct Scoring {
  std::optional<NumberSet> counted;
  Int factor = 1;

  auto operator<=>(Scoring const&) const = default;
};

struct Measure {
  enum class Of : std::uint8_t { Score, LargestSet, LongestRun, EveryDie };

  Of of = Of::Score;
  std::vector<Scoring>
      terms{};                // NOLINT(readability-redundant-member-init): lets a designated initialiser leave it out
  std::vector<Keep> keeps{};  // NOLINT(readability-redundant-member-init)

  [[nodiscard]] Int score(Int face) const;

  /// Whether the answer for some dice is the sum of the answers for each.
  [[nodiscard]] bool adds_up() const { return of == Of::Score && keeps.empty(); }

  auto operator<=>(Measure const&) const = default;
};

DieRoll measure(Pool const& pool, Measure const& what);

/// The answers to several questions about one roll.
Dist<std::vector<Int>> measure_together(Pool const& pool, std::span<Measure const> measures);

/// The plain method, which takes any questions: one walk over the faces.
Dist<std::vector<Int>> walk_measures(Handful const& handful, std::span<Measure const> measures);

}  // namespace tabletop::detail
