// Which method answers a question about a pool. The table at the end has them in the order in which they are tried.

#include "pool_kernels.hpp"
#include "pool_node.hpp"
#include "query.hpp"

namespace tabletop::detail {
namespace {

using Odds = std::optional<DieRoll>;

DieRoll only_answer(Dist<std::vector<Int>> const& answers) {
  return answers.transform([](auto const& one) { return one.front(); });
}

bool is_sum(PoolQuery const& what) { return what.terms == std::vector{Scoring{}}; }

DieRoll sum_scores(LikeDice const& group, PoolQuery const& what) {
  if (is_sum(what)) return sum_of(group.count, group.showing);
  if (group.showing.is_certain()) return DieRoll{checked_multiply(group.count, what.score(group.showing.min()))};
  return sum_of(group.count, group.showing.transform([&](Int face) { return what.score(face); }));
}

/// The fast methods for like dice.
std::optional<DieRoll> query_like_dice(LikeDice const& group, PoolQuery const& what) {
  auto const& [plain, die, count] = group;
  auto const [from, to] = window_of(what.keeps, count);
  if (from == to) return DieRoll{0};
  bool const all = to - from == count;
  if (what.of == PoolQuery::Of::LargestSet) return all ? fair_largest_set(count, die) : std::nullopt;
  if (what.of == PoolQuery::Of::LongestRun) return all ? fair_longest_run(count, die) : std::nullopt;

  if (all) return sum_scores(group, what);
  if (to - from == 1) return order_statistic(count, die, to).transform([&](Int face) { return what.score(face); });
  if (!is_sum(what)) return std::nullopt;
  if (from > 0 && to < count) return dense_middle(count, die, from, to);
  return dense_keep(count, die, to - from, from == 0, what.cap);
}

/// Where some dice always show more than all the others, as the sixes do in 5d6!, those and then the others.
std::optional<std::pair<DiceGroups, DiceGroups>> split_by_height(DiceGroups dice) {
  auto const is_random = [](LikeDice const& group) { return !group.showing.is_certain(); };
  if (std::ranges::none_of(dice, is_random)) return std::nullopt;
  std::ranges::sort(dice, {}, [](LikeDice const& group) { return group.showing.min(); });
  Int reach = dice.front().showing.max();
  for (auto group = dice.begin(); group != dice.end(); ++group) {
    if (group->showing.min() > reach) return std::pair{DiceGroups{group, dice.end()}, DiceGroups{dice.begin(), group}};
    reach = std::max(reach, group->showing.max());
  }
  return std::nullopt;
}

DieRoll query_groups(DiceGroups const& groups, PoolQuery const& what) {
  if (groups.size() == 1 && !groups.front().showing.is_certain()) {
    if (auto fast = query_like_dice(groups.front(), what)) return *fast;
  }
  if (auto const split = what.of == PoolQuery::Of::Score ? split_by_height(groups) : std::nullopt) {
    check_stack();
    Window const window = window_of(what.keeps, size_of(groups));
    auto const score_of = [&](DiceGroups const& part, Int above) {
      Keep const before{.highest = true, .drop = true, .count = std::max<Int>(window.from - above, 0)};
      Keep const within{.highest = true, .drop = false, .count = window.overlap(above, size_of(part))};
      return query_groups(part, {.terms = what.terms, .keeps = {before, within}});
    };
    return score_of(split->first, 0) + score_of(split->second, size_of(split->first));
  }
  return only_answer(walk_queries(groups, {&what, 1}));
}

Odds of_like_dice(Pool const& pool, PoolQuery const& what) { return sum_scores(*as<LikeDice>(pool), what); }

Odds of_exploded(Pool const& pool, PoolQuery const& what) {
  auto const& [group, faces, depth] = *as<Exploded>(pool);
  return sum_of(group.count,
                explode(group.showing, faces, group.plain, depth, [&](Int face) { return what.score(face); }));
}

Odds of_each_part(Pool const& pool, PoolQuery const& what) {
  DieRoll total{0};
  for (auto const& part : as<Joined>(pool)->parts) total = total + query_pool(part, what);
  return total;
}

Odds of_replaced(Pool const& pool, PoolQuery const& what) {
  Replaced const& replaced = *as<Replaced>(pool);
  std::vector<Int> faces;
  std::map<Int, DieRoll> scores;
  for (auto const& [face, dice] : replaced.by_face) scores.emplace(faces.emplace_back(face), query_pool(dice, what));
  if (faces.empty()) return DieRoll{0};
  return gather_faces(Gather::Sum, {replaced.pool}, faces,
                      [&](Int face, std::span<Int const> counts) { return sum_of(counts.front(), scores.at(face)); });
}

Odds of_uncancelled(Pool const& pool, PoolQuery const& what) {
  auto const* const a = as<LikeDice>(as<Without>(pool)->a);
  auto const* const b = as<LikeDice>(as<Without>(pool)->b);
  if (a == nullptr || b == nullptr) return std::nullopt;
  return dense_face_sum(a->count, a->showing, b->count, b->showing, [&](Int face, Int in_a, Int in_b) {
    return in_a > in_b ? checked_multiply(in_a - in_b, what.score(face)) : 0;
  });
}

Odds by_one_fold(Pool const& pool, PoolQuery const& what) {
  auto const answers = fold_queries(pool, {&what, 1});
  return answers ? Odds{only_answer(*answers)} : std::nullopt;
}

Odds by_dice_groups(Pool const& pool, PoolQuery const& what) {
  return dice_groups_of(pool).and_then([&](DiceGroups const& dice) { return query_groups(dice, what); });
}

Odds by_every_roll(Pool const& pool, PoolQuery const& what) { return only_answer(by_listing(pool, {&what, 1})); }

template <class Content>
bool adds_up(Pool const& pool, PoolQuery const& what) {
  return what.adds_up() && as<Content>(pool) != nullptr;
}

bool always(Pool const& /*pool*/, PoolQuery const& /*what*/) { return true; }

struct Method {
  bool (*applies)(Pool const&, PoolQuery const&);
  std::string_view time;  // for n dice of s sides

  /// A method gives nothing if it finds that it would not pay, as for faces that are far apart. The next is then tried.
  Odds (*answer)(Pool const&, PoolQuery const&);
};

constexpr auto methods = std::to_array<Method>({
    {adds_up<LikeDice>, "n * s terms", of_like_dice},
    {adds_up<Exploded>, "n * s * depth terms", of_exploded},
    {adds_up<Joined>, "one sum for each part", of_each_part},
    {adds_up<Replaced>, "a fold, with a sum for each count", of_replaced},
    {adds_up<Without>, "s * n^4 steps", of_uncancelled},
    {always, "a fold, whose states multiply with each pool", by_one_fold},
    {always, "a kernel or a walk, for each list of dice that the pool can be", by_dice_groups},
    {always, "every unordered roll", by_every_roll},
});

}  // namespace

DieRoll by_first_method(Pool const& pool, PoolQuery const& what) {
  for (auto const& [applies, time, answer] : std::span{methods}.last(PlainMethods::only() ? 1 : methods.size())) {
    if (auto const odds = applies(pool, what) ? answer(pool, what) : std::nullopt) return *odds;
  }
  throw std::logic_error{"the last method takes every question"};
}

Dist<std::vector<Int>> by_listing(Pool const& pool, std::span<PoolQuery const> queries) {
  return rolls_of(pool).and_then([&](DiceGroups const& dice) { return walk_queries(dice, queries); });
}

}  // namespace tabletop::detail
