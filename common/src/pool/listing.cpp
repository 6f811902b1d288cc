// Turning a pool into the lists of independent dice that it can be, and back. This is the plain way to any answer.
#include "lazy_roll.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

Dist<Handful> list_replaced(Replaced const& replaced) {
  std::map<std::pair<Int, Int>, Dist<Handful>> known;  // what so many dice of a face become
  auto const become = [&](Int face, Int count) -> Dist<Handful> const& {
    auto entry = known.try_emplace({face, 1}, certain(Handful{}));
    if (entry.second) entry.first->second = handfuls_of(replaced.by_face.at(face));
    Dist<Handful> const& one = entry.first->second;
    for (Int so_far = 2; so_far <= count; ++so_far) {
      Dist<Handful> const& fewer = entry.first->second;
      entry = known.try_emplace({face, so_far}, one);
      if (entry.second) entry.first->second = combine(joined, fewer, one);
    }
    return entry.first->second;
  };
  return handfuls_of(replaced.pool).and_then([&](Handful const& dice) {
    auto all = certain(Handful{});
    for (LikeDice const& group : dice) all = combine(joined, all, become(group.showing.min(), group.count));
    return all;
  });
}

}  // namespace

Pool detail::pool_of(Dist<Handful> const& handfuls, Pool const& original) {
  auto const join = [](Handful const& dice) {
    return Pool::join(dice | ranges::views::transform(like_dice) | ranges::to_vector);
  };
  return with_summary(Pool::mix(handfuls.transform(join)), summary_of(original));
}

Dist<Handful> detail::rolls_of(Pool const& pool) {
  if (as<Kept>(pool) != nullptr) return handfuls_of(pool);  // which has to look at every die
  return handfuls_of(pool).and_then([](Handful const& dice) { return list_kept(dice, {true, false, size_of(dice)}); });
}

Dist<Handful> detail::handfuls_of(Pool const& pool) {
  check_stack();
  if (auto const* group = as<LikeDice>(pool)) return certain(joined({}, {*group}));
  if (auto const* e = as<Exploded>(pool)) return exploded(e->group, e->condition, e->depth);
  if (auto const* mixed = as<Mixed>(pool)) return mixed->cases.and_then(handfuls_of);
  if (auto const* dice = as<CaseDice>(pool)) return certain(known_of(*dice).handful());
  if (as<Without>(pool) != nullptr) return list_without(pool);
  if (auto const* replaced = as<Replaced>(pool)) return list_replaced(*replaced);
  if (auto const* inner = as<Kept>(pool)) {
    return handfuls_of(inner->pool).and_then([&](Handful const& handful) { return list_kept(handful, inner->keep); });
  }
  auto all = certain(Handful{});
  for (auto const& part : as<Joined>(pool)->parts) all = combine(joined, all, handfuls_of(part));
  return all;
}

}  // namespace tabletop
