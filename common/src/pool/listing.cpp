// Turning a pool into the lists of independent dice that it can be, and back. This is the plain way to any answer.
#include "lazy_roll.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

Dist<DiceGroups> list_replaced(Replaced const& replaced) {
  std::map<std::pair<Int, Int>, Dist<DiceGroups>> known;  // what so many dice of a face become
  auto const become = [&](Int face, Int count) -> Dist<DiceGroups> const& {
    auto entry = known.try_emplace({face, 1}, certain(DiceGroups{}));
    if (entry.second) entry.first->second = dice_groups_of(replaced.by_face.at(face));
    Dist<DiceGroups> const& one = entry.first->second;
    for (Int so_far = 2; so_far <= count; ++so_far) {
      Dist<DiceGroups> const& fewer = entry.first->second;
      entry = known.try_emplace({face, so_far}, one);
      if (entry.second) entry.first->second = combine(joined, fewer, one);
    }
    return entry.first->second;
  };
  return dice_groups_of(replaced.pool).and_then([&](DiceGroups const& dice) {
    auto all = certain(DiceGroups{});
    for (LikeDice const& group : dice) all = combine(joined, all, become(group.showing.min(), group.count));
    return all;
  });
}

}  // namespace

Pool detail::pool_of(Dist<DiceGroups> const& cases, Pool const& original) {
  auto const join = [](DiceGroups const& dice) {
    return Pool::join(dice | ranges::views::transform(like_dice) | ranges::to_vector);
  };
  return with_summary(Pool::mix(cases.transform(join)), summary_of(original));
}

Dist<DiceGroups> detail::rolls_of(Pool const& pool) {
  if (as<Kept>(pool) != nullptr) return dice_groups_of(pool);  // which has to look at every die
  return dice_groups_of(pool).and_then(
      [](DiceGroups const& dice) { return list_kept(dice, {.highest = true, .drop = false, .count = size_of(dice)}); });
}

Dist<DiceGroups> detail::dice_groups_of(Pool const& pool) {
  check_stack();
  if (auto const* group = as<LikeDice>(pool)) return certain(joined({}, {*group}));
  if (auto const* e = as<Exploded>(pool)) return exploded(e->group, e->condition, e->depth);
  if (auto const* mixed = as<Mixed>(pool)) return mixed->cases.and_then(dice_groups_of);
  if (auto const* dice = as<CaseDice>(pool)) return certain(lazy_roll_of(*dice).groups());
  if (as<Without>(pool) != nullptr) return list_without(pool);
  if (auto const* replaced = as<Replaced>(pool)) return list_replaced(*replaced);
  if (auto const* drawn = as<Drawn>(pool)) {
    return fold(drawn->bag, drawn->count, DiceGroups{}, [&](DiceGroups dice, Int face, Int count) {
      if (count == 0) return dice;
      return joined(std::move(dice), {{summary_of(pool).plain_dice.front(), DieRoll{face}, count}});
    });
  }
  if (auto const* inner = as<Kept>(pool)) {
    return dice_groups_of(inner->pool).and_then([&](DiceGroups const& groups) {
      return list_kept(groups, inner->keep);
    });
  }
  // Parts that are plain dice have only one case.
  std::span rest{as<Joined>(pool)->parts};
  DiceGroups first;
  for (; !rest.empty() && as<LikeDice>(rest.front()) != nullptr; rest = rest.subspan(1)) {
    first = joined(std::move(first), {*as<LikeDice>(rest.front())});
  }
  auto all = certain(std::move(first));
  for (auto const& part : rest) all = combine(joined, all, dice_groups_of(part));
  return all;
}

}  // namespace tabletop
