// The smallest helpers, each beside a naive version, on seeded random input.
#include <tabletop/grid.hpp>
#include <tabletop/indices.hpp>
#include <tabletop/match.hpp>
#include <tabletop/totals.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

TEST_CASE("everyday: a sum or a product is the exact one, or an error") {
  support::Picker pick{1};
  for (int i = 0; i < 2000; ++i) {
    Int const most = Int{1} << pick.between(1, 61);
    std::vector<Point> points(static_cast<std::size_t>(pick.between(0, 9)));
    BigInt added = 0;
    BigInt multiplied = 1;
    for (Point& point : points) {
      point = {pick.between(0, most), pick.between(1, most) * (i % 2 == 0 ? 1 : -1)};
      added += static_cast<long>(point.x);
      multiplied *= static_cast<long>(point.y);
    }
    if (added.fits_slong_p()) {
      CHECK(sum(points, &Point::x) == added.get_si());
    } else {
      CHECK_THROWS_AS(sum(points, &Point::x), std::overflow_error);
    }
    if (multiplied.fits_slong_p()) {
      CHECK(product(points, &Point::y) == multiplied.get_si());
    } else {
      CHECK_THROWS_AS(product(points, &Point::y), std::overflow_error);
    }
  }
  CHECK(sum(std::vector<int>(3, 2'000'000'000)) == 6'000'000'000);
  CHECK(sum(std::vector{1, 2, 3}, [](int n) { return n != 2; }) == 2);
  CHECK_THROWS_AS(sum(std::vector{UINT64_MAX}), std::overflow_error);
}

TEST_CASE("everyday: a sum counts the true cells of a grid") {
  Grid<bool> lit{3, 2, true};
  lit[{1, 1}] = false;
  CHECK(sum(lit) == 5);
  CHECK(product(lit) == 0);
}

TEST_CASE("everyday: digits and numbers are read back in every base") {
  support::Picker pick{2};
  for (int base = 2; base <= 36; ++base) {
    std::string text;
    std::vector<Int> digits;
    Int number = 0;
    for (Int left = pick.between(1, 11); left > 0; --left) {
      Int const digit = digits.emplace_back(pick.between(0, base - 1));
      text += static_cast<char>(digit < 10 ? '0' + digit : pick.one_of<char>({'a', 'A'}) + digit - 10);
      number = number * base + digit;
    }
    auto const lines =
        lines_of(fmt::format(" {0} \n-{0}\n{0}{1}", text, "0123456789abcdefghijklmnopqrstuvwxyz."[base]));
    CHECK(digits_in(lines[0], base) == digits);
    CHECK(Field{lines[0]}.integer(base) == number);
    CHECK(Field{lines[1]}.integer(base) == -number);
    CHECK_THROWS_AS(digits_in(lines[1], base), InputError);
    CHECK_THROWS_AS(digits_in(lines[2], base), InputError);
    CHECK_THROWS_AS(Field{lines[2]}.integer(base), InputError);
  }
  auto const lines = lines_of("8000000000000000");
  CHECK_THROWS_AS(Field{lines[0]}.integer(16), InputError);
}

TEST_CASE("everyday: a key's index is its place among the first mentions") {
  support::Picker pick{3};
  Indices<std::string> indices;
  std::vector<std::string> firsts;
  for (int i = 0; i < 500; ++i) {
    std::string const name = std::to_string(pick.between(0, 99));
    auto const place = static_cast<std::size_t>(std::ranges::find(firsts, name) - firsts.begin());
    CHECK(indices.contains(name) == (place < firsts.size()));
    if (place == firsts.size()) {
      CHECK_THROWS_AS(indices.at(name), std::out_of_range);
      firsts.push_back(name);
    }
    CHECK(indices.index_of(name) == place);
    CHECK((indices.at(name) == place && indices[place] == name && indices.size() == firsts.size()));
  }
  CHECK(std::ranges::equal(indices, firsts));
}

TEST_CASE("everyday: try_match gives nothing just where match fails") {
  support::Picker pick{4};
  int fitted = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string text = "a";
    for (Int left = pick.between(0, 5); left > 0; --left) text += pick.one_of<std::string>({"1", "-", "b", " to "});
    auto const lines = lines_of(text);
    auto const found = try_match<Int, std::string>(lines[0], "a{} to {}");
    auto const strict = [&] { return match<Int, std::string>(lines[0], "a{} to {}"); };
    REQUIRE(found.has_value() == thrown<InputError>(strict).empty());
    if (found) CHECK(*found == strict());
    fitted += found ? 1 : 0;
  }
  CHECK(fitted > 20);
  auto const lines = lines_of("go 99999999999999999999");
  CHECK_THROWS_AS(try_match<Int>(lines[0], "go {}"), InputError);
}

TEST_CASE("everyday: a point turns as its steps do, and cells are numbered in reading order") {
  support::Picker pick{5};
  Point at;
  Point right;
  Point left;
  for (int i = 0; i < 200; ++i) {
    Direction const way = step(Direction::Up, static_cast<int>(pick.between(0, 3)));
    at += way;
    right += turn_right(way);
    left += turn_left(way);
    CHECK((turn_right(at) == right && turn_left(at) == left));
  }
  TextGrid const grid{lines_of("abc\ndef"), "abcdef"};
  for (std::size_t index = 0; index < 6; ++index) {
    CHECK(grid[grid.point_of(index)] == "abcdef"[index]);
    CHECK(grid.index_of(grid.point_of(index)) == index);
  }
  CHECK_THROWS_AS(grid.point_of(6), std::out_of_range);
}
