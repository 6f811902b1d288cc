#include "measure.hpp"

#include "known.hpp"
#include "pool_node.hpp"
#include "src/fast/face_sums.hpp"
#include "src/fast/keeps.hpp"
#include "src/fast/sets_and_runs.hpp"
#include "src/fast/sums.hpp"

namespace tabletop {

using namespace detail;

namespace {

bool is_sum(Measure const& what) { return what.terms == std::vector{Scoring{}}; }

DieRoll sum_scores(LikeDice const& group, Measure const& what) {
  if (is_sum(what)) return sum_of(group.count, group.showing);
  if (group.showing.is_certain()) return DieRoll{checked_multiply(group.count, what.score(group.showing.min()))};
  return sum_of(group.count, group.showing.transform([&](Int face) { return what.score(face); }));
}

/// The fast methods for like dice.
std::optional<DieRoll> measure_like_dice(LikeDice const& group, Measure const& what) {
  auto const& [plain, die, count] = group;
  if (what.of == Measure::Of::ByFace) return std::nullopt;
  auto const [from, to] = window_of(what.keeps, count);
  if (from == to) return DieRoll{0};
  bool const all = to - from == count;
  if (what.of == Measure::Of::LargestSet) return all ? fair_largest_set(count, die) : std::nullopt;
  if (what.of == Measure::Of::LongestRun) return all ? fair_longest_run(count, die) : std::nullopt;

  if (all) return sum_scores(group, what);
  if (to - from == 1) return order_statistic(count, die, to).transform([&](Int face) { return what.score(face); });
  if (!is_sum(what)) return std::nullopt;
  return from == 0 || to == count ? dense_keep(count, die, to - from, from == 0) : dense_middle(count, die, from, to);
}

/// Where some dice always show more than all the others, as the sixes do in 5d6!, those and then the others.
std::optional<std::pair<Handful, Handful>> split_by_height(Handful dice) {
  cost::visit(2 * dice.size());
  auto const is_random = [](LikeDice const& group) { return !group.showing.is_certain(); };
  if (std::ranges::none_of(dice, is_random)) return std::nullopt;
  std::ranges::stable_sort(dice, {}, [](LikeDice const& group) { return group.showing.min(); });
  Int reach = dice.front().showing.max();
  for (auto group = dice.begin(); group != dice.end(); ++group) {
    if (group->showing.min() > reach) return std::pair{Handful{group, dice.end()}, Handful{dice.begin(), group}};
    reach = std::max(reach, group->showing.max());
  }
  return std::nullopt;
}

DieRoll measure_handful(Handful const& handful, Measure const& what) {
  if (handful.size() == 1 && !handful.front().showing.is_certain()) {
    if (auto fast = measure_like_dice(handful.front(), what)) return *fast;
  }
  if (auto const split = what.of == Measure::Of::Score ? split_by_height(handful) : std::nullopt) {
    check_stack();
    Window const window = window_of(what.keeps, size_of(handful));
    auto const score_of = [&](Handful const& part, Int above) {
      Keep const before{.highest = true, .drop = true, .count = std::max<Int>(window.from - above, 0)};
      Keep const within{.highest = true, .drop = false, .count = window.overlap(above, size_of(part))};
      return measure_handful(part, {.terms = what.terms, .keeps = {before, within}});
    };
    return score_of(split->first, 0) + score_of(split->second, size_of(split->first));
  }
  return walk_measures(handful, {&what, 1}).transform([](auto const& answers) { return answers.front(); });
}

/// The fast method for like dice that other like dice cancel.
std::optional<DieRoll> sum_uncancelled(Without const& pools, Measure const& what) {
  auto const* const a = as<LikeDice>(pools.a);
  auto const* const b = as<LikeDice>(pools.b);
  if (!what.adds_up() || a == nullptr || b == nullptr) return std::nullopt;
  return dense_face_sum(a->count, a->showing, b->count, b->showing, [&](Int face, Int in_a, Int in_b) {
    return in_a > in_b ? checked_multiply(in_a - in_b, what.score(face)) : 0;
  });
}

DieRoll sum_replaced(Replaced const& replaced, Measure const& what) {
  std::vector<Int> faces;
  std::map<Int, DieRoll> scores;
  for (auto const& [face, dice] : replaced.by_face) scores.emplace(faces.emplace_back(face), measure(dice, what));
  if (faces.empty()) return DieRoll{0};
  return gather_faces(Gather::Sum, {replaced.pool}, faces,
                      [&](Int face, std::span<Int const> counts) { return sum_of(counts.front(), scores.at(face)); });
}

/// Asks a roll for each term of a score on its own, so that a later question about the same count is already answered.
Int ask(Known& known, Measure const& what) {
  if (what.of != Measure::Of::Score) return known.answer(what);
  Int total = 0;
  for (auto const& [counted, factor] : what.terms) {
    Int const answer = known.answer({.terms = {{counted}}, .keeps = what.keeps});
    total = checked_add(total, checked_multiply(answer, factor));
  }
  return total;
}

/// Scores that add up can be the digits of one larger score, which the fast sums then find in one go. Among 9d6, the
/// ones and the sixes are the two digits of a sum in which each 1 scores 1 and each 6 scores 10.
std::optional<Dist<std::vector<Int>>> measure_as_digits(Pool const& pool, std::span<Measure const> measures) {
  if (!std::ranges::all_of(measures, &Measure::adds_up)) return std::nullopt;
  try {
    Measure packed;
    std::vector<std::pair<Int, Int>> digits;  // the least value of each, and how many values it spans
    Int place = 1;
    Int least = 0;
    for (auto const& what : measures) {
      DieRoll const alone = measure(pool, what);
      for (auto const& [counted, factor] : what.terms) {
        packed.terms.push_back({counted, checked_multiply(factor, place)});
      }
      digits.emplace_back(alone.min(), checked_add(checked_subtract(alone.max(), alone.min()), 1));
      least = checked_add(least, checked_multiply(alone.min(), place));
      place = checked_multiply(place, digits.back().second);
    }
    return measure(pool, packed).transform([&](Int number) {
      std::vector<Int> answers;
      answers.reserve(digits.size());
      number -= least;
      for (auto const& [low, span] : digits) {
        answers.push_back(low + number % span);
        number /= span;
      }
      return answers;
    });
  } catch (std::overflow_error const&) {
    return std::nullopt;  // the digits do not fit one number, though each alone may
  }
}

/// Takes the outermost keeps off a pool, and puts them before those in the list.
Pool const& unkept(Pool const& pool, std::vector<Keep>& keeps) {
  Pool const* inner = &pool;
  std::vector<Keep> found;
  for (; as<Kept>(*inner) != nullptr; inner = &as<Kept>(*inner)->pool) found.push_back(as<Kept>(*inner)->keep);
  cost::visit(found.size());
  keeps.insert(keeps.begin(), found.rbegin(), found.rend());
  return *inner;
}

}  // namespace

Int Measure::score(Int face) const {
  Int total = 0;
  for (auto const& [counted, factor] : terms) {
    total = checked_add(total, checked_multiply(factor, counted ? Int{(*counted)(face)} : face));
  }
  return total;
}

DieRoll detail::measure(Pool const& pool, Measure const& what) {
  Operation const operation;
  check_stack();
  if (as<Kept>(pool) != nullptr) {
    Measure inner = what;
    return measure(unkept(pool, inner.keeps), inner);
  }
  if (auto const* dice = as<CaseDice>(pool)) return DieRoll{ask(known_of(*dice), what)};
  if (auto const* mixed = as<Mixed>(pool)) {
    return mixed->cases.and_then([&](Pool const& p) { return measure(p, what); });
  }
  if (auto const* difference = as<Without>(pool)) {
    if (auto fast = sum_uncancelled(*difference, what)) return *fast;
  }
  if (auto const folded =
          as<Joined>(pool) == nullptr || !what.adds_up() ? fold_measures(pool, {&what, 1}) : std::nullopt) {
    return folded->transform([](auto const& answers) { return answers.front(); });
  }
  if (!what.adds_up()) return handfuls_of(pool).and_then([&](Handful const& h) { return measure_handful(h, what); });

  if (auto const* group = as<LikeDice>(pool)) return sum_scores(*group, what);
  if (auto const* e = as<Exploded>(pool)) {
    auto const score = [&](Int face) { return what.score(face); };
    return sum_of(e->group.count, explode(e->group.showing, e->condition, e->group.plain, e->depth, score));
  }
  if (auto const* replaced = as<Replaced>(pool)) return sum_replaced(*replaced, what);
  DieRoll total{0};
  for (auto const& part : as<Joined>(pool)->parts) total = total + measure(part, what);
  return total;
}

Dist<std::vector<Int>> detail::measure_together(Pool const& pool, std::span<Measure const> measures) {
  if (measures.size() == 1) return measure(pool, measures.front()).transform([](Int n) { return std::vector{n}; });
  if (auto fast = measure_as_digits(pool, measures)) return *fast;

  std::vector<Keep> keeps;
  Pool const& inner = unkept(pool, keeps);
  std::vector<Measure> kept{measures.begin(), measures.end()};
  for (auto& what : kept) what.keeps.insert(what.keeps.begin(), keeps.begin(), keeps.end());
  if (auto folded = fold_measures(inner, kept)) return *folded;
  return handfuls_of(inner).and_then([&](Handful const& handful) { return walk_measures(handful, kept); });
}

void detail::for_each_mix(Pool const& pool,
                          std::function<void(Mix const&, BigInt const&, BigInt const&)> const& visit) {
  std::vector<Keep> keeps;
  auto const handfuls = handfuls_of(unkept(pool, keeps));
  for (auto const& [handful, weight] : handfuls) {
    Int const size = size_of(handful);
    Window const window = reversed(window_of(keeps, size), size);
    visit({faces_of(handful, false), window, window.horizon(size)}, weight, handfuls.total());
  }
}

DieRoll sum(Pool const& pool) { return measure(pool, {.terms = {Scoring{}}}); }
DieRoll count(Pool const& pool, NumberSet const& faces) { return measure(pool, {.terms = {{faces}}}); }
DieRoll count(Pool const& pool, Condition condition) { return count(pool, NumberSet{condition}); }
DieRoll largest_set(Pool const& pool) { return measure(pool, {Measure::Of::LargestSet}); }
DieRoll longest_run(Pool const& pool) { return measure(pool, {Measure::Of::LongestRun}); }

DieRoll net_successes(Pool const& pool, Condition success, Condition failure) {
  return net_successes(pool, NumberSet{success}, NumberSet{failure});
}

DieRoll net_successes(Pool const& pool, NumberSet const& success, NumberSet const& failure) {
  return measure(pool, {.terms = {{success, 1}, {failure, -1}}});
}

DieRoll nth_highest(Pool const& pool, Int rank) {
  if (rank < 1) throw std::domain_error{"dice are ranked from 1, the highest"};
  return sum(pool.drop_highest(rank - 1).keep_highest());
}

}  // namespace tabletop
