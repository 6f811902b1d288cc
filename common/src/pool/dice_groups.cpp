#include "dice_groups.hpp"

#include <tabletop/cost.hpp>

namespace tabletop::detail {
namespace {

/// The dice that a walk has kept so far.
struct Picks {
  Int missing;
  std::vector<std::pair<std::size_t, Int>> taken;  // so many dice of each kind

  auto operator<=>(Picks const&) const = default;
};

std::size_t sides(LikeDice const& group) { return group.showing.size(); }

}  // namespace

std::strong_ordering operator<=>(LikeDice const& a, LikeDice const& b) {
  if (auto const order = key_order(a.plain, b.plain); order != 0) return order;
  if (auto const order = key_order(a.showing, b.showing); order != 0) return order;
  return a.count <=> b.count;
}

Int size_of(DiceGroups const& groups) {
  Int size = 0;
  for (auto const& group : groups) size = checked_add(size, group.count);
  return size;
}

DiceGroups joined(DiceGroups a, DiceGroups const& b) {
  cost::visit(a.size() + b.size() + 1);
  for (auto const& group : b) {
    if (group.count == 0) continue;
    // The order of the dice matters only when a keep breaks a tie between, say, a d6 and a d8, and the survivor is
    // rolled anew. So neighbours with the same plain die can be sorted, which lets equal lists of dice groups merge.
    auto at = a.end();
    auto const same_type = [&] { return at != a.begin() && std::prev(at)->plain == group.plain; };
    while (same_type() && key_order(std::prev(at)->showing, group.showing) > 0) --at;
    cost::visit(a.end() - at);
    if (same_type() && std::prev(at)->showing == group.showing) {
      std::prev(at)->count = checked_add(std::prev(at)->count, group.count);
    } else {
      a.insert(at, group);
    }
  }
  return a;
}

Window window_of(std::span<Keep const> keeps, Int size) {
  cost::scan(keeps.size());
  Window window{0, size};
  for (auto const& [highest, drop, wanted] : keeps) {
    Int const count = std::min(wanted, window.to - window.from);
    Int const cut = highest ? window.from + count : window.to - count;
    (highest == drop ? window.from : window.to) = cut;
  }
  return window;
}

Faces faces_of(DiceGroups const& groups, bool highest_first) {
  std::vector<std::pair<std::size_t, Weighted<Int> const*>> kinds;
  Faces faces;
  for (auto const& group : groups) {
    cost::allocate(group.showing.size());
    for (auto const& face : group.showing) kinds.emplace_back(faces.plan.heaps.size(), &face);
    cost::outcomes(kinds.size());
    faces.plan.heaps.push_back(group.count);
  }
  std::ranges::sort(kinds, [&](auto const& a, auto const& b) {
    if (a.second->outcome == b.second->outcome) return a.first < b.first;
    return highest_first ? a.second->outcome > b.second->outcome : a.second->outcome < b.second->outcome;
  });
  for (auto const& [heap, face] : kinds) {
    faces.plan.kinds.push_back({heap, face->weight});
    faces.of_kind.push_back(face->outcome);
  }
  return faces;
}

bool are_nested(DiceGroups const& groups) {
  if (groups.size() < 2) return false;
  DieRoll const& largest = std::ranges::max_element(groups, {}, sides)->showing;
  auto const same = [](auto const& a, auto const& b) { return a.outcome == b.outcome && a.weight == b.weight; };
  return std::ranges::all_of(groups, [&](LikeDice const& group) {
    return std::equal(group.showing.begin(), group.showing.end(), largest.begin(), same);
  });
}

std::optional<Faces> nested_faces(DiceGroups const& groups, bool highest_first) {
  if (!are_nested(groups)) return std::nullopt;
  LikeDice const& largest = *std::ranges::max_element(groups, {}, sides);
  Faces faces = faces_of({{largest.plain, largest.showing, size_of(groups)}}, true);
  for (auto const& group : groups) {
    std::size_t const lacking = sides(largest) - sides(group);
    for (auto& kind : std::span{faces.plan.kinds}.first(lacking)) kind.waiting += group.count;
    for (auto& kind : std::span{faces.plan.kinds}.first(lacking + 1)) kind.ending += group.count;
  }
  if (highest_first) return faces;
  faces.plan.rising = true;
  std::ranges::reverse(faces.plan.kinds);
  std::ranges::reverse(faces.of_kind);
  return faces;
}

Dist<DiceGroups> list_kept(DiceGroups const& groups, Keep keep) {
  Window const window = window_of({&keep, 1}, size_of(groups));
  Faces const faces = faces_of(groups, keep.highest != keep.drop);

  auto const pick = [](Picks picks, std::size_t kind, Int count) {
    count = std::min(count, picks.missing);
    if (count > 0) picks.taken.emplace_back(kind, count);
    picks.missing -= count;
    return picks;
  };
  auto const full = [](Picks const& picks) { return picks.missing == 0; };

  std::map<Int, DieRoll> shown;  // shared between the rolls, to save memory
  return walk(faces.plan, Picks{window.to - window.from, {}}, pick, full).transform([&](Picks picks) {
    auto const heap = [&](auto const& picked) { return faces.plan.kinds[picked.first].heap; };
    std::ranges::sort(picks.taken, {}, [&](auto const& picked) { return std::pair{heap(picked), picked.first}; });
    cost::allocate(2 + picks.taken.size());
    DiceGroups kept;
    for (auto const& picked : picks.taken) {
      Int const face = faces.of_kind[picked.first];
      kept.push_back({groups[heap(picked)].plain, shown.try_emplace(face, face).first->second, picked.second});
    }
    return joined({}, kept);
  });
}

Dist<DiceGroups> exploded(LikeDice const& group, NumberSet const& condition, int depth) {
  auto const followed_by = [&](DieRoll const& first, Dist<DiceGroups> const& rest) {
    return first.transform(condition).and_then([&](bool more) {
      DiceGroups const die{{group.plain, first.given(more ? condition : !condition), 1}};
      return more ? rest.transform([&](DiceGroups const& others) { return joined(die, others); }) : certain(die);
    });
  };
  auto chain = certain(DiceGroups{});
  for (int i = 0; i < depth; ++i) chain = followed_by(group.plain, chain);
  chain = followed_by(group.showing, chain);

  auto all = certain(DiceGroups{});
  for (Int i = 0; i < group.count; ++i) all = combine(joined, all, chain);
  return all;
}

}  // namespace tabletop::detail
