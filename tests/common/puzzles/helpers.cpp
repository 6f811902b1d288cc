// Each helper beside a naive version, on seeded random input.
#include <bitset>
#include <tabletop/grid.hpp>
#include <tabletop/intervals.hpp>
#include <tabletop/match.hpp>
#include <tabletop/modular.hpp>
#include <tabletop/repeat.hpp>

#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

/// Tries every length for each hole in turn, the shortest first. The holes are parted by `-`.
std::optional<std::vector<std::string>> naive_match(std::string const& text, std::string_view holes) {
  for (std::size_t size = 1; size <= text.size(); ++size) {
    std::string const part = text.substr(0, size);
    bool const is_number = part != "-" && part.find_first_not_of('1', part[0] == '-' ? 1 : 0) == std::string::npos;
    if (holes[0] == 'n' && !is_number) continue;
    if (holes.size() == 1 && size == text.size()) return std::vector{part};
    if (holes.size() == 1 || text[size] != '-') continue;
    auto rest = naive_match(text.substr(size + 1), holes.substr(1));
    if (rest) {
      rest->insert(rest->begin(), part);
      return rest;
    }
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("hash: a Set holds what a std::set does") {
  support::Picker pick{1};
  using Key = std::tuple<Point, Direction, std::vector<std::string>, std::optional<Point3>, Grid<char>>;
  Set<Key> flat;
  std::set<Key> tree;
  std::set<std::size_t> hashes;
  for (int i = 0; i < 3000; ++i) {
    Key const key{{pick.between(-2, 2), pick.between(-2, 2)},
                  step(Direction::Up, pick.between(0, 3)),
                  std::vector(static_cast<std::size_t>(pick.between(0, 2)), pick.one_of<std::string>({"", "a"})),
                  pick.one_of<std::optional<Point3>>({std::nullopt, Point3{}, Point3{0, 0, 1}}),
                  Grid<char>{pick.between(1, 2), 1}};
    CHECK(flat.insert(key).second == tree.insert(key).second);
    hashes.insert(Hash{}(key));
  }
  CHECK(hashes.size() == tree.size());
  CHECK(Hash{}(Set<Int>{1, 2, 3}) == Hash{}(Set<Int>{3, 2, 1}));
  CHECK_THROWS_AS((Map<Int, Int>{}.at(1)), std::out_of_range);
}

TEST_CASE("repeat: memoised and after_steps give what plain repetition does") {
  support::Picker pick{2};
  for (int i = 0; i < 200; ++i) {
    std::map<Int, Int> next;
    for (Int state = 0; state < 12; ++state) next[state] = pick.between(0, 11);
    Int const steps = pick.between(0, 60);
    Int state = 0;
    for (Int taken = 0; taken < steps; ++taken) state = next[state];
    CHECK(after_steps(Int{0}, steps, [&](Int now) { return next[now]; }) == state);

    Int calls = 0;
    auto const walks = [&](auto& self, Int at, Int left) -> Int {
      return ++calls, left == 0 ? at : self(next[at], left - 1) + self(at / 2, left - 1);
    };
    Int const remembered = memoised<Int(Int, Int)>(walks)(0, 10);
    CHECK(calls <= 121);
    std::function<Int(Int, Int)> const plain = [&](Int at, Int left) { return walks(plain, at, left); };
    CHECK(remembered == plain(0, 10));
  }
  CHECK(after_steps(Int{0}, 1'000'000'000'000, [](Int n) { return (n + 1) % 7; }) == 1'000'000'000'000 % 7);
}

TEST_CASE("modular: as GMP, and as trying every number") {
  support::Picker pick{3};
  constexpr Int most = std::numeric_limits<Int>::max();
  for (int i = 0; i < 1000; ++i) {
    Int const modulus = i % 2 == 0 ? pick.between(1, 30) : pick.between(most - 1000, most);
    Int const base = pick.between(-most / 2, most / 2) * 2;
    Int const exponent = pick.between(0, most - 1);
    BigInt expected;
    mpz_powm(expected.get_mpz_t(), big(base).get_mpz_t(), big(exponent).get_mpz_t(), big(modulus).get_mpz_t());
    CHECK(big(mod_power(base, exponent, modulus)) == expected);
    if (mpz_invert(expected.get_mpz_t(), big(base).get_mpz_t(), big(modulus).get_mpz_t()) != 0) {
      CHECK(big(mod_power(base, -1, modulus)) == expected);
    } else {
      CHECK_THROWS_AS(mod_inverse(base, modulus), std::domain_error);
    }

    std::vector<Congruence> all(3);
    for (Congruence& each : all) each = {pick.between(-20, 20), pick.between(1, 9)};
    std::vector<Int> found;
    for (Int n = 0; n < 1500; ++n) {
      if (std::ranges::all_of(all, [&](Congruence each) { return (n - each.remainder) % each.modulus == 0; })) {
        found.push_back(n);
      }
    }
    CHECK(chinese_remainder(all) ==
          (found.empty() ? std::nullopt : std::optional{Congruence{found[0], found[1] - found[0]}}));
  }
  CHECK(chinese_remainder({{-1, 3'000'000'019}, {-1, 3'000'000'037}}) ==
        Congruence{9'000'000'168'000'000'702, 9'000'000'168'000'000'703});
  CHECK_THROWS_AS(chinese_remainder({{0, most}, {0, 2}}), std::overflow_error);
}

TEST_CASE("intervals: as sets of bits") {
  support::Picker pick{4};
  Intervals set;
  std::bitset<64> bits;
  for (int i = 0; i < 3000; ++i) {
    Interval const a{pick.between(0, 60), pick.between(0, 60)};
    Interval const b{pick.between(0, 60), pick.between(0, 60)};
    std::bitset<64> other;
    for (Int n = 0; n < 64; ++n) {
      other[static_cast<std::size_t>(n)] = between(a.low, a.high)(n) || between(b.low, b.high)(n);
    }
    Intervals const operand{std::vector{a, b}};
    Int const kind = pick.between(0, 3);
    set = kind == 0 ? set - operand : kind == 1 ? set & operand : set | operand;
    bits = kind == 0 ? bits & ~other : kind == 1 ? bits & other : bits | other;
    std::bitset<64> held;
    for (Int n = 0; n < 64; ++n) held[static_cast<std::size_t>(n)] = set.shifted(-9).contains(n - 9);
    CHECK(held == bits);
    CHECK(set.count() == static_cast<Int>(bits.count()));
    CHECK(std::ranges::distance(set) == static_cast<Int>((bits & ~(bits << 1)).count()));
  }
  Intervals const all{std::numeric_limits<Int>::min(), std::numeric_limits<Int>::max()};
  CHECK(all - (all - Intervals{1, 2}) == Intervals{1, 2});
}

TEST_CASE("grid: turning, pictures and printing") {
  support::Picker pick{5};
  for (int i = 0; i < 50; ++i) {
    Grid<Int> grid{pick.between(1, 5), pick.between(1, 5)};
    for (Int& cell : grid) cell = pick.between(0, 99);
    for (Point const at : grid.points()) {
      CHECK(grid.transposed()[{at.y, at.x}] == grid[at]);
      CHECK(grid.rotated()[{grid.height() - 1 - at.y, at.x}] == grid[at]);
      CHECK(grid.transform([](Int n) { return n > 50; })[at] == (grid[at] > 50));
    }
  }
  auto const lines = lines_of(" ab\nc\n");
  TextGrid const map = TextGrid::padded(lines, '.');
  CHECK(fmt::format("{}|{}", map, map.rotated()) == " ab\nc..|c \n.a\n.b");
  CHECK(fmt::format("{}", map.transform([](char c) { return c - ' '; })) == " 0 65 66\n67 14 14");
  CHECK(fmt::format("{}", map.transform([](char c) { return c >= 'a'; })) == ".##\n#..");
  CHECK(fmt::format("{}", picture_of(Set<Point>{{-1, 5}, {1, 6}})) == "#..\n..#");
  CHECK(fmt::format("{} {} {}", direction_of('E'), Field{lines[1]}, -Point3{1, 2, 3} * 2) == "> c -2,-4,-6");
  CHECK(Point{} - direction_of('U') == -eight_ways[0]);
  CHECK(manhattan(Point3{1, 2, 3}, six_ways[5]) == 7);
}

TEST_CASE("match: a hole grows until the rest fits") {
  support::Picker pick{6};
  for (int i = 0; i < 3000; ++i) {
    Line line;
    for (Int size = pick.between(1, 10); size > 0; --size) line.text += pick.one_of<char>({'a', '1', '-'});
    std::optional<std::vector<std::string>> found;
    thrown<InputError>([&] {
      auto const [a, n, b] = match<std::string, Int, std::string>(line, "{}-{}-{}");
      found = {a, std::to_string(n), b};
    });
    CHECK(found == naive_match(line.text, "tnt"));
  }
  auto const lines =
      lines_of("aa-bbb-123[xyz]\nturn on 0,1 through 8,9\n" + std::string(200'000, '-') + "\nab: \n | c");
  CHECK(match<std::string, Int, std::string>(lines[0], "{}-{}[{}]") == std::tuple{"aa-bbb", 123, "xyz"});
  CHECK(match<std::string, Int, Int, Int, Int>(lines[1], "{} {},{} through {},{}") ==
        std::tuple{"turn on", 0, 1, 8, 9});
  CHECK_THROWS_AS((match<Field, Field, Field, Field>(lines[2], "{}-{}-{}-{}!")), InputError);
  CHECK(fmt::format("{}", fmt::join(split(lines[3], ": "), "/")) == "ab/");
  CHECK(fmt::format("{}", fmt::join(split(lines[4], " | "), "/")) == "/c");
}
