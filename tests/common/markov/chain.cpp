#include <tabletop/dice.hpp>
#include <tabletop/rules.hpp>

#include "src/markov/linear_system.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

using Matrix = std::vector<std::vector<mpq_class>>;

/// Gauss-Jordan elimination on a full matrix, which leaves the solutions in the columns after the square.
void reduce(Matrix& rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    mpq_class const pivot = rows[i][i];
    for (auto& entry : rows[i]) entry /= pivot;
    for (auto& row : rows) {
      mpq_class const factor = &row == &rows[i] ? 0 : row[i];
      for (std::size_t k = 0; factor != 0 && k < row.size(); ++k) row[k] -= factor * rows[i][k];
    }
  }
}

Rational exactly_as(mpq_class const& value) { return {value.get_num(), value.get_den()}; }

/// States below 0 are ends. Each state can step down, so all can end; the other steps make parts of all sizes.
std::vector<DieRoll> random_steps(support::Picker& pick) {
  Int const size = pick.between(1, 40);
  Int const reach = pick.one_of<Int>({0, 1, 3, 40});
  Int const heaviest = pick.one_of<Int>({1, 6, 1000000000000});
  std::vector<DieRoll> steps;
  for (Int from = 0; from < size; ++from) {
    std::vector<Weighted<Int>> next{{from - 1, big(pick.between(1, heaviest))}};
    for (Int more = pick.between(0, 4); more > 0; --more) {
      next.push_back({std::clamp<Int>(from + pick.between(-4, reach), -2, size - 1), big(pick.between(1, heaviest))});
    }
    steps.push_back(weighted(next));
  }
  return steps;
}

auto walk_between(Int start, Int goal, DieRoll const& bet) {
  return Chain{start, !between(1, goal - 1), [&](Int coins) { return bet + coins; }};
}

int one_step(auto const& /*state*/) { return 1; }

}  // namespace

TEST_CASE("chain: random rules agree with a full matrix, solved from the ends backwards") {
  support::Picker pick{7};
  for (int trial = 0; trial < 150; ++trial) {
    auto const steps = random_steps(pick);
    std::size_t const size = steps.size();
    Matrix rows(size, std::vector<mpq_class>(size + 2));  // then the chance of ending at -1, and the mean gain
    for (std::size_t from = 0; from < size; ++from) {
      rows[from][from] = 1;
      rows[from][size + 1] = support::fraction(checked_int(from) - 5, 3);
      for (auto const& [to, weight] : steps[from]) {
        mpq_class const share = mpq_class{weight} / steps[from].total();
        if (to >= 0) rows[from][static_cast<std::size_t>(to)] -= share;
        if (to == -1) rows[from][size] += share;
      }
    }
    reduce(rows);

    Chain const chain{std::ssize(steps) - 1, at_most(-1), [&](Int at) { return steps[static_cast<std::size_t>(at)]; }};
    CAPTURE(trial);
    CHECK(chain.ends().probability(-1) == exactly_as(rows.back()[size]));
    CHECK(chain.mean_sum([](Int at) { return Rational{at - 5, 3}; }) == exactly_as(rows.back()[size + 1]));
  }
}

TEST_CASE("chain: lifting agrees with elimination in fractions") {
  support::Picker pick{8};
  for (int trial = 0; trial < 150; ++trial) {
    detail::LinearSystem equations;
    for (auto const& steps : random_steps(pick)) {
      auto& equation = equations.emplace_back();
      equation.factor = steps.total();
      equation.constant = big(pick.between(-2, 2)) << pick.one_of<unsigned>({0, 500});
      for (auto const& [to, weight] : steps) {
        auto const unknown = static_cast<std::size_t>(to);
        if (unknown + 1 == equations.size()) {
          equation.factor -= to >= 0 ? weight : 0;
        } else if (to >= 0) {
          equation.terms.push_back({unknown, weight});
        }
      }
    }
    auto const plain = detail::solution_in_fractions(equations);
    auto const fast = detail::solution_by_lifting(equations);
    REQUIRE(fast);
    for (std::size_t i = 0; i < equations.size(); ++i) {
      CHECK(Rational{fast->numerators[i], fast->denominator} == Rational{plain.numerators[i], plain.denominator});
    }
  }
}

TEST_CASE("chain: a gambler's ruin of 3,000 states has its closed forms, on the default budget") {
  auto const fair = walk_between(7, 3000, uniform({-1, 1}));
  CHECK(fair.ends().probability(3000) == Rational{7, 3000});
  CHECK(fair.mean_sum(one_step<Int>) == 7 * 2993);

  // With r = 19/18 the chance is (r^start - 1) / (r^goal - 1), and each bet loses 1/37 on average.
  auto const r_to = [](Int n) { return Rational{detail::power(19, n), detail::power(18, n)}; };
  Rational const wins = (r_to(2950) - 1) / (r_to(3000) - 1);
  auto const roulette = walk_between(2950, 3000, weighted<Int>({{-1, 19}, {1, 18}}));
  CHECK(roulette.ends().probability(3000) == wins);
  CHECK(roulette.mean_sum(one_step<Int>) == 37 * (2950 - 3000 * wins));
}

TEST_CASE("chain: weights that the lifting's prime divides") {
  Int const prime = (Int{1} << 61) - 1;
  Rational const r{prime - 1, 1};
  Rational r_to_goal = 1;
  for (int i = 0; i < 20; ++i) r_to_goal *= r;
  CHECK(walk_between(1, 20, weighted<Int>({{-1, prime - 1}, {1, 1}})).ends().probability(20) ==
        (r - 1) / (r_to_goal - 1));
}

TEST_CASE("chain: a walk on a board, in which the squared distance from the start grows by 1 a step") {
  using Square = std::pair<Int, Int>;
  auto const squared = [](Square at) { return at.first * at.first + at.second * at.second; };
  auto const step = [](Square at) {
    auto const [x, y] = at;
    return uniform<Square>({{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
  };
  Chain const chain{Square{}, [](Square at) { return !between(-9, 14)(at.first) || !between(-12, 7)(at.second); },
                    step};
  CHECK(chain.mean_sum(one_step<Square>) == mean(chain.ends().transform(squared)));
}

TEST_CASE("chain: long rules use no stack, and a rule that is done at once takes no step") {
  auto const down = [](Int n) { return uniform({n, n - 1, n - 1}); };
  CHECK(mean_steps(100000, exactly(0), down) == 150000);
  CHECK(repeat_until(0, exactly(0), down) == DieRoll{0});
  CHECK(mean_steps(0, exactly(0), down) == 0);
  CHECK(mean_steps(0, exactly(6), [](Int) { return d6; }) == 6);
  CHECK(mean_steps(Int{1} << 40, exactly(0), [](Int) { return uniform({0, 1}); }) == 2);
}

TEST_CASE("chain: a rule that can be trapped, or whose states never repeat, is refused") {
  auto const trapped = [](Int n) { return n == 1 ? uniform<Int>({0, 2}) : certain(5 - n); };
  CHECK_CONTAINS(thrown<std::domain_error>([&] { return repeat_until(1, exactly(0), trapped); }), "never ends from 2");
  CHECK_CONTAINS(thrown<std::domain_error>([] { return mean_steps(1, exactly(0), certain<Int>); }), "never ends");

  Budget const budget{0.01};
  CHECK_CONTAINS(thrown<LimitError>([] { return repeat_until(1, exactly(0), [](Int n) { return n + d(3) - 2; }); }),
                 "counter");
}
