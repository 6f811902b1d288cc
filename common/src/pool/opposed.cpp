// One pool against another: cancelling equal dice, and pairing them off.
#include <ranges>
#include <tabletop/shortcuts.hpp>

#include "pool_kernels.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// Both have been rolled.
DiceGroups cancelled(DiceGroups dice, DiceGroups const& others) {
  for (auto const& other : others) {
    Int left = other.count;
    for (LikeDice& group : dice | std::views::reverse) {
      Int const gone = group.showing.min() == other.showing.min() ? std::min(left, group.count) : 0;
      group.count -= gone;
      left -= gone;
    }
  }
  return joined({}, dice);
}

/// Unless it is to be `whole`, only the pairs that `a` wins are counted.
Dist<Duel> paired_off(Pool const& a, Pool const& b, bool whole) {
  Operation const operation;
  auto const* const left = as<LikeDice>(a);
  auto const* const right = as<LikeDice>(b);
  if (left != nullptr && right != nullptr && !PlainMethods::only()) {
    Int const pairs = std::min(left->count, right->count);
    return dense_duel(left->count, left->showing, right->count, right->showing, whole)
        .transform([&](auto const& score) {
          return Duel{score.first, score.second, pairs - score.first - score.second};
        });
  }
  // The lead is how many dice of `a` still wait for a partner or, if it is negative, how many of `b` do.
  using Pairing = std::pair<Duel, Int>;
  auto const pair_off = [whole](Pairing state, Int /*face*/, std::span<Int const> counts) {
    auto& [score, lead] = state;
    Int const won = std::clamp<Int>(lead, 0, counts[1]);
    Int const lost = std::clamp<Int>(-lead, 0, counts[0]);
    score = {score.won + won, score.lost + lost, score.tied + std::min(counts[0] - lost, counts[1] - won)};
    if (!whole) score = {.won = score.won};
    lead += counts[0] - counts[1];
    return state;
  };
  return fold_down({a, b}, Pairing{}, pair_off).transform(&Pairing::first);
}

}  // namespace

Pool without(Pool const& a, Pool const& b) {
  PoolSummary summary = summary_of(a);
  summary.depth = std::max(summary.depth, summary_of(b).depth);
  Pool const difference = PoolNode::make(Without{a, b}, std::move(summary));
  return is_rolled(difference) ? listed(difference) : difference;
}

Dist<DiceGroups> detail::list_without(Pool const& pool) {
  auto const& [a, b] = *as<Without>(pool);
  auto const& plain = summary_of(a).plain_dice;
  if (plain.size() != 1 || is_rolled(pool) || PlainMethods::only()) {
    return combine(cancelled, rolls_of(a), rolls_of(b));
  }
  using Shown = std::vector<std::pair<Int, Int>>;
  auto const add = [](Shown shown, Int face, std::span<Int const> counts) {
    shown.emplace_back(face, counts.front());
    return shown;
  };
  return fold_up({pool}, Shown{}, add).transform([&](Shown const& shown) {
    DiceGroups dice;
    for (auto const& [face, count] : shown) dice.push_back({plain.front(), DieRoll{face}, count});
    return joined({}, dice);
  });
}

Dist<Duel> duel(Pool const& a, Pool const& b) { return paired_off(a, b, true); }

DieRoll pairs_won(Pool const& a, Pool const& b) { return paired_off(a, b, false).transform(&Duel::won); }

}  // namespace tabletop
