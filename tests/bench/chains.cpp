#include <tabletop/dice.hpp>
#include <tabletop/rules.hpp>

#include "src/markov/linear_system.hpp"
#include "timing.hpp"

using namespace tabletop;

namespace {

using Square = std::pair<Int, Int>;

void time_rule(std::string_view rule, auto start, auto done, auto step) {
  auto const work = [&] { return mean_steps(start, done, step); };
  Budget const budget;
  CHECK(work() > 0);
  fmt::print("| {} | {:.0f} ms | {:.1f}% |\n", rule, 1e3 * seconds_for(work), 100 * budget.share_spent());
}

void time_walk(std::string_view rule, Int goal, DieRoll const& bet) {
  time_rule(rule, goal / 3, !between(1, goal - 1), [&](Int coins) { return bet + coins; });
}

/// Those of a fair walk from a corner of a square board, until it steps off.
detail::LinearSystem board_equations(std::size_t side) {
  detail::LinearSystem equations(side * side, {4, 0, {}});
  equations.front().constant = 1;
  for (std::size_t at = 0; at < equations.size(); ++at) {
    if (at >= side) equations[at].terms.push_back({at - side, 1});
    if (at % side > 0) equations[at].terms.push_back({at - 1, 1});
    if (at % side < side - 1) equations[at].terms.push_back({at + 1, 1});
    if (at + side < equations.size()) equations[at].terms.push_back({at + side, 1});
  }
  return equations;
}

}  // namespace

TEST_CASE("rules that repeat") {
  fmt::print("\n| `mean_steps` of | time | of the work limit |\n|---|--:|--:|\n");
  time_walk("a fair walk of 3,000 states", 3000, uniform({-1, 1}));
  time_walk("a fair walk of 100,000 states", 100000, uniform({-1, 1}));
  time_walk("3,000 states at roulette's 18 in 37", 3000, weighted<Int>({{-1, 19}, {1, 18}}));
  time_walk("3,000 states by steps of `2d6 - 7`", 3000, 2 * d6 - 7);
  auto const on_board = between(1, 55);
  time_rule(
      "a fair walk on a board of 55 by 55", Square{18, 28},
      [&](Square at) { return !on_board(at.first) || !on_board(at.second); },
      [](Square at) {
        auto const [x, y] = at;
        return uniform<Square>({{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
      });

  auto const equations = board_equations(30);
  detail::Solution fast;
  detail::Solution plain;
  double const lifting = seconds_for([&] { fast = detail::solution_by_lifting(equations).value(); });
  print_heading("in fractions");
  print_row("a board of 30 by 30, by lifting", lifting,
            seconds_for([&] { plain = detail::solution_in_fractions(equations); }));
  CHECK(Rational{fast.numerators.back(), fast.denominator} == Rational{plain.numerators.back(), plain.denominator});
}
