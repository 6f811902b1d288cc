#include "query.hpp"

#include "lazy_roll.hpp"
#include "pool_node.hpp"

namespace tabletop {

using namespace detail;

namespace {

/// Asks a roll for each term of a score on its own, so that a later question about the same count is already answered.
Int ask(LazyRoll& roll, PoolQuery const& what) {
  if (what.of != PoolQuery::Of::Score) return roll.answer(what);
  Int total = 0;
  for (auto const& [counted, factor] : what.terms) {
    Int const answer = roll.answer({.terms = {{counted}}, .keeps = what.keeps});
    total = checked_add(total, checked_multiply(answer, factor));
  }
  return total;
}

/// Scores that add up can be the digits of one larger score, which the fast sums then find in one go. Among 9d6, the
/// ones and the sixes are the two digits of a sum in which each 1 scores 1 and each 6 scores 10.
std::optional<Dist<std::vector<Int>>> query_as_digits(Pool const& pool, std::span<PoolQuery const> queries) {
  if (!std::ranges::all_of(queries, &PoolQuery::adds_up)) return std::nullopt;
  try {
    PoolQuery packed;
    std::vector<std::pair<Int, Int>> digits;  // the least value of each, and how many values it spans
    Int place = 1;
    Int least = 0;
    for (auto const& what : queries) {
      DieRoll const alone = query_pool(pool, what);
      for (auto const& [counted, factor] : what.terms) {
        packed.terms.push_back({counted, checked_multiply(factor, place)});
      }
      digits.emplace_back(alone.min(), checked_add(checked_subtract(alone.max(), alone.min()), 1));
      least = checked_add(least, checked_multiply(alone.min(), place));
      place = checked_multiply(place, digits.back().second);
    }
    return query_pool(pool, packed).transform([&](Int number) {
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

/// The outermost keeps of a pool, and then these.
std::vector<Keep> keeps_of(Pool const& pool, std::vector<Keep> later = {}) {
  std::ranges::reverse(later);
  for (auto const* kept = as<Kept>(pool); kept != nullptr; kept = as<Kept>(kept->pool)) later.push_back(kept->keep);
  return {later.rbegin(), later.rend()};
}

}  // namespace

Int PoolQuery::score(Int face) const {
  Int total = 0;
  for (auto const& [counted, factor] : terms) {
    total = checked_add(total, checked_multiply(factor, counted ? Int{(*counted)(face)} : face));
  }
  return total;
}

DieRoll detail::query_pool(Pool const& pool, PoolQuery const& what) {
  Operation const operation;
  check_stack();
  if (as<Kept>(pool) != nullptr) {
    PoolQuery inner = what;
    inner.keeps = keeps_of(pool, what.keeps);
    return query_pool(unkept(pool), inner);
  }
  if (auto const* dice = as<CaseDice>(pool)) return DieRoll{ask(lazy_roll_of(*dice), what)};
  if (auto const* mixed = as<Mixed>(pool)) {
    return mixed->cases.and_then([&](Pool const& p) { return query_pool(p, what); });
  }
  if (as<Drawn>(pool) != nullptr && !PlainMethods::only()) {
    return fold_queries(pool, {&what, 1})->transform([](std::vector<Int> const& answers) { return answers.front(); });
  }
  return by_first_method(pool, what);
}

Dist<std::vector<Int>> detail::query_together(Pool const& pool, std::span<PoolQuery const> queries) {
  if (queries.size() == 1) return query_pool(pool, queries.front()).transform([](Int n) { return std::vector{n}; });
  if (PlainMethods::only()) return by_listing(pool, queries);
  if (auto fast = query_as_digits(pool, queries)) return *fast;

  Pool const& inner = unkept(pool);
  std::vector<PoolQuery> kept{queries.begin(), queries.end()};
  for (auto& what : kept) what.keeps = keeps_of(pool, what.keeps);
  if (auto folded = fold_queries(inner, kept)) return *folded;
  return dice_groups_of(inner).and_then([&](DiceGroups const& groups) { return walk_queries(groups, kept); });
}

void detail::for_each_single_plan(
    Pool const& pool, std::function<void(SinglePoolPlan const&, BigInt const&, BigInt const&)> const& visit) {
  std::vector<Keep> const keeps = keeps_of(pool);
  auto const cases = dice_groups_of(unkept(pool));
  for (auto const& [groups, weight] : cases) {
    Int const size = size_of(groups);
    Window const window = reversed(window_of(keeps, size), size);
    auto const nested = PlainMethods::only() ? std::nullopt : nested_faces(groups, false);
    visit({nested ? *nested : faces_of(groups, false), window, window.horizon(size)}, weight, cases.total());
  }
}

DieRoll sum(Pool const& pool) { return query_pool(pool, {.terms = {Scoring{}}}); }
DieRoll count(Pool const& pool, NumberSet const& faces) { return query_pool(pool, {.terms = {{faces}}}); }
DieRoll largest_set(Pool const& pool) { return query_pool(pool, {PoolQuery::Of::LargestSet}); }
DieRoll longest_run(Pool const& pool) { return query_pool(pool, {PoolQuery::Of::LongestRun}); }

DieRoll net_successes(Pool const& pool, NumberSet const& success, NumberSet const& failure) {
  return query_pool(pool, {.terms = {{success, 1}, {failure, -1}}});
}

DieRoll nth_highest(Pool const& pool, Int rank) {
  if (rank < 1) throw std::domain_error{"dice are ranked from 1, the highest"};
  return sum(pool.drop_highest(rank - 1).keep_highest());
}

}  // namespace tabletop
