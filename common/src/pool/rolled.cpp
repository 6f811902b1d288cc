// Dice that have been rolled: listing them, and their parts.

#include "lazy_roll.hpp"
#include "pool_kernels.hpp"
#include "pool_node.hpp"

#include <set>

namespace tabletop {

using namespace detail;

namespace {

/// Whether the test holds for any of the pools that this one is made of, down to those that are made of no other.
bool any_source(Pool const& pool, std::function<bool(Pool const&)> const& test) {
  check_stack();
  auto const inside = [&](Pool const& part) { return any_source(part, test); };
  if (auto const* const kept = as<Kept>(pool)) return inside(kept->pool);
  if (auto const* const joined = as<Joined>(pool)) return std::ranges::any_of(joined->parts, inside);
  if (auto const* const difference = as<Without>(pool)) return inside(difference->a) || inside(difference->b);
  auto const* const mixed = as<Mixed>(pool);
  return test(pool) || (mixed != nullptr && std::ranges::any_of(mixed->cases, inside, &Weighted<Pool>::outcome));
}

/// Refuses what the original would, but has room for no more dice than it holds.
Pool exact_pool(PoolNode::Content content, Pool const& original, Int most_dice) {
  PoolSummary summary = summary_of(original);
  summary.most_dice = most_dice;
  summary.depth = 3;
  return PoolNode::make(std::move(content), std::move(summary));
}

/// Every distinct part of some rolled dice, with the highest dice first. Among equal dice, the earlier ones stay.
std::vector<DiceGroups> parts_of(DiceGroups const& dice) {
  std::set<Int, std::greater<>> faces;
  for (LikeDice const& group : dice) faces.insert(group.showing.min());
  std::vector<DiceGroups> parts{dice};
  for (Int const face : faces) {
    for (DiceGroups& part : std::exchange(parts, {})) {
      parts.push_back(part);
      for (LikeDice& group : part | std::views::reverse) {
        while (group.showing.min() == face && group.count > 0) {
          --group.count;
          parts.push_back(joined({}, part));
        }
      }
    }
  }
  return parts;
}

}  // namespace

bool has_dice_of_case(Pool const& pool) {
  return any_source(pool, [](Pool const& source) { return as<CaseDice>(source) != nullptr; });
}

bool is_rolled(Pool const& pool) {
  return !any_source(pool, [](Pool const& source) {
    auto const* const group = as<LikeDice>(source);
    return group != nullptr ? group->count > 0 && !group->showing.is_certain() : as<CaseDice>(source) == nullptr;
  });
}

double cases_to_list(Pool const& pool) {
  double cases = 1;
  any_source(pool, [&](Pool const& source) {
    auto const* const dice = as<CaseDice>(source);
    if (dice == nullptr || lazy_roll_of(*dice).is_listed() || is_rolled(dice->roll->pool())) return false;
    // This counts the unordered rolls of the dice before any keep, as if each could show every face.
    PoolSummary const& summary = summary_of(unkept(dice->roll->pool()));
    double faces = 0;
    for (DieRoll const& die : summary.plain_dice) faces += real(die.size()) * (summary.altered ? 9 : 1);
    cases *= 1 + unordered_rolls(summary.most_dice, static_cast<std::size_t>(faces), 1e9);
    return false;
  });
  return cases;
}

Pool listed(Pool const& pool) {
  Operation const operation;
  auto const cases = dice_groups_of(pool);
  Int most = 0;
  for (auto const& [dice, weight] : cases) most = std::max(most, size_of(dice));
  return exact_pool(PoolNode::of(pool_of(cases, pool)).content, pool, most);
}

std::vector<std::pair<Int, Int>> faces_shown(Pool const& pool) {
  if (!is_rolled(pool)) throw std::domain_error{"only dice that have been rolled show faces"};
  Operation const operation;
  std::map<Int, Int, std::greater<>> counts;
  for (auto const rolled = dice_groups_of(pool); LikeDice const& group : rolled.min()) {
    counts[group.showing.min()] += group.count;
  }
  return {counts.begin(), counts.end()};
}

std::vector<Pool> subsets(Pool const& pool) {
  if (!is_rolled(pool)) throw std::domain_error{"only dice that have been rolled have subsets"};
  Operation const operation;
  std::vector<DiceGroups> parts = parts_of(dice_groups_of(pool).min());
  std::ranges::stable_sort(parts, {}, size_of);
  std::map<LikeDice, Pool> made;  // shared, so that the subsets are small and quick to compare
  auto const made_once = [&](LikeDice const& group) {
    return made.contains(group) ? made.at(group) : made.emplace(group, like_dice(group)).first->second;
  };
  return parts | ranges::views::transform([&](DiceGroups const& part) {
           return exact_pool(Joined{part | ranges::views::transform(made_once) | ranges::to_vector}, pool,
                             size_of(part));
         }) |
         ranges::to_vector;
}

DieRoll count_dice(Pool const& pool) {
  if (auto const* const group = as<LikeDice>(pool)) return DieRoll{group->count};
  return count(pool, Condition{});
}

}  // namespace tabletop
