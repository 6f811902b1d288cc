#include "cards/command/day.hpp"
#include "dice/puzzle.hpp"
#include "src/pool/measure.hpp"
#include "support/guides.hpp"
#include "support/hands.hpp"
#include "support/memory.hpp"
#include "timing.hpp"

using namespace tabletop;
using detail::Measure;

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

void race_walk(std::string_view work, Int n, DieRoll const& die, Measure const& what) {
  auto const first = [](auto const& answers) { return answers.front(); };
  race(
      work,
      [&] {
        return detail::measure(Pool{n, die}, what);
      },
      [&] {
        return detail::walk_measures({{die, die, n}}, {&what, 1}).transform(first);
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
  race_walk("`largest_set(60d10)`", 60, d10, {Measure::Of::LargestSet});
  race_walk("`longest_run(30d20)`", 30, d20, {Measure::Of::LongestRun});
  Pool const mixed = Pool::join({{8, d6}, {8, d8}, {8, d10}}).keep_highest(12);
  race(
      "`(8d6 ++ 8d8 ++ 8d10)kh12`, in one heap", [&] { return sum(mixed); },
      [&] { return fold(mixed, Int{0}, [](Int total, Int face, Int count) { return total + face * count; }); });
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

TEST_CASE("counting poker hands beside scoring each") {
  constexpr double all_hands = 133784560;
  std::vector<cards::Hand> sample(20000);
  support::Picker pick{2};
  for (auto& hand : sample) {
    auto deck = cards::all_cards();
    while (hand.size() < 7) {
      auto const card = deck.begin() + pick.between(0, std::ssize(deck) - 1);
      hand.push_back(*card);
      deck.erase(card);
    }
  }
  std::ptrdiff_t pairs = 0;
  double const scoring = seconds_for([&] {
    pairs = std::ranges::count_if(sample,
                                  [](auto const& hand) { return support::plain_poker(hand) == cards::Poker::Pair; });
  });
  support::Reply reply;
  double const counting = seconds_for([&] { reply = support::ask(cards::day(), "draw 7: poker"); });
  print_heading("every hand, scaled from 20,000");
  print_row("`draw 7: poker`", counting, scoring * all_hands / static_cast<double>(sample.size()));
  CHECK(std::abs(reply.odds().at("Pair").get_d() - static_cast<double>(pairs) / static_cast<double>(sample.size())) <
        0.02);
}
