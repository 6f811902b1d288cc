#include <tabletop/pool.hpp>
#include <tabletop/tuples.hpp>

#include "src/markov/rounded_totals.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

using namespace tabletop;

namespace {

using Gaining = std::pair<Int, Int>;  // a state, and a gain

/// Every state can step down, and -1 is the end. The steps that cannot be taken twice may lose.
std::vector<Dist<Gaining>> random_gains(support::Picker& pick) {
  Int const size = pick.between(1, 5);
  std::vector<Dist<Gaining>> steps;
  for (Int from = 0; from < size; ++from) {
    std::vector<Weighted<Gaining>> next{{{from - 1, pick.between(from == 0 ? -3 : 0, 2)}, 12}};
    for (Int more = pick.between(0, 2); more > 0; --more) {
      next.push_back({{pick.between(0, size - 1), pick.between(0, 3)}, big(pick.between(1, 3))});
    }
    steps.push_back(weighted(next));
  }
  return steps;
}

/// The chance of each total after so many steps, in floating point. What has not ended by then is left out.
std::map<Int, double> stepped(std::vector<Dist<Gaining>> const& steps, int times) {
  std::map<Gaining, double> now{{{std::ssize(steps) - 1, 0}, 1}};
  std::map<Int, double> totals;
  for (int i = 0; i < times; ++i) {
    for (auto const& [reached, chance] : std::exchange(now, {})) {
      auto const& from_here = steps[static_cast<std::size_t>(reached.first)];
      for (auto const& [step, weight] : from_here) {
        double const share = chance * weight.get_d() / from_here.total().get_d();
        Int const total = reached.second + step.second;
        if (share > 1e-20) (step.first < 0 ? totals[total] : now[{step.first, total}]) += share;
      }
    }
  }
  return totals;
}

}  // namespace

TEST_CASE("endless: random rules agree with stepping them many times") {
  support::Picker pick{3};
  for (int trial = 0; trial < 60; ++trial) {
    auto const steps = random_gains(pick);
    Endless const total =
        sum_until(std::ssize(steps) - 1, at_most(-1), [&](auto from) { return steps[static_cast<std::size_t>(from)]; });
    auto const totals = stepped(steps, 400);
    CAPTURE(trial);
    CHECK(total.min() == totals.begin()->first);
    DieRoll const capped = total.capped(12);
    double first = 0;
    double second = 0;
    for (auto const& [outcome, chance] : totals) {
      if (outcome < 12) CHECK(std::abs(capped.probability(outcome).to_double() - chance) < 1e-12);
      first += chance * static_cast<double>(outcome);
      second += chance * static_cast<double>(outcome * outcome);
    }
    CHECK(std::abs(mean(total).to_double() - first) < 1e-8);
    CHECK(std::abs(variance(total).to_double() - (second - first * first)) < 1e-6);
  }
}

TEST_CASE("endless: totals in floating point are within their bound of the exact ones") {
  support::Picker pick{4};
  for (int trial = 0; trial < 200; ++trial) {
    auto steps = random_gains(pick);
    steps.front() = steps.front().transform([](Gaining step) { return Gaining{step.first, std::abs(step.second)}; });
    Process process(steps.size());
    std::vector<std::vector<detail::RoundedMove>> moves(steps.size());
    for (std::size_t from = 0; from < steps.size(); ++from) {
      for (auto const& [step, weight] : steps[from]) {
        std::optional const to = static_cast<std::size_t>(step.first);
        Int const gain = step.second * (1 + trial % 3);
        process[from].push_back({step.first < 0 ? std::nullopt : to, DieRoll{gain}, weight});
        moves[from].push_back({step.first < 0 ? StateGraph::done : static_cast<StateGraph::Index>(*to), gain,
                               approximate_ratio(weight, steps[from].total())});
      }
    }
    Int const cap = pick.between(1, 25);
    double const negligible = trial % 2 == 0 ? 1e-20 : 1e-5;
    auto const rounded = detail::rounded_totals(graph_of(process).first, moves, cap, negligible);
    DieRoll const exact = sum_of_gains(process).capped(cap);
    Rational gaps;
    for (Int total = 0; total <= cap; ++total) {
      gaps += std::max<Rational>(exact.probability(total) - rounded.roll.probability(total), 0);
    }
    CAPTURE(trial);
    CHECK(gaps <= fraction_of(rounded.error));
    CHECK(rounded.error < 1e-13 + 1000 * negligible);
  }
}

TEST_CASE("endless: a rare event is rolled as often as it should be, however far out it is") {
  auto const step = [](bool) { return d20.transform([](Int roll) { return std::pair{roll == 1, Int{1}}; }); };
  Endless const tries = sum_until(false, std::identity{}, step);
  auto const sampler = sampler_of(tries);
  Random random{1};
  int long_runs = 0;
  for (int i = 0; i < 20'000; ++i) long_runs += sampler(random) > 40 ? 1 : 0;
  CHECK(std::abs(long_runs - 2570) < 190);                   // 0.95^40 of them, within four standard deviations
  CHECK(outcomes_until(tries, Rational{1, 2}).max() == 15);  // 0.95^14 is the first below a half
  CHECK_THROWS_AS(quantile(tries, 1), std::domain_error);
  CHECK_THROWS_AS(sum_until(0, at_least(1), [](int) { return certain(std::pair{0, 1}); }), NeverEnds);
}

// The higher of two d6! has the mean 29/5, and the product of two has the square of 21/5.
TEST_CASE("endless: a settled figure carries its bound through any arithmetic") {
  Endless const boom = sum(Pool{1, d6}.explode());
  Endless const better = max_dice(boom, boom);
  Endless const repeated = sum_of_gains({{{0, better, 999}, {std::nullopt, better, 1}}});
  auto const holds = [](Approximation const& found, Rational const& truth) {
    return found.within > 0 && found.within <= 1e-6 * std::max(truth.to_double(), 1.0) &&
           std::abs((found.value - truth).to_double()) <= found.within;
  };
  CHECK(holds(settled([&](Cutoff& at) { return (mean(better, at) - Rational{29, 5}) * 1'000'000'000; }), 0));
  CHECK(holds(settled([&](Cutoff& at) { return mean(repeated, at); }), 5800));
  CHECK(holds(settled([&](Cutoff& at) { return mean(mult_dice(boom.cut(at), boom.cut(at))); }), Rational{441, 25}));
  CHECK(settled_sign([&](Cutoff& at) { return mean(better, at) - Rational{5'799'999'999, 1'000'000'000}; }) == 1);
  CHECK_THROWS_AS(settled_sign([&](Cutoff& at) { return mean(better, at) - Rational{29, 5}; }), Unsettled);
}

TEST_CASE("tuples: sums as digits agree with adding place by place") {
  using Tuple = std::vector<Int>;
  support::Picker pick{5};
  for (int trial = 0; trial < 100; ++trial) {
    Int const far = pick.one_of<Int>({1, 1000, Int{1} << 58});  // the last is too far for digits
    std::vector<Tuple> faces;
    for (Int i = pick.between(1, 4); i > 0; --i) faces.push_back({pick.between(-2, 2), far * pick.between(-1, 1), 7});
    Int const count = pick.between(-3, 4);
    auto expected = certain(Tuple(3));
    for (Int i = 0; i < std::abs(count); ++i) {
      auto const add = [&](Tuple sum, Tuple const& face) {
        for (std::size_t place = 0; place < 3; ++place) sum[place] += count < 0 ? -face[place] : face[place];
        return sum;
      };
      expected = combine(add, expected, uniform(faces));
    }
    CHECK(roll_n(DieRoll{count}, uniform(faces)) == expected);
    CHECK(roll_n(DieRoll{count < 0 ? count - 1 : count + 1}, uniform(faces)) ==
          expected + (count < 0 ? -uniform(faces) : uniform(faces)));
  }
  CHECK_THROWS_AS(certain(Tuple{1}) + certain(Tuple{1, 2}), std::domain_error);
}
