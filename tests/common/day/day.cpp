#include "support/catch.hpp"
#include "support/memory.hpp"

TEST_CASE("day: a simple day is a parser and two parts") {
  using namespace tabletop;
  Day const day = simple_day(
      "sizes", "", [](Lines lines) { return integers(lines); }, [](auto const& input) { return input.size(); },
      [](auto const& input) { return fmt::format("{}", fmt::join(input, "+")); });
  CHECK(support::ask(day, "1\r\n2 3").values() == std::vector<std::string>{"3", "1+2+3"});
  support::Options second;
  second.flags = {{"part", 2}};
  CHECK(support::ask(day, "1", second).labels() == std::vector<std::string>{"Part 2"});
  CHECK_CONTAINS(support::ask(day, "1\n2x").said, "input:2:2: error");
  CHECK_CONTAINS(support::ask(day, "\n \n").said, "nothing to answer");
}
