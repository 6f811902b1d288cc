// Pools: dice that can still be told apart. A pool only describes the roll; each question picks its own method.
#pragma once

#include <optional>
#include <tabletop/bag.hpp>
#include <tabletop/endless.hpp>
#include <tabletop/numbers/widened.hpp>
#include <tabletop/pool/multi_pool_plan.hpp>
#include <tuple>

namespace tabletop {

namespace detail {
struct PoolNode;
class LazyRoll;

struct Keep {
  bool highest;  // which end is counted from
  bool drop;     // whether the counted dice go, or stay
  Int count;

  auto operator<=>(Keep const&) const = default;
};

}  // namespace detail

class EndlessPool;

/// Modifiers apply in the order called, each to the dice showing at that point. Dice that they roll anew are plain
/// ones. A reroll or explosion on every face or on none throws `std::domain_error`, as does a negative count.
class Pool {
 public:
  Pool(Int count, DieRoll const& die);

  /// The dice of all of these, in order.
  static Pool join(std::vector<Pool> parts);

  /// One of these, by chance.
  static Pool mix(Dist<Pool> const& cases);

  /// So many faces that are drawn from the bag without replacement. A die that a modifier rolls
  /// anew comes from the whole bag.
  static Pool drawn(Bag<Int> const& bag, Int count);

  // The count may exceed the pool. Among ties, the earlier die is kept.
  [[nodiscard]] Pool keep_highest(Int count = 1) const;
  [[nodiscard]] Pool keep_lowest(Int count = 1) const;
  [[nodiscard]] Pool drop_highest(Int count = 1) const;
  [[nodiscard]] Pool drop_lowest(Int count = 1) const;

  [[nodiscard]] Pool reroll_once(Condition condition) const;
  [[nodiscard]] Pool reroll_while(Condition condition) const;

  /// Adds a die for each that meets the condition, or else shows its highest face. The new ones explode too.
  [[nodiscard]] EndlessPool explode(std::optional<Condition> condition = {}) const;

  /// As `explode`, but the new rolls are added into the die that exploded.
  [[nodiscard]] EndlessPool compound(std::optional<Condition> condition = {}) const;

  // Explosions under a house rule: a die explodes at most `depth` times, and its last roll counts at face value.
  [[nodiscard]] Pool explode(std::optional<Condition> condition, int depth) const;
  [[nodiscard]] Pool compound(std::optional<Condition> condition, int depth) const;

  [[nodiscard]] Pool clamp(Int low, Int high) const;
  /// Each die gives way to a plain die whose odds depend on its face.
  [[nodiscard]] Pool transform(std::function<DieRoll(Int)> const& change) const;

  /// No roll of this pool has more dice.
  [[nodiscard]] Int most_dice() const;

  /// Of the descriptions, so that pools can be outcomes and keys.
  friend std::strong_ordering operator<=>(Pool const& a, Pool const& b);
  friend bool operator==(Pool const& a, Pool const& b) { return (a <=> b) == 0; }

 private:
  friend struct detail::PoolNode;
  explicit Pool(std::shared_ptr<detail::PoolNode const> node) : node_{std::move(node)} {}

  std::shared_ptr<detail::PoolNode const> node_;
};

// Each gives 0 where there are no such dice.
DieRoll sum(Pool const& pool);
DieRoll count(Pool const& pool, NumberSet const& faces);
DieRoll net_successes(Pool const& pool, NumberSet const& success, NumberSet const& failure);
DieRoll nth_highest(Pool const& pool, Int rank);
DieRoll largest_set(Pool const& pool);
DieRoll longest_run(Pool const& pool);

/// Dice that explode with no cut-off. To do more with them than keep, join, add or count, `cut` them.
class EndlessPool {
 public:
  /// With no faces given, each die explodes on its highest.
  EndlessPool(Pool const& pool, std::optional<NumberSet> const& faces, bool compounds);

  /// One that does not explode after all, so that the two can be joined.
  EndlessPool(Pool const& pool) : parts_{{pool, std::nullopt, Explosion::None}} {}

  /// Nothing, if some dice of either have been dropped.
  static std::optional<EndlessPool> join(EndlessPool a, EndlessPool const& b);

  [[nodiscard]] EndlessPool keep_highest(Int count = 1) const {
    return with({.highest = true, .drop = false, .count = count});
  }
  [[nodiscard]] EndlessPool keep_lowest(Int count = 1) const {
    return with({.highest = false, .drop = false, .count = count});
  }
  [[nodiscard]] EndlessPool drop_highest(Int count = 1) const {
    return with({.highest = true, .drop = true, .count = count});
  }
  [[nodiscard]] EndlessPool drop_lowest(Int count = 1) const {
    return with({.highest = false, .drop = true, .count = count});
  }

  /// The dice, cut off at a depth that they almost never reach. The chance that they would is added to the risk.
  [[nodiscard]] Pool cut(Cutoff& cutoff) const;

  auto operator<=>(EndlessPool const&) const = default;

 private:
  friend struct EndlessQuery;

  enum class Explosion : std::uint8_t { None, AddsDice, Compounds };

  struct Part {
    Pool dice;
    std::optional<NumberSet> faces;
    Explosion explosion;

    auto operator<=>(Part const&) const = default;
  };

  [[nodiscard]] EndlessPool with(detail::Keep keep) const;
  [[nodiscard]] Pool at_depth(int depth, Int cap = std::numeric_limits<Int>::max()) const;

  std::vector<Part> parts_;
  std::vector<detail::Keep> keeps_;
};

/// At least how likely a die is to be the last, when one of this pool is rolled anew for as long as it shows these
/// faces, or else its highest.
double chance_to_stop(Pool const& pool, std::optional<NumberSet> const& faces);

Endless sum(EndlessPool const& pool);
Endless count(EndlessPool const& pool, NumberSet const& faces);
Endless net_successes(EndlessPool const& pool, NumberSet const& success, NumberSet const& failure);

/// One roll of a pool, about which several questions get consistent answers. It goes through the cases that those
/// questions tell apart, and no more: see `and_then` below for the loop.
class Roll {
 public:
  explicit Roll(Pool const& pool);
  ~Roll();
  Roll(Roll const&) = delete;
  Roll& operator=(Roll const&) = delete;

  /// The dice of this case: every question about them has a certain answer. They last until `next`.
  [[nodiscard]] Pool dice() const;

  /// A pool made from those dice that lasts beyond `next`. This lists them one by one.
  [[nodiscard]] Pool lasting(Pool const& pool) const;

  /// The chance of all that has been asked in this case.
  [[nodiscard]] BigInt const& weight() const;
  [[nodiscard]] BigInt const& total() const;

  bool next();

 private:
  std::shared_ptr<detail::LazyRoll> lazy_;
};

/// Rolls the pool once and hands the dice to `f`, which says what happens next.
template <std::invocable<Pool const&> F>
auto and_then(Pool const& pool, F f) {
  detail::Operation const operation;
  Mixture<typename detail::Next<std::invoke_result_t<F&, Pool const&>>::Result::Outcome> result;
  Roll roll{pool};
  do {
    auto const outcomes = f(roll.dice());
    result.add(outcomes, roll.weight(), roll.total());
  } while (roll.next());
  return result.finish();
}

/// Folds over a roll without listing it. `step(state, face, count)` gives the next state, and is called for each face
/// that shows, from the lowest up. The fewer states there are, the faster it is.
template <class Start, class Step, class State = detail::SteppedState<Start const&, Step, Int, Int>>
Dist<State> fold(Pool const& pool, Start const& initial, Step step) {
  return detail::fold_pools<State>(
      {pool}, false, initial,
      [&](State const& state, Int face, std::span<Int const> counts) { return step(state, face, counts.front()); });
}

}  // namespace tabletop
