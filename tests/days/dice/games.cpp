// Each line of inputs/dice/games.txt, worked out again without the library.
#include "dice/cli/day.hpp"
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

Odds<Int> damage_against(Int ac) {
  return then(both(total(1, 20), total(1, 20), std::ranges::max), [&](Int roll) {
    if (roll == 1 || (roll < 20 && roll + 5 < ac)) return just(Int{0});
    return numbers(total(roll == 20 ? 2 : 1, 8), [](Int dice) { return dice + 3; });
  });
}

std::string mean_damage(Int ac) {
  mpq_class mean;
  for (auto const& [value, chance] : damage_against(ac)) mean += chance * tabletop::big(value);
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

/// The mean number of rounds, and the chance that so many are enough, from the lowest hit points up.
std::pair<mpq_class, mpq_class> rounds_to_kill(Int points, int enough) {
  auto const damage = damage_against(15);
  std::map<Int, mpq_class> rounds;
  for (Int left = 1; left <= points; ++left) {
    mpq_class later = 1;
    for (auto const& [hit, chance] : damage) later += hit > 0 ? mpq_class{chance * rounds[left - hit]} : 0;
    rounds[left] = later / (1 - damage.at(0));
  }
  auto dealt = just(Int{0});
  for (int round = 0; round < enough; ++round) dealt = both(dealt, damage, std::plus{});
  return {rounds[points], numbers(dealt, from(points)).at(1)};
}

Odds<Int> risk_battle(Int attackers, Int defenders) {
  using Armies = std::pair<Int, Int>;
  std::map<Armies, Odds<Int>> kills;
  auto armies = just(Armies{attackers, defenders});
  for (Int throws = 0; throws < attackers + defenders; ++throws) {
    armies = then(armies, [&](Armies now) {
      Armies const dice{std::min<Int>(now.first, 3), std::min<Int>(now.second, 2)};
      Int const pairs = std::min(dice.first, dice.second);
      auto const wins = [&](Dice const& a, Dice const& b) {
        return Int{pairs > 0 && nth(a, 1) > nth(b, 1)} + Int{pairs > 1 && nth(a, 2) > nth(b, 2)};
      };
      if (!kills.contains(dice)) kills[dice] = both(roll(dice.first, sides(6)), roll(dice.second, sides(6)), wins);
      return map(kills[dice], [&](Int won) { return Armies{now.first - pairs + won, now.second - won}; });
    });
  }
  return numbers(armies, [](Armies end) { return end.first - end.second; });
}

/// A face is written as 100 for each success and 1 for each advantage.
Odds<std::string> symbol_dice() {
  auto const net =
      both(map(roll(3, {0, 100, 100, 200, 1, 101}), sum), map(roll(2, {0, 0, 100, 1, 2, 101}), sum), std::minus{});
  return map(net, [](Int both) -> std::string {
    if (both < 50) return "failure";
    return both % 100 > 50 ? "at a cost" : "success";
  });
}

/// The best play keeps the largest set, or gives it up for a larger one. So only its size matters.
Odds<Int> yahtzee() {
  std::map<Int, Odds<Int>> next;
  for (Int kept = 0; kept <= 5; ++kept) {
    next[kept] = map(join(roll(kept, {1}), roll(5 - kept, sides(6))), largest_set);
  }
  auto const again = [&](Int kept) { return next[kept]; };
  return numbers(then(then(next[0], again), again), only(5));
}

/// Improves the chance of winning from each position, over and over.
double pig_to_ten() {
  std::map<std::array<int, 3>, double> chances;
  auto const wins = [&](int me, int you, int points) { return me + points >= 10 ? 1 : chances[{me, you, points}]; };
  for (int pass = 0; pass < 200'000; ++pass) {
    int const me = pass % 10;
    int const you = pass / 10 % 10;
    int const points = pass / 100 % 10;
    double thrown = 1 - wins(you, me, 0);
    for (int face = 2; face <= 6; ++face) thrown += wins(me, you, points + face);
    chances[{me, you, points}] = std::max(thrown / 6, points == 0 ? 0 : 1 - wins(you, me + points, 0));
  }
  return wins(0, 0, 0);
}

Odds<Int> of_chance(mpq_class const& chance) { return {{0, 1 - chance}, {1, chance}}; }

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

  auto const two = total(2, 6);
  mpq_class pass_line = two.at(7) + two.at(11);
  for (Int const point : {4, 5, 6, 8, 9, 10}) pass_line += two.at(point) * two.at(point) / (two.at(point) + two.at(7));

  std::map<std::string, Odds<Int>> const expected{
      {"Ability score", stat},
      {"Best of six scores", best},
      {"Great weapon", numbers(mended, [](Dice const& d) { return sum(d) + 4; })},
      {"Roll and keep", best_two_of_four()},
      {"Wild die", both(open_ended(8), open_ended(6), [](Int a, Int b) { return Int{a >= 4 || b >= 4}; })},
      {"Ten again", both(both(again, again, std::plus{}), again, std::plus{})},  // right for up to nine successes
      {"Risk, defenders lost", both(roll(3, sides(6)), roll(2, sides(6)), battle)},
      {"Fate", numbers(roll(4, {-1, 0, 1}), [](Dice const& d) { return sum(d) + 2; })},
      {"Two dice, three bands",
       {{0, support::fraction(10, 36)}, {1, support::fraction(16, 36)}, {2, support::fraction(10, 36)}}},
      {"Action roll", numbers(roll(3, sides(6)), action)},
      {"Glitch despite a hit",
       numbers(roll(6, sides(6)), [](Dice const& d) { return count(d, only(1)) > 3 && count(d, from(5)) > 0; })},
      {"Large straight", numbers(roll(5, sides(6)), [](Dice const& d) { return longest_run(d) == 5; })},
      {"Of a kind", numbers(roll(5, sides(6)), largest_set)},
      {"Pass line", of_chance(pass_line)},
      {"Dead within four rounds", of_chance(rounds_to_kill(30, 4).second)},
      {"Six armies against four", risk_battle(6, 4)},
      {"Cancelling pools",
       numbers(both(roll(4, sides(6)), roll(2, sides(6)), without), [](Dice const& d) { return nth(d, 1); })},
      {"Yahtzee", yahtzee()},
  };

  auto const reply = support::ask(dice::day(), support::read_file(support::source_folder() / "inputs/dice/games.txt"));
  REQUIRE(reply.answers.size() == expected.size() + 7);
  for (std::size_t i = 0; i < reply.answers.size(); ++i) {
    auto const& answer = reply.answers[i];
    CAPTURE(answer.label);
    if (answer.sweep) {
      CHECK(reply.values()[i] == mean_damage(answer.sweep->values.front().number));
    } else if (answer.label == "Rounds to kill") {
      CHECK(reply.values()[i] == rounds_to_kill(30, 4).first.get_str());
    } else if (answer.label == "Loot") {
      CHECK(reply.values()[i] == support::fraction(26 * 70 + 4 * 500, 100).get_str());
    } else if (answer.label == "Pig, first player") {
      CHECK(std::get<tabletop::Chance>(answer.value).value.to_double() == Approx(pig_to_ten()).margin(1e-9));
    } else if (answer.label == "Ten again") {
      auto listed = reply.odds(i);
      CHECK(listed.erase("more") == 1);
      for (auto const& [successes, p] : listed) CHECK(p == expected.at(answer.label).at(std::stoi(successes)));
    } else if (answer.label == "Symbol dice") {
      CHECK(reply.odds(i) == symbol_dice());
    } else {
      CHECK(reply.odds(i) == support::named(expected.at(answer.label)));
    }
  }
}
