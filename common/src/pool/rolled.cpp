// Dice that have been rolled: listing them, and their parts.
#include <tabletop/pool_folds.hpp>

#include "known.hpp"
#include "pool_node.hpp"
#include "src/fast/sums.hpp"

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
  PoolSummary summary = PoolNode::of(original).summary;
  summary.most_dice = most_dice;
  summary.depth = 3;
  return PoolNode::make(std::move(content), std::move(summary));
}

class Subsets {
 public:
  Subsets(Pool const& pool, Handful dice) : pool_{&pool}, dice_{std::move(dice)}, taken_(dice_.size()) {
    std::map<Int, std::vector<std::size_t>, std::greater<>> by_face;
    for (std::size_t group = 0; group < dice_.size(); ++group) by_face[dice_[group].showing.min()].push_back(group);
    for (auto& [face, groups] : by_face) faces_.push_back(std::move(groups));
    for (Int size = 0, all = size_of(dice_); size <= all; ++size) choose(0, size, all, size);
  }

  std::vector<Pool> take() { return std::move(found_); }

 private:
  /// Takes the `missing` dice in every way from the `left` that show this face or a lower one.
  void choose(std::size_t face, Int missing, Int left, Int size) {
    check_stack();
    if (face == faces_.size()) return add(size);
    Int here = 0;
    for (std::size_t const group : faces_[face]) here += dice_[group].count;
    for (Int count = std::min(here, missing); count >= std::max<Int>(missing - (left - here), 0); --count) {
      Int wanted = count;
      for (std::size_t const group : faces_[face]) wanted -= taken_[group] = std::min(wanted, dice_[group].count);
      choose(face + 1, missing - count, left - here, size);
    }
  }

  void add(Int size) {
    Handful part = dice_;
    for (std::size_t group = 0; group < part.size(); ++group) part[group].count = taken_[group];
    std::vector<Pool> parts;
    for (LikeDice const& group : joined({}, part)) {
      auto known = made_.find(group);
      if (known == made_.end()) known = made_.emplace(group, like_dice(group)).first;
      parts.push_back(known->second);
    }
    found_.push_back(exact_pool(Joined{std::move(parts)}, *pool_, size));
  }

  Pool const* pool_;
  Handful dice_;
  std::vector<std::vector<std::size_t>> faces_;  // from the highest, the groups of the dice that show each
  std::vector<Int> taken_;                       // from each group
  std::map<LikeDice, Pool> made_;
  std::vector<Pool> found_;
};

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
    if (dice == nullptr || known_of(*dice).is_listed() || is_rolled(dice->known->pool())) return false;
    // This counts the unordered rolls of the dice before any keep, as if each could show every face.
    Pool const* unkept = &dice->known->pool();
    while (auto const* const kept = as<Kept>(*unkept)) unkept = &kept->pool;
    PoolSummary const& summary = PoolNode::of(*unkept).summary;
    double faces = 0;
    for (DieRoll const& die : summary.plain_dice) {
      faces += real(die.size()) * (summary.altered ? 9 : 1);
    }
    cases *= 1 + unordered_rolls(summary.most_dice, static_cast<std::size_t>(faces), 1e9);
    return false;
  });
  return cases;
}

Pool listed(Pool const& pool) {
  Operation const operation;
  auto const handfuls = handfuls_of(pool);
  Int most = 0;
  for (auto const& [dice, weight] : handfuls) most = std::max(most, size_of(dice));
  return exact_pool(PoolNode::of(pool_of(handfuls, pool)).content, pool, most);
}

std::vector<Pool> subsets(Pool const& pool) {
  if (!is_rolled(pool)) throw std::domain_error{"only dice that have been rolled have subsets"};
  Operation const operation;
  return Subsets{pool, handfuls_of(pool).min()}.take();
}

DieRoll count_dice(Pool const& pool) {
  if (auto const* const group = as<LikeDice>(pool)) return DieRoll{group->count};
  return count(pool, Condition{});
}

}  // namespace tabletop
