// The grammar that dice and cards share. In both, x is 0, 1 or 2 here, each with the chance 1/3.
#include "cards/cli/day.hpp"
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

namespace {

std::array<support::Reply, 2> in_both(std::string const& expression) {
  return {support::ask(dice::day(), fmt::format("mean(x <- z3; {})", expression)),
          support::ask(cards::day(), fmt::format("deck 1 a, 1 b, 1 c\nlet x = b + 2*c\ndraw 1: mean({})", expression))};
}

}  // namespace

TEST_CASE("expressions: both languages give one text one value") {
  for (auto const& [expression, mean] : std::vector<std::pair<std::string, std::string>>{
           {"1 + x * 3 - -x", "5"},                  // 1, 5 and 9
           {"x in 1..1 + 1 and not x == 2", "1/3"},  // only 1
           {"x in {0, 2..5}", "2/3"},
           {"0 < x <= 1 or x == 0", "2/3"},
           {"if x == 0 then 10 else if x == 1 then 20 else 60", "30"},
           {"table(max(x, 1), {1, 7} -> 3, else -> table(x, 0..2 -> 9))", "5"},  // 3, 3 and 9
       }) {
    for (support::Reply const& reply : in_both(expression)) {
      CAPTURE(expression, reply.said);
      CHECK(reply.values() == std::vector{mean});
    }
  }
}

TEST_CASE("expressions: both languages refuse one mistake with one message") {
  for (auto const& [expression, message] : std::vector<std::pair<std::string, std::string>>{
           {"x in {}", "this set is empty"},
           {"x in 2", "'in' takes a set"},
           {"x < 2 in {1}", "'in' does not chain"},
           {"x in {1} == 1", "'in' does not chain"},
           {"table(x, else -> 1, 2 -> 3)", "'else' is the last row"},
           {"table(x, 1 -> 1, 2)", "'->'"},
           {"x == 1-2", "write `x in 1..2`"},
           {"table(x, 0-2 -> 1)", "write `0..2`"},
           {"x >= 1 <= 2", "write `1 <= x <= 2`"},
       }) {
    for (support::Reply const& reply : in_both(expression)) {
      CAPTURE(expression);
      CHECK_CONTAINS(reply.said, message);
    }
  }
}
