// Pools that explode with no cut-off. Their sums and counts are endless rolls, by the first of these that applies:
//
// - With no dice dropped, each die is a rule of its own, and the rules add up.
// - A die that compounds past some depth is past any cap, so a capped answer needs only that depth.
// - Where the highest faces add dice, each chain ends in one lower die. The lowest dice are all among those.
// - Anything else is cut off.
#include <cmath>
#include <tabletop/shortcuts.hpp>

#include "pool_node.hpp"
#include "query.hpp"
#include "src/markov/endless_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

NumberSet exploding(std::optional<NumberSet> const& faces, DieRoll const& plain) {
  return faces.value_or(exactly(plain.max()));
}

std::vector<DieRoll> const& plain_dice_of(Pool const& pool) { return summary_of(pool).plain_dice; }

/// The score of one die and all that it leads to.
Endless chain_of(DieRoll const& first, DieRoll const& plain, NumberSet const& faces, PoolQuery const& what) {
  Process moves;
  for (DieRoll const& die : {first, plain}) {
    auto& from_here = moves.emplace_back();
    DieRoll const again = die.transform([&](Int face) { return Int{faces(face)}; });
    for (auto const& [explodes, weight] : again) {
      DieRoll const score =
          die.given(explodes == 1 ? faces : !faces).transform([&](Int face) { return what.score(face); });
      from_here.push_back({explodes == 1 ? std::optional<std::size_t>{1} : std::nullopt, score, weight});
    }
  }
  return sum_of_gains(moves);
}

/// The score of a pool's dice and all that they lead to.
Endless chains_of(Pool const& pool, std::optional<NumberSet> const& faces, PoolQuery const& what) {
  auto const of_group = [&](LikeDice const& group) {
    return roll_n(DieRoll{group.count}, chain_of(group.showing, group.plain, exploding(faces, group.plain), what));
  };
  if (auto const* const group = as<LikeDice>(pool)) return of_group(*group);
  Endless total = DieRoll{0};
  if (auto const* const joined = as<Joined>(pool)) {
    for (Pool const& part : joined->parts) total = total + chains_of(part, faces, what);
    return total;
  }
  std::vector<Weighted<Endless>> cases;
  if (auto const& plain = plain_dice_of(pool); plain.size() == 1 && as<Mixed>(pool) == nullptr) {
    // Of kept dice, all that matters is their score and how many of them explode.
    NumberSet const again = exploding(faces, plain.front());
    Endless const extra = chain_of(plain.front(), plain.front(), again, what);
    auto const joint = query_together(pool, std::vector<PoolQuery>{{.terms = {{again}}}, what});
    for (auto const& [count, weight] : joint.transform([](auto const& both) { return both[0]; })) {
      DieRoll const score =
          joint.given([n = count](auto const& both) { return both[0] == n; }).transform([](auto const& both) {
            return both[1];
          });
      cases.push_back({score + roll_n(DieRoll{count}, extra), weight});
    }
    return Endless::mix(cases);
  }
  for (auto const& [dice, weight] : dice_groups_of(pool)) {
    Endless& sum = cases.emplace_back(Weighted<Endless>{total, weight}).outcome;
    for (LikeDice const& group : dice) sum = sum + of_group(group);
  }
  return Endless::mix(cases);
}

}  // namespace

double chance_to_stop(Pool const& pool, std::optional<NumberSet> const& faces) {
  double least = 1;
  for (DieRoll const& die : plain_dice_of(pool)) {
    Rational const stop = chance(die, !exploding(faces, die));
    if (stop < 1) least = std::min(least, stop.to_double() * (1 - 1e-12));  // so that no rounding can make it 1
  }
  return least;
}

struct EndlessQuery {
  using Explosion = EndlessPool::Explosion;

  EndlessPool pool;
  PoolQuery what;

  [[nodiscard]] bool is_sum() const { return what.terms == std::vector{Scoring{}}; }

  [[nodiscard]] bool has(Explosion kind) const {
    return std::ranges::count(pool.parts_, kind, &EndlessPool::Part::explosion) > 0;
  }

  [[nodiscard]] Endless answer() const {
    Operation const operation;
    if (pool.keeps_.empty() && (is_sum() || !has(Explosion::Compounds))) {
      Endless total = DieRoll{0};
      for (auto const& [dice, faces, explosion] : pool.parts_) {
        total = total + (explosion == Explosion::None ? query_pool(dice, what) : chains_of(dice, faces, what));
      }
      return total;
    }
    if (auto const exact = has(Explosion::AddsDice) ? by_last_dice() : by_depth()) return *exact;
    return EndlessNode::make({.magnitude = [*this] { return magnitude(); },
                              .cut = [*this](Cutoff& at) { return query_pool(pool.cut(at), what); }},
                             0);
  }

  /// That of all the dice together, which no keep or count can pass.
  [[nodiscard]] Magnitude magnitude() const {
    Magnitude all;
    for (auto const& [dice, faces, explosion] : pool.parts_) {
      Magnitude face;
      for (DieRoll const& die : plain_dice_of(dice)) face = either(face, magnitude_of(die));
      if (summary_of(dice).altered) {
        face = face + magnitude_of(sum(dice.keep_highest())) + magnitude_of(sum(dice.keep_lowest()));
      }
      Magnitude const rolls =
          explosion == Explosion::None ? Magnitude{} : Magnitude::of_tries(chance_to_stop(dice, faces));
      all = all + Magnitude{real(dice.most_dice())} * rolls * face;
    }
    return all;
  }

  [[nodiscard]] std::optional<Endless> by_depth() const {
    Int rise = std::numeric_limits<Int>::max();  // the least that an explosion adds
    Int fall = 0;                                // the most that all the last rolls can take away
    for (auto const& [dice, faces, explosion] : pool.parts_) {
      if (summary_of(dice).altered) return std::nullopt;
      for (DieRoll const& die : plain_dice_of(dice)) {
        fall = checked_subtract(fall, checked_multiply(std::min<Int>(die.min(), 0), dice.most_dice()));
        NumberSet const again = exploding(faces, die);
        if (explosion != Explosion::None && can_show(die, again)) rise = std::min(rise, die.given(again).min());
      }
    }
    if (rise < 1) return std::nullopt;
    auto const below = [*this, rise, fall](Int cap) {
      Int const height = std::max<Int>(checked_add(cap, fall), 1);  // of a die that takes the whole past the cap
      Int const depth = ceil_divide(checked_add(height, fall), rise);
      PoolQuery capped = what;
      if (is_sum() && fall == 0) capped.cap = cap;
      return query_pool(
          pool.at_depth(static_cast<int>(std::min<Int>(depth, std::numeric_limits<int>::max())) - 1, height), capped);
    };
    if (!is_sum()) {
      Int cap = 0;
      for (Scoring const& term : what.terms) cap = std::max(cap, term.counted ? term.counted->settles_at() : 0);
      return below(cap);
    }
    // An explosion can lower a die only by a negative face.
    return EndlessNode::make({.least = checked_subtract(sum(pool.at_depth(0)).min(), fall),
                              .magnitude = [*this] { return magnitude(); },
                              .below = [below](Int cap, Rounding&) { return below(cap); }},
                             0);
  }

  [[nodiscard]] std::optional<Endless> by_last_dice() const {
    auto const* const group =
        pool.parts_.size() == 1 && pool.keeps_.size() == 1 ? as<LikeDice>(pool.parts_[0].dice) : nullptr;
    if (group == nullptr) return std::nullopt;
    auto const& [plain, first, count] = *group;
    Keep const keep = pool.keeps_.front();
    NumberSet const again = exploding(pool.parts_[0].faces, plain);
    if (!can_show(first, again) || !can_show(first, !again) || !can_show(plain, again)) return std::nullopt;
    DieRoll const tops = plain.given(again);
    if (first.given(again) != tops || std::max(plain.given(!again).max(), first.given(!again).max()) > tops.min()) {
      return std::nullopt;
    }
    // After so many explosions, the dice that are kept from the top all show the one face that explodes.
    if (keep.highest && !keep.drop && tops.is_certain() && keep.count < 1000) {
      return query_pool(pool.at_depth(static_cast<int>(keep.count)), what);
    }
    if (keep.highest || keep.count > count) return std::nullopt;

    auto const score = [&](Int face) { return what.score(face); };
    Process run{{{1, tops.transform(score), 1}}, {}};
    for (auto const& [more, weight] : plain.transform(again)) {
      run[1].push_back(more ? Move{1, tops.transform(score), weight} : Move{std::nullopt, DieRoll{0}, weight});
    }
    Endless const tops_of_one = sum_of_gains(run);
    DieRoll const exploded = roll_n(DieRoll{count}, first.transform([&](Int face) { return Int{again(face)}; }));
    std::vector<Weighted<Endless>> cases;
    for (auto const& [chains, weight] : exploded) {
      Pool const last = Pool::join({Pool{count - chains, first.given(!again)}, Pool{chains, plain.given(!again)}});
      cases.push_back({keep.drop ? without_lowest(last, keep.count) + roll_n(DieRoll{chains}, tops_of_one)
                                 : query_pool(last.keep_lowest(keep.count), what),
                       weight});
    }
    return Endless::mix(cases);
  }

  /// The mean of this sum is that of all the dice less that of the few lowest, which is far less work than its
  /// distribution.
  [[nodiscard]] Endless without_lowest(Pool const& dice, Int count) const {
    Int least_score = 0;
    for (DieRoll const& die : plain_dice_of(dice)) {
      least_score = std::min(least_score, query_pool(Pool{1, die}, what).min());
    }
    return deferred(
        checked_multiply(least_score, dice.most_dice()),
        [=, *this] { return query_pool(dice.drop_lowest(count), what); },
        [=, *this](Cutoff const&) {
          return mean(query_pool(dice, what)) - mean(query_pool(dice.keep_lowest(count), what));
        });
  }
};

EndlessPool::EndlessPool(Pool const& pool, std::optional<NumberSet> const& faces, bool compounds)
    : parts_{{has_dice_of_case(pool) ? listed(pool) : pool, faces,
              compounds ? Explosion::Compounds : Explosion::AddsDice}} {
  static_cast<void>(at_depth(0));  // which refuses an explosion on every face, or on none
}

EndlessPool Pool::explode(std::optional<Condition> condition) const { return {*this, condition, false}; }
EndlessPool Pool::compound(std::optional<Condition> condition) const { return {*this, condition, true}; }

std::optional<EndlessPool> EndlessPool::join(EndlessPool a, EndlessPool const& b) {
  if (!a.keeps_.empty() || !b.keeps_.empty()) return std::nullopt;
  a.parts_.insert(a.parts_.end(), b.parts_.begin(), b.parts_.end());
  for (Part& part : a.parts_) part.dice = has_dice_of_case(part.dice) ? listed(part.dice) : part.dice;
  return a;
}

EndlessPool EndlessPool::with(Keep keep) const {
  if (keep.count < 0) throw std::domain_error{"cannot keep or drop a negative count of dice"};
  EndlessPool kept = *this;
  kept.keeps_.push_back(keep);
  return kept;
}

Pool EndlessPool::at_depth(int depth, Int cap) const {
  std::vector<Pool> all;
  for (auto const& [dice, faces, explosion] : parts_) {
    Pool part = dice;
    if (explosion != Explosion::None) {
      part = explosion == Explosion::Compounds ? compound(dice, faces, depth) : explode(dice, faces, depth);
    }
    all.push_back(cap < std::numeric_limits<Int>::max() ? part.clamp(std::numeric_limits<Int>::min(), cap) : part);
  }
  Pool pool = all.size() == 1 ? all.front() : Pool::join(all);
  for (auto const& [highest, drop, count] : keeps_) {
    if (drop) {
      pool = highest ? pool.drop_highest(count) : pool.drop_lowest(count);
    } else {
      pool = highest ? pool.keep_highest(count) : pool.keep_lowest(count);
    }
  }
  return pool;
}

Pool EndlessPool::cut(Cutoff& cutoff) const {
  double dice = 0;
  double again = 0;  // the greatest chance that a plain die explodes
  for (auto const& [pool, faces, explosion] : parts_) {
    if (explosion == Explosion::None) continue;
    dice += real(pool.most_dice());
    again = std::max(again, 1 - chance_to_stop(pool, faces));
  }
  // A die that was rerolled or kept may be likelier to explode the first time, so that time is taken as certain.
  double const depth =
      dice * again == 0 ? 1 : std::max(std::ceil(std::log(cutoff.chance / dice) / std::log(again)), 1.0);
  check_outcomes(depth);
  cutoff.risk += dice * std::pow(again, depth);
  return at_depth(static_cast<int>(depth));
}

Endless lazy_sum(Pool const& pool) {
  check_stack();
  auto const so_many = [](Int count, DieRoll const& die) { return roll_n(DieRoll{count}, Endless::lazy(die)); };
  if (auto const* const group = as<LikeDice>(pool)) return so_many(group->count, group->showing);
  if (auto const* const e = as<Exploded>(pool)) {
    return so_many(e->group.count, explode(e->group.showing, e->condition, e->group.plain, e->depth));
  }
  if (as<Joined>(pool) == nullptr) return so_many(1, sum(pool));
  Endless total = DieRoll{0};
  for (Pool const& part : as<Joined>(pool)->parts) total = total + lazy_sum(part);
  return total;
}

Endless sum(EndlessPool const& pool) { return EndlessQuery{pool, {.terms = {Scoring{}}}}.answer(); }
Endless count(EndlessPool const& pool, NumberSet const& faces) {
  return EndlessQuery{pool, {.terms = {{faces}}}}.answer();
}

Endless net_successes(EndlessPool const& pool, NumberSet const& success, NumberSet const& failure) {
  return EndlessQuery{pool, {.terms = {{success, 1}, {failure, -1}}}}.answer();
}

}  // namespace tabletop
