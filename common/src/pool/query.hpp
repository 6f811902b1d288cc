// A question about a pool, as data. query_methods.cpp chooses how to answer it.
#pragma once

#include "dice_groups.hpp"

namespace tabletop::detail {

/// What each die adds to a score: `factor` times its face or, with a condition, `factor` if it meets that.
struct Scoring {
  std::optional<NumberSet> counted;
  Int factor = 1;

  auto operator<=>(Scoring const&) const = default;
};

struct PoolQuery {
  enum class Of : std::uint8_t { Score, LargestSet, LongestRun, EveryDie };

  Of of = Of::Score;
  // NOLINTBEGIN(readability-redundant-member-init): lets a designated initialiser leave them out
  std::vector<Scoring> terms{};
  std::vector<Keep> keeps{};
  // NOLINTEND(readability-redundant-member-init)
  Int cap = std::numeric_limits<Int>::max();  // sums from here up need not be told apart; no face is negative

  [[nodiscard]] Int score(Int face) const;

  /// Whether the answer for some dice is the sum of the answers for each.
  [[nodiscard]] bool adds_up() const { return of == Of::Score && keeps.empty(); }

  auto operator<=>(PoolQuery const&) const = default;
};

DieRoll query_pool(Pool const& pool, PoolQuery const& what);

/// For a pool that is not kept, mixed or of a case, since `query_pool` takes those apart first.
DieRoll by_first_method(Pool const& pool, PoolQuery const& what);

/// The plain method.
Dist<std::vector<Int>> by_listing(Pool const& pool, std::span<PoolQuery const> queries);

/// The answers to several questions about one roll.
Dist<std::vector<Int>> query_together(Pool const& pool, std::span<PoolQuery const> queries);

/// `query_together` by one fold, for a Without, a Drawn or a join of kept pools. It gives nothing where listing the
/// dice is less work.
std::optional<Dist<std::vector<Int>>> fold_queries(Pool const& pool, std::span<PoolQuery const> queries);

/// Any questions, by one fold over the faces or, for dice that have been rolled, by looking at them.
Dist<std::vector<Int>> walk_queries(DiceGroups const& groups, std::span<PoolQuery const> queries);

}  // namespace tabletop::detail
