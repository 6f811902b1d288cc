#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "writer.hpp"

using namespace naive;

TEST_CASE("dice: random programs agree with listing every ordered roll") {
  char const* const asked = std::getenv("TABLETOP_TRIALS");
  std::uint64_t const trials = asked != nullptr ? std::stoull(asked) : 3000;
  support::Options options;
  options.flags = {{"depth", depth}};
  std::uint64_t compared = 0;
  for (std::uint64_t seed = 0; seed < trials; ++seed) {
    Writer writer{seed};
    Number const program = writer.number(2 + static_cast<int>(seed % 3));
    std::string const text = writer.definitions + program.text;
    CAPTURE(seed, text);
    try {
      steps_allowed = 30000;
      auto const expected = support::named(program.odds({}));
      CHECK(support::ask(dice::day(), text, options).odds() == expected);
      ++compared;
    } catch (TooMany const&) {
      continue;
    }
  }
  steps_allowed = std::numeric_limits<Int>::max();
  CHECK(compared > trials * 3 / 4);
}
