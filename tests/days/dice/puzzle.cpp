#include "dice/puzzle.hpp"

#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using tabletop::Int;

namespace {

constexpr std::string_view successes_rule = R"(successes(target, n, specialised) = first <- (n)d10;
  extra <- (if specialised then count(first == 10) else 0)d10;
  count(first ++ extra >= target) - count(first == 1)
)";

}  // namespace

TEST_CASE("dice: the tour in C++ prints what the language answers to its labels") {
  tabletop::Random random;
  std::string program{successes_rule};
  for (auto const& answer : dice::tour(random)) program += answer.label + "\n";
  support::Shell const shell;
  shell.write("tour.txt", program);
  for (std::string const format : {"", " --json", " --csv", " --at-least"}) {
    auto const tour = shell.run("TABLETOP_INPUT=missing.txt dice --article --seed 7" + format);
    CHECK(tour.status == 0);
    // The article asks only whether the odds are the same, and the language adds the chance of a tie.
    std::string const no_ties = R"( | sed -e 's/ ([a-z]* odds;.*//' -e 's/, "tie": "[^"]*"//' -e '/,"tie",/d')";
    CHECK(tour.out == shell.run(fmt::format("dice tour.txt --seed 7{}{}", format, no_ties)).out);
  }
  CHECK(shell.run("dice --article tour.txt").status == 2);

  auto const example = support::read_file(support::source_folder() / "inputs/dice/example.txt");
  for (auto const& label : support::ask(dice::day(), example).labels()) CHECK_CONTAINS(program, "\n" + label + "\n");
}

TEST_CASE("dice: the article's rule, in C++ both ways and in the language") {
  using tabletop::uniform;
  for (auto const& [target, n] : {std::pair<Int, Int>{6, 0}, {6, 1}, {8, 4}, {2, 3}, {10, 5}, {6, 50}}) {
    for (bool const specialised : {false, true}) {
      CAPTURE(target, n, specialised);
      // No die affects another, so the rule is also a sum of n like dice.
      std::vector<Int> one_die;
      for (Int first = 1; first <= 10; ++first) {
        for (Int extra = 1; extra <= 10; ++extra) {
          one_die.push_back(Int{first >= target} - Int{first == 1} +
                            Int{specialised && first == 10 && extra >= target});
        }
      }
      auto const expected = tabletop::operator*(n, uniform(one_die));
      if (n < 8) CHECK(dice::successes(target, n, specialised) == expected);
      CHECK(dice::successes_by_pools(target, n, specialised) == expected);

      support::Options options;
      options.effort = 0.25;  // well within the budget
      auto const reply = support::ask(
          dice::day(), fmt::format("{}successes({}, {}, {})", successes_rule, target, n, specialised), options);
      REQUIRE(reply.ok);
      CHECK(std::get<tabletop::Outcomes>(reply.answers[0].value).dist == expected);
    }
  }
}
