// Building pools and applying modifiers. Questions about them are in query.cpp.

#include "lazy_roll.hpp"
#include "pool_node.hpp"

#include <tabletop/cost.hpp>

namespace tabletop {

using namespace detail;

namespace {

/// Adds a part's dice to a summary. The caller sets `most_dice`, which is a sum for a join and a maximum for a mix.
void include(PoolSummary& summary, Pool const& part) {
  PoolSummary const& other = summary_of(part);
  auto& dice = summary.plain_dice;
  for (auto const& die : other.plain_dice) {
    cost::visit();
    cost::scan(dice.size());
    auto const at = std::ranges::partition_point(dice, [&](auto const& known) { return key_order(known, die) < 0; });
    if (at == dice.end() || *at != die) dice.insert(at, die);
  }
  summary.altered = summary.altered || other.altered;
  summary.depth = std::max(summary.depth, other.depth);
}

Pool map_like_dice(Pool const& pool, std::function<Pool(LikeDice const&)> const& change) {
  if (auto const* group = as<LikeDice>(pool)) return change(*group);
  auto const inner = [&](Pool const& part) { return map_like_dice(part, change); };
  if (auto changed = map_parts(pool, inner)) return *changed;

  auto const& plain = summary_of(pool).plain_dice;
  if (as<Kept>(pool) != nullptr && plain.size() == 1 && !is_rolled(pool) && !has_dice_of_case(pool)) {
    std::map<Int, Pool> by_face;
    for_each_single_plan(pool, [&](SinglePoolPlan const& mix, BigInt const&, BigInt const&) {
      for (Int const face : mix.faces.of_kind) {
        if (!by_face.contains(face)) by_face.emplace(face, change({plain.front(), DieRoll{face}, 1}));
      }
    });
    return PoolNode::make(Replaced{pool, std::move(by_face)}, summary_of(pool));
  }
  if (auto const* const replaced = as<Replaced>(pool)) {
    Replaced changed = *replaced;
    for (auto& [face, dice] : changed.by_face) dice = inner(dice);
    return PoolNode::make(std::move(changed), summary_of(pool));
  }
  return inner(pool_of(dice_groups_of(pool), pool));
}

/// Changes what each die shows.
Pool map_dice(Pool const& pool, bool alters, std::function<DieRoll(LikeDice const&)> const& change) {
  Operation const operation;
  PoolSummary summary = summary_of(pool);
  summary.altered = summary.altered || alters;
  auto const changed = [&](LikeDice const& g) { return like_dice({g.plain, change(g), g.count}); };
  return with_summary(map_like_dice(pool, changed), summary);
}

NumberSet or_highest(std::optional<NumberSet> const& condition, DieRoll const& plain) {
  return condition.value_or(exactly(plain.max()));
}

/// A modifier that `repeats` would never end on a die that always meets it, whatever the other dice do.
void check_faces(Pool const& pool, std::optional<NumberSet> const& condition, std::string_view verb, bool repeats) {
  PoolSummary const& summary = summary_of(pool);
  auto const sometimes = [&](DieRoll const& die) { return can_show(die, or_highest(condition, die)); };
  auto const always = [&](DieRoll const& die) { return !can_show(die, !or_highest(condition, die)); };
  if (summary.plain_dice.empty()) return;
  if (repeats ? std::ranges::any_of(summary.plain_dice, always)
              : !summary.altered && std::ranges::all_of(summary.plain_dice, always)) {
    throw std::domain_error{fmt::format("this {} on every face of a die", verb)};
  }
  if (!summary.altered && std::ranges::none_of(summary.plain_dice, sometimes)) {
    throw std::domain_error{fmt::format("this {} on no face of the dice", verb)};
  }
}

Pool kept(Pool const& pool, Keep keep) {
  if (keep.count < 0) throw std::domain_error{"cannot keep or drop a negative count of dice"};
  PoolSummary summary = summary_of(pool);
  Window const window = window_of({&keep, 1}, summary.most_dice);
  summary.most_dice = window.to - window.from;
  return PoolNode::make(Kept{pool, keep}, std::move(summary));
}

}  // namespace

Pool PoolNode::make(Content content, PoolSummary summary) {
  if (++summary.depth > limits::pool_depth) {
    throw LimitError{
        fmt::format("this pool is past the limit of {} modifiers and joins, one inside another", limits::pool_depth)};
  }
  auto const* const joined = std::get_if<Joined>(&content);
  std::size_t const links = summary.plain_dice.size() + (joined != nullptr ? joined->parts.size() : 0);
  cost::allocate(2);
  cost::visit(links);
  return Pool{std::make_shared<PoolNode const>(PoolNode{std::move(content), std::move(summary)})};
}

Pool detail::with_summary(Pool const& pool, PoolSummary summary) {
  summary.depth = summary_of(pool).depth - 1;
  return PoolNode::make(PoolNode::of(pool).content, std::move(summary));
}

Pool detail::like_dice(LikeDice const& group) { return PoolNode::make(group, {{group.plain}, false, group.count}); }

Pool::Pool(Int count, DieRoll const& die) : Pool{like_dice({die, die, count})} {
  if (count < 0) throw std::domain_error{"a pool cannot have a negative count of dice"};
}

Pool Pool::join(std::vector<Pool> parts) {
  PoolSummary summary;
  for (auto const& part : parts) {
    include(summary, part);
    summary.most_dice = checked_add(summary.most_dice, part.most_dice());
  }
  return PoolNode::make(Joined{std::move(parts)}, std::move(summary));
}

Pool Pool::mix(Dist<Pool> const& cases) {
  if (cases.is_certain()) return cases.min();
  PoolSummary summary;
  for (auto const& [part, weight] : cases) {
    include(summary, part);
    summary.most_dice = std::max(summary.most_dice, part.most_dice());
  }
  return PoolNode::make(Mixed{cases}, std::move(summary));
}

Pool Pool::drawn(Bag<Int> const& bag, Int count) {
  Operation const operation;
  std::vector<Weighted<Int>> faces;
  for (auto const& [face, copies] : bag.counts()) faces.push_back({face, big(copies)});
  if (count < 0 || count > bag.size()) {
    throw std::domain_error{fmt::format("cannot draw {} from {}", count, bag.size())};
  }
  return PoolNode::make(Drawn{bag, count}, {{weighted(faces)}, false, count});
}

Pool Pool::keep_highest(Int count) const { return kept(*this, {.highest = true, .drop = false, .count = count}); }
Pool Pool::keep_lowest(Int count) const { return kept(*this, {.highest = false, .drop = false, .count = count}); }
Pool Pool::drop_highest(Int count) const { return kept(*this, {.highest = true, .drop = true, .count = count}); }
Pool Pool::drop_lowest(Int count) const { return kept(*this, {.highest = false, .drop = true, .count = count}); }

Pool Pool::reroll_once(Condition condition) const { return tabletop::reroll_once(*this, condition); }
Pool Pool::reroll_while(Condition condition) const { return tabletop::reroll_while(*this, condition); }
Pool Pool::explode(std::optional<Condition> condition, int depth) const {
  return tabletop::explode(*this, condition, depth);
}
Pool Pool::compound(std::optional<Condition> condition, int depth) const {
  return tabletop::compound(*this, condition, depth);
}

Pool reroll_once(Pool const& pool, NumberSet const& faces) {
  check_faces(pool, faces, "rerolls", false);
  return map_dice(pool, false, [&](LikeDice const& g) { return reroll(g.showing, faces, g.plain); });
}

Pool reroll_while(Pool const& pool, NumberSet const& faces) {
  check_faces(pool, faces, "rerolls", true);
  return map_dice(pool, false, [&](LikeDice const& g) { return reroll(g.showing, faces, g.plain.given(!faces)); });
}

Pool explode(Pool const& pool, std::optional<NumberSet> const& faces, int depth) {
  check_faces(pool, faces, "explodes", true);
  if (depth <= 0) return pool;
  Operation const operation;
  auto const add_dice = [&](LikeDice const& g) {
    return PoolNode::make(Exploded{g, or_highest(faces, g.plain), depth}, {{g.plain}});
  };
  PoolSummary summary = summary_of(pool);
  summary.most_dice = checked_multiply(summary.most_dice, Int{depth} + 1);
  return with_summary(map_like_dice(pool, add_dice), summary);
}

Pool compound(Pool const& pool, std::optional<NumberSet> const& faces, int depth) {
  check_faces(pool, faces, "explodes", true);
  return map_dice(pool, true,
                  [&](LikeDice const& g) { return explode(g.showing, or_highest(faces, g.plain), g.plain, depth); });
}

Pool Pool::clamp(Int low, Int high) const {
  if (low > high) throw std::domain_error{"a clamp's low end is above its high end"};
  // Clamping leaves the dice in order, so it can go before a keep and save listing them, unless a new tie could matter.
  if (auto const* inner = as<Kept>(*this); inner != nullptr && summary_of(*this).plain_dice.size() == 1) {
    check_stack();
    return kept(inner->pool.clamp(low, high), inner->keep);
  }
  return map_dice(*this, true, [&](LikeDice const& g) {
    return g.showing.transform([&](Int face) { return std::clamp(face, low, high); });
  });
}

Pool Pool::transform(std::function<DieRoll(Int)> const& change) const {
  Operation const operation;
  std::map<Int, DieRoll> changed;
  auto const once = [&](Int face) {
    return changed.contains(face) ? changed.at(face) : changed.emplace(face, change(face)).first->second;
  };
  PoolSummary summary{.plain_dice = {}, .altered = false, .most_dice = most_dice()};
  Pool const pool = map_like_dice(*this, [&](LikeDice const& group) {
    Pool dice{group.count, group.count > 0 ? group.showing.and_then(once) : DieRoll{0}};
    include(summary, dice);
    return dice;
  });
  return with_summary(pool, summary);
}

Int Pool::most_dice() const { return node_->summary.most_dice; }

std::strong_ordering operator<=>(Pool const& a, Pool const& b) {
  if (a.node_ == b.node_) return std::strong_ordering::equal;
  cost::descend();
  return a.node_->content <=> b.node_->content;
}

std::optional<Pool> detail::map_parts(Pool const& pool, std::function<Pool(Pool const&)> const& change) {
  check_stack();
  if (auto const* mixed = as<Mixed>(pool)) {
    return with_summary(Pool::mix(mixed->cases.transform(change)), summary_of(pool));
  }
  auto const* const joined = as<Joined>(pool);
  if (joined == nullptr) return std::nullopt;
  return with_summary(Pool::join(joined->parts | ranges::views::transform(std::cref(change)) | ranges::to_vector),
                      summary_of(pool));
}

}  // namespace tabletop
