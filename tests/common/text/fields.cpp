#include <tabletop/grid.hpp>
#include <tabletop/match.hpp>
#include <tabletop/scanner.hpp>

#include "support/catch.hpp"

using namespace tabletop;

namespace {

using Numbers = std::vector<Int>;
using Points = std::vector<Point>;

Line line_of(std::string text) { return {std::move(text), 1, nullptr}; }

std::string joined(auto const& fields) {
  std::string all;
  for (Field const field : fields) all += fmt::format("<{}>", field.text());
  return all;
}

Numbers numbers_of(std::string text) {
  Line const line = line_of(std::move(text));
  return numbers_in(line);
}

/// The error from reading this line, without the file's name.
std::string fault_in(std::string text, auto read) {
  Line const line = line_of(std::move(text));
  std::string const said = thrown<InputError>([&] { return read(line); });
  return said.substr(said.find(':') + 1);
}

std::string grid_fault(std::string text, std::string_view cells = {}) {
  return thrown<InputError>([&] { return TextGrid{lines_of(text), cells}.find_one('^'); });
}

}  // namespace

TEST_CASE("field: the numbers in a line") {
  CHECK(numbers_of("move 1 from 2 to 1") == Numbers{1, 2, 1});
  CHECK(numbers_of("p=0,4 v=3,-3") == Numbers{0, 4, 3, -3});
  CHECK(numbers_of("2-4,6-8") == Numbers{2, 4, 6, 8});
  CHECK(numbers_of("#7 @ -1--2: 3x04 X+5, 6 - 7.") == Numbers{7, -1, -2, 3, 4, 5, 6, 7});
  CHECK(numbers_of("x=-5..−3\u00A02–4 é9") == Numbers{-5, -3, 2, 4, 9});
  CHECK(numbers_of("-9223372036854775808") == Numbers{std::numeric_limits<Int>::min()});
  CHECK(numbers_of("none").empty());

  auto const three = [](Line const& line) { return numbers_in<3>(line); };
  CHECK(fault_in("1 2 3", three).empty());
  CHECK(fault_in("1 2 ", three) == "1:4: error: expected 3 numbers, but found 2");
  CHECK(fault_in("1 2 3 -4", three) == "1:7: error: expected 3 numbers, but found 4");
  CHECK_CONTAINS(fault_in("1 2.5", three), "1:3: error: only whole numbers");
  CHECK_CONTAINS(fault_in("1 2 room-3", three), "1:9: error: this could be a hyphen or a minus sign");
  CHECK_CONTAINS(fault_in("1 2 9223372036854775808", three), "1:5: error: this number is too large");
  CHECK_CONTAINS(fault_in({"1\0002\0003", 5}, three), "1:2: error: this is not UTF-8");
}

TEST_CASE("field: parts and words keep their case, their # and their place") {
  Line const line = line_of(" Game #1: 3 Blue,\t4 red;; 2\u00A0grün x ");
  auto const [name, draws] = split<2>(line, ":");
  CHECK(name == "Game #1");
  CHECK(joined(split(draws, ";")) == "<3 Blue,\t4 red><><2\u00A0grün x>");
  CHECK(joined(split(split(draws, ";")[0], ",")) == "<3 Blue><4 red>");
  auto const last = words_in<3>(split(draws, ";")[2]);
  CHECK(last[0].integer() == 2);
  CHECK(thrown<InputError>([&] { return last[2].integer(); }) ==
        "input:1:34: error: expected a whole number, but found 'x'");
  CHECK(split(name.part(99), ",").empty());
  CHECK(words_in(name.part(99)).empty());
  CHECK(fault_in("a -> b -> c", [](Line const& l) { return split<2>(l, "->"); }) ==
        "1:11: error: expected 2 parts, but found 3");
}

TEST_CASE("match: typed holes") {
  Line const order = line_of("  move  -3 from #a b to Z ");
  CHECK((match<int, std::string, char>(order, "move {} from {} to {}") == std::tuple{-3, "#a b", 'Z'}));
  Line const tight = line_of("R8-12{ 4}");
  CHECK((match<char, Int, Int, Int>(tight, "{}{}-{}{{}}") == std::tuple{'R', 8, 12, 4}));

  auto const read = [](Line const& line) { return match<std::uint8_t, Field, char>(line, "move {} from {} to {}"); };
  CHECK(fault_in("Move 1 from a to b", read) == "1:1: error: expected 'move ', but found 'Move 1 from a to b'");
  CHECK(fault_in("move x from a to b", read) == "1:6: error: expected a whole number, but found 'x from a to b'");
  CHECK(fault_in("move 1.5 from a to b", read) == "1:7: error: expected ' from ', but found '.5 from a to b'");
  CHECK(fault_in("move 256 from a to b", read) == "1:6: error: expected a number from 0 to 255, but found '256'");
  CHECK(fault_in("move 1 from a", read) == "1:14: error: expected ' to ', but found the end of the line");
  CHECK(fault_in("move 1 from a to é", read) == "1:18: error: expected one ASCII character, but found 'é'");
  CHECK(fault_in("move 1 from a to bc", read) == "1:19: error: expected nothing more, but found 'c'");
}

TEST_CASE("scanner: a token is normalised as the passage is") {
  Passage const passage{line_of("Game ÉTÉ ≥ games")};
  Scanner scanner{passage};
  CHECK_NOTHROW(scanner.expect("Game"));
  CHECK(scanner.accept("Été"));
  CHECK(scanner.accept("≥"));
  CHECK_FALSE(scanner.sees("Game"));
  CHECK(scanner.accept_adjacent("Game"));
}

TEST_CASE("grid: finding, bounds, neighbours and turning") {
  TextGrid const grid{lines_of("\n  a#. \n  #^A\t\n\n")};
  CHECK(fmt::format("{} {} {}", grid.width(), grid.height(), grid) == "3 2 a#.\n#^A");
  CHECK(grid.find_one('^') == Point{1, 1});
  CHECK(grid.find('#') == Point{1, 0});
  CHECK(grid.find_all('#') == Points{{1, 0}, {0, 1}});
  CHECK_FALSE(grid.find('x'));
  CHECK(grid.get(Point{1, 1} + Direction::Right) == 'A');
  CHECK_FALSE(grid.get({3, 0}));
  CHECK_THROWS_AS((grid[{3, 0}]), std::out_of_range);
  CHECK(grid.neighbours({0, 0}) == Points{{1, 0}, {0, 1}});
  CHECK(grid.surrounding({1, 1}) == Points{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {2, 1}});
  CHECK(fmt::format("{}", TextGrid{lines_of(" a\n  \nb "), "ab "}) == " a\n  \nb ");

  Grid<bool> seen{2, 2};
  seen[{1, 0}] = true;
  CHECK(seen.find_all(true) == Points{{1, 0}});

  static_assert(CyclicEnum<Direction> && turn_right(Direction::Left) == Direction::Up);
  static_assert(Point{} + opposite(Direction::Up) == Point{0, 1} && manhattan({1, -2}, -2 * Point{1, -2}) == 9);
}

TEST_CASE("grid: faults have their place") {
  CHECK(grid_fault("...\n.^\n...") ==
        "input:2:3: error: this grid is ragged: the first row has 3 cells, and this one has 2");
  CHECK_CONTAINS(grid_fault("..\n.^.."), "input:2:3: error: this grid is ragged");
  CHECK_CONTAINS(grid_fault("..\n\n.^"), "input:2:1: error: this grid is ragged");
  CHECK_CONTAINS(grid_fault("..\n .^"), "input:2:2: error: this grid is ragged");
  CHECK(grid_fault(".^\n.o", ".^") == "input:2:2: error: expected one of '.^', but found 'o'");
  CHECK_CONTAINS(grid_fault("^é\n..."), "input:1:2: error: expected a cell");
  CHECK_CONTAINS(grid_fault(" ^.\n .^"), "input:2:3: error: this grid needs one '^', and this is a second");
  CHECK_CONTAINS(grid_fault(".."), "has none");
  CHECK_CONTAINS(grid_fault("\n"), "no rows");
}
