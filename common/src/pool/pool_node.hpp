// The description inside a Pool.
#pragma once

#include <variant>

#include "dice_groups.hpp"

namespace tabletop::detail {

struct Exploded {
  LikeDice group;
  NumberSet condition;
  int depth;
  auto operator<=>(Exploded const&) const = default;
};

struct Joined {
  std::vector<Pool> parts;
  auto operator<=>(Joined const&) const = default;
};

struct Mixed {
  Dist<Pool> cases;
  std::strong_ordering operator<=>(Mixed const& other) const { return key_order(cases, other.cases); }
  bool operator==(Mixed const&) const = default;
};

struct Kept {
  Pool pool;
  Keep keep;
  auto operator<=>(Kept const&) const = default;
};

struct Without {
  Pool a, b;
  auto operator<=>(Without const&) const = default;
};

/// Each die of a pool gives way to the dice that its face becomes, as when kept dice explode. They have one plain die.
struct Replaced {
  Pool pool;
  std::map<Int, Pool> by_face;
  auto operator<=>(Replaced const&) const = default;
};

/// So many faces from a bag, without replacement.
struct Drawn {
  Bag<Int> bag;
  Int count;
  auto operator<=>(Drawn const&) const = default;
};

/// The dice of one case of a Roll.
struct CaseDice {
  std::uint64_t serial;
  std::shared_ptr<LazyRoll> roll;
  auto operator<=>(CaseDice const&) const = default;
};

/// What holds for every roll of a pool, so that a modifier is refused or not whichever way the dice fell.
struct PoolSummary {
  std::vector<DieRoll> plain_dice;
  bool altered = false;  // a die may show a number that is on no plain die, as after `!!`
  Int most_dice = 0;
  int depth = 0;
};

struct PoolNode {
  using Content = std::variant<LikeDice, Exploded, Joined, Mixed, Kept, Without, Replaced, Drawn, CaseDice>;

  static PoolNode const& of(Pool const& pool) { return *pool.node_; }
  static Pool make(Content content, PoolSummary summary);

  Content content;
  PoolSummary summary;
};

template <class Content>
Content const* as(Pool const& pool) {
  return std::get_if<Content>(&PoolNode::of(pool).content);
}

inline PoolSummary const& summary_of(Pool const& pool) { return PoolNode::of(pool).summary; }

/// The pool before its outermost keeps.
inline Pool const& unkept(Pool const& pool) { return as<Kept>(pool) != nullptr ? unkept(as<Kept>(pool)->pool) : pool; }

Pool like_dice(LikeDice const& group);

/// The pool's dice under another summary. One case of `(z2)d6` has no dice, but must still refuse what a d6 would.
Pool with_summary(Pool const& pool, PoolSummary summary);

/// The pool with `change` applied to each of its parts, if it is joined or mixed.
std::optional<Pool> map_parts(Pool const& pool, std::function<Pool(Pool const&)> const& change);

/// A pool of these cases, with the summary of `original`.
Pool pool_of(Dist<DiceGroups> const& cases, Pool const& original);

/// Calls `visit(mix, weight, total)` for each mix of dice that the pool can be.
void for_each_single_plan(Pool const& pool,
                          std::function<void(SinglePoolPlan const&, BigInt const&, BigInt const&)> const& visit);
/// Lists the dice only where some were dropped or looked at.
Dist<DiceGroups> dice_groups_of(Pool const& pool);

/// Lists every die.
Dist<DiceGroups> rolls_of(Pool const& pool);

/// Lists every die of a pool that is a Without.
Dist<DiceGroups> list_without(Pool const& pool);

}  // namespace tabletop::detail
