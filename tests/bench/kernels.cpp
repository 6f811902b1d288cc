#include <tabletop/pool_folds.hpp>
#include <tabletop/shortcuts.hpp>

#include "dice/puzzle.hpp"
#include "src/pool/query.hpp"
#include "support/guides.hpp"
#include "support/memory.hpp"
#include "timing.hpp"

using namespace tabletop;
using detail::PoolQuery;

namespace {

template <class Fast, class Plain>
void race(std::string_view work, Fast fast, Plain plain) {
  std::optional<decltype(fast())> ours;
  std::optional<decltype(fast())> theirs;
  double const fast_time = seconds_for([&] { ours = fast(); });
  print_row(work, fast_time, seconds_for([&] { theirs = plain(); }));
  bool const same = ours == theirs;
  CHECK(same);
}

DieRoll one_at_a_time(Int n, DieRoll const& die) {
  DieRoll sum{0};
  for (Int i = 0; i < n; ++i) sum = combine(std::plus{}, die, sum);
  return sum;
}

void race_walk(std::string_view work, Int n, DieRoll const& die, PoolQuery const& what) {
  auto const first = [](auto const& answers) { return answers.front(); };
  race(
      work,
      [&] {
        return detail::query_pool(Pool{n, die}, what);
      },
      [&] {
        return detail::walk_queries({{die, die, n}}, {&what, 1}).transform(first);
      });
}

}  // namespace

TEST_CASE("each fast path beside its plain version") {
  print_heading("plain");
  DieRoll const wide = 10 * d100;
  race(
      "`300d6`, by recurrence", [] { return 300 * d6; }, [] { return one_at_a_time(300, d6); });
  race(
      "`10d100 + 10d100`, packed", [&] { return wide + wide; }, [&] { return combine(std::plus{}, wide, wide); });
  race(
      "`d20 * d20`, by Horner's rule", [] { return d20 * d20; },
      [] { return d20.and_then([](Int n) { return one_at_a_time(n, d20); }); });
  race(
      "`max(10d100, 10d100)`, by running totals", [&] { return max_dice(wide, wide); },
      [&] { return combine(std::ranges::max, wide, wide); });
  race_walk("`50d20kh25`, by the last kept die", 50, d20, {.terms = {{}}, .keeps = {{true, false, 25}}});
  race_walk("`nth(100d20, 50)`, by binomial tails", 100, d20,
            {.terms = {{}}, .keeps = {{true, true, 49}, {true, false, 1}}});
  race_walk("`20d100dl1dh1`, packed", 20, d100, {.terms = {{}}, .keeps = {{false, true, 1}, {true, true, 1}}});
  race_walk("`largest_set(60d10)`", 60, d10, {PoolQuery::Of::LargestSet});
  race_walk("`longest_run(30d20)`", 30, d20, {PoolQuery::Of::LongestRun});
  Pool const mixed = Pool::join({{8, d6}, {8, d8}, {8, d10}}).keep_highest(12);
  race(
      "`(8d6 ++ 8d8 ++ 8d10)kh12`, beside a `fold`", [&] { return sum(mixed); },
      [&] { return fold(mixed, Int{0}, [](Int total, Int face, Int count) { return total + face * count; }); });
  Pool const twenty{20, d6};
  race(
      "`size(without(20d6, 20d6))`, by recurrence", [&] { return count_dice(without(twenty, twenty)); },
      [&] { return count_dice(without(twenty.drop_lowest(0), twenty)); });
  Pool const fifteen{15, d6};
  race(
      "the wins of `duel(15d6, 15d6)`, packed", [&] { return pairs_won(fifteen, fifteen); },
      [&] { return pairs_won(fifteen.drop_lowest(0), fifteen); });
  Pool const kept = Pool{6, d10}.drop_lowest();
  race(
      "`6d10dl1!`, face by face", [&] { return sum(kept.explode({}, 9)); },
      [&] { return sum(listed(kept).explode({}, 9)); });
  Pool const joined = Pool::join({Pool{4, d12}.keep_highest(3), Pool{3, d12}.keep_highest(2)});
  race(
      "`(4d12kh3 ++ 3d12kh2)kh2`, in one fold", [&] { return sum(joined.keep_highest(2)); },
      [&] { return sum(listed(joined).keep_highest(2)); });
  race(
      "`successes(6, 8, true)`, split by need", [] { return dice::successes_by_pools(6, 8, true); },
      [] { return dice::successes(6, 8, true); });

  std::string guide;
  support::Picker pick{1};
  for (int i = 0; i < 2000000; ++i) guide += {"ABC"[pick.between(0, 2)], ' ', "XYZ"[pick.between(0, 2)], '\n'};
  race(
      "`rps` on 8 MB, in bulk",
      [&] {
        return support::GuideSource{guide, true}.read();
      },
      [&] {
        return support::GuideSource{guide, false}.read();
      });
}
