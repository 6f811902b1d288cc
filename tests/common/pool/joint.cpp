#include <tabletop/joint.hpp>
#include <tabletop/shortcuts.hpp>

#include "support/catch.hpp"
#include "support/naive.hpp"

using namespace tabletop;

namespace {

using Answers = std::vector<Int>;

support::Odds<Answers> listed_odds(Dist<Answers> const& odds, support::Odds<Answers> const& like) {
  support::Odds<Answers> result;
  for (auto const& [answers, chance] : like) result[answers] = mpq_class{odds.probability(answers).to_string()};
  return result;
}

}  // namespace

TEST_CASE("pool: joint odds agree with listing every roll") {
  support::Picker pick{13};
  for (int trial = 0; trial < 60; ++trial) {
    Int const many = pick.between(0, 4);
    Int const few = pick.between(1, 3);
    Int const kept = pick.between(0, 3);
    Int const target = pick.between(2, 12);
    bool const is_highest = pick.between(0, 1) == 0;
    CAPTURE(many, few, kept, target, is_highest);
    auto const odds = joint_odds([&](JointRoll& roll) {
      JointDice const a = roll(Pool{many, d4});
      JointDice const b = roll(Pool{few, d6});
      JointDice const both = join(a, b);
      return std::vector{sum(is_highest ? both.keep_highest(kept) : both.keep_lowest(kept)) >= target,
                         size(without(a, b)), max_of(largest_set(a), longest_run(both))};
    });
    auto const answer = [&](naive::Dice const& a, naive::Dice const& b) {
      naive::Dice both = a;
      both.insert(both.end(), b.begin(), b.end());
      return Answers{naive::sum(naive::keep(both, kept, is_highest)) >= target ? 1 : 0,
                     std::ssize(naive::without(a, b)), std::max(naive::largest_set(a), naive::longest_run(both))};
    };
    auto const expected = naive::both(naive::roll(many, naive::sides(4)), naive::roll(few, naive::sides(6)), answer);
    CHECK(listed_odds(odds, expected) == expected);
  }
}

TEST_CASE("pool: a joint roll can roll its failures again") {
  auto const odds = joint_odds([](JointRoll& roll) {
    JointNumber const hits = count(roll(Pool{10, d6}), at_least(4));
    return std::vector{hits + count(roll(10 - hits, d6), at_least(4))};
  });
  CHECK(odds.probability({10}) == Rational{59049, 1048576});  // three in four, ten times
  auto const too_few = [](JointRoll& roll) { return std::vector{sum(roll(roll(d6) - 2, d6))}; };
  CHECK_THROWS_AS(joint_odds(too_few), std::domain_error);
}

TEST_CASE("pool: joint arithmetic that fails is an error only if an answer rests on it") {
  auto const per_six = [](bool is_guarded) {
    return joint_odds([=](JointRoll& roll) {
      JointNumber const sixes = count(roll(Pool{2, d6}), exactly(6));
      return std::vector{is_guarded ? select(sixes > 0, 12 / sixes, 0) : 12 / sixes};
    });
  };
  CHECK(per_six(true).probability({12}) == Rational{5, 18});
  CHECK_THROWS_AS(per_six(false), std::domain_error);
}
