// Each line of inputs/dice/games.txt, worked out again without the library.
#include "dice/command/day.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/shell.hpp"

using namespace naive;

namespace {

Odds<Int> total(Int count, Int faces) { return map(roll(count, sides(faces)), sum); }

Odds<Int> open_ended(Int faces) {
  return map(each(roll(1, sides(faces)), [](Die const& die) { return compound(die, {}, 9); }), sum);
}

Test from(Int least) {
  return [=](Int value) { return value >= least; };
}

Test only(Int face) {
  return [=](Int value) { return value == face; };
}

template <class T, class F>
Odds<Int> numbers(Odds<T> const& odds, F f) {
  return map(odds, [&](T const& value) { return Int{f(value)}; });
}

std::string mean_damage(Int ac) {
  auto const damage = then(both(total(1, 20), total(1, 20), std::ranges::max), [&](Int roll) {
    if (roll == 1 || (roll < 20 && roll + 5 < ac)) return just(Int{0});
    return numbers(total(roll == 20 ? 2 : 1, 8), [](Int dice) { return dice + 3; });
  });
  mpq_class mean;
  for (auto const& [value, chance] : damage) mean += chance * tabletop::big(value);
  return mean.get_str();
}

Odds<Int> best_two_of_four() {
  using Two = std::pair<Int, Int>;
  auto const die = open_ended(10);
  auto best = just(Two{});
  for (int i = 0; i < 4; ++i) {
    best = both(best, die, [](Two two, Int next) {
      return Two{std::max(two.first, next), std::max(two.second, std::min(two.first, next))};
    });
  }
  return numbers(best, [](Two two) { return two.first + two.second >= 20; });
}

}  // namespace

TEST_CASE("dice: every line of games.txt") {
  auto const stat = numbers(roll(4, sides(6)), [](Dice const& d) { return sum(keep(d, 3, true)); });
  auto best = stat;
  for (int i = 1; i < 6; ++i) best = both(best, stat, std::ranges::max);
  auto const again = numbers(each(roll(1, sides(10)), [](Die const& d) { return explode(d, {}, 9); }),
                             [](Dice const& d) { return count(d, from(8)); });
  auto const mended = each(roll(2, sides(6)), [](Die const& d) { return reroll(d, std::not_fn(from(3)), false); });
  auto const battle = [](Dice const& a, Dice const& b) {
    return Int{nth(a, 1) > nth(b, 1)} + Int{nth(a, 2) > nth(b, 2)};
  };
  auto const action = [](Dice const& d) {
    return nth(d, 2) == 6 ? 3 : std::array{0, 0, 0, 0, 1, 1, 2}.at(static_cast<std::size_t>(nth(d, 1)));
  };

  std::map<std::string, Odds<Int>> const expected{
      {"Ability score", stat},
      {"Best of six scores", best},
      {"Great weapon", numbers(mended, [](Dice const& d) { return sum(d) + 4; })},
      {"Roll and keep", best_two_of_four()},
      {"Wild die", both(open_ended(8), open_ended(6), [](Int a, Int b) { return Int{a >= 4 || b >= 4}; })},
      {"Ten again", both(both(again, again, std::plus{}), again, std::plus{})},
      {"Risk, defenders lost", both(roll(3, sides(6)), roll(2, sides(6)), battle)},
      {"Fate", numbers(roll(4, {-1, 0, 1}), [](Dice const& d) { return sum(d) + 2; })},
      {"Two dice, three bands",
       {{0, support::fraction(10, 36)}, {1, support::fraction(16, 36)}, {2, support::fraction(10, 36)}}},
      {"Action roll", numbers(roll(3, sides(6)), action)},
      {"Glitch despite a hit",
       numbers(roll(6, sides(6)), [](Dice const& d) { return count(d, only(1)) > 3 && count(d, from(5)) > 0; })},
      {"Large straight", numbers(roll(5, sides(6)), [](Dice const& d) { return longest_run(d) == 5; })},
      {"Of a kind", numbers(roll(5, sides(6)), largest_set)},
  };

  auto const reply = support::ask(dice::day(), support::read_file(support::source_folder() / "inputs/dice/games.txt"));
  REQUIRE(reply.answers.size() == expected.size() + 3);
  for (std::size_t i = 0; i < reply.answers.size(); ++i) {
    auto const& answer = reply.answers[i];
    CAPTURE(answer.label);
    if (answer.sweep) {
      CHECK(reply.values()[i] == mean_damage(answer.sweep->values.front().second));
    } else {
      CHECK(reply.odds(i) == support::named(expected.at(answer.label)));
    }
  }
}
