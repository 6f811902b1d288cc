#include <tabletop/text.hpp>

#include "rps/cli/any_size.hpp"
#include "rps/cli/day.hpp"
#include "support/catch.hpp"
#include "support/guides.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using namespace rps;
using support::Int;
using Texts = std::vector<std::string>;

namespace {

support::Reply score_guide(std::string const& text, std::map<std::string, Int, std::less<>> flags = {}) {
  support::Options options;
  options.flags = std::move(flags);
  return support::ask(day(), text, options);
}

}  // namespace

TEST_CASE("rps: each pairing alone, against tables worked by hand") {
  using Table = std::map<std::string, int>;
  // clang-format off
  Table const part1{{"A X", 1 + 3}, {"A Y", 2 + 6}, {"A Z", 3 + 0},
                    {"B X", 1 + 0}, {"B Y", 2 + 3}, {"B Z", 3 + 6},
                    {"C X", 1 + 6}, {"C Y", 2 + 0}, {"C Z", 3 + 3}};
  Table const part2{{"A X", 3 + 0}, {"A Y", 1 + 3}, {"A Z", 2 + 6},
                    {"B X", 1 + 0}, {"B Y", 2 + 3}, {"B Z", 3 + 6},
                    {"C X", 2 + 0}, {"C Y", 3 + 3}, {"C Z", 1 + 6}};
  // clang-format on
  for (auto const& [round, points] : part1) {
    auto const totals = score_guide(round).values();
    CHECK(totals.at(0) == std::to_string(points));
    CHECK(totals.at(1) == std::to_string(part2.at(round)));
  }
}

TEST_CASE("rps: the ten named rules of the five-shape game") {
  enum Shape : std::uint8_t { Rock, Spock, Paper, Lizard, Scissors };
  auto const for_outcome = [](Shape theirs, Shape yours) {
    Round const round{static_cast<char>('A' + theirs), static_cast<char>('V' + yours)};
    return part3({{round, 1}}, Reading::Shapes) - (yours + 1);
  };
  for (auto const& [winner, loser] : {std::pair{Scissors, Paper},
                                      {Paper, Rock},
                                      {Rock, Lizard},
                                      {Lizard, Spock},
                                      {Spock, Scissors},
                                      {Scissors, Lizard},
                                      {Lizard, Paper},
                                      {Paper, Spock},
                                      {Spock, Rock},
                                      {Rock, Scissors}}) {
    CHECK(for_outcome(loser, winner) == 6);
    CHECK(for_outcome(winner, loser) == 0);
  }
}

TEST_CASE("rps: every pairing of every size") {
  for (int size = 3; size <= 13; size += 2) {
    auto const points = [&](int theirs, int yours) {
      int outcome = yours == theirs ? 3 : 0;
      for (int back = 1; back <= size / 2; ++back) outcome += (theirs + back) % size == yours ? 6 : 0;
      return std::to_string(yours + 1 + outcome);
    };
    for (int a = 0; a < size; ++a) {
      for (int b = 0; b < size; ++b) {
        std::string const round{static_cast<char>('A' + a), static_cast<char>('Z' - size + 1 + b)};
        Texts const expected{points(a, b), points(a, (a + b - size / 2 + size) % size)};
        CHECK(score_guide(round, {{"shapes", size}}).values() == expected);
        if (size == 5) CHECK(score_guide(round, {{"part", 3}}).values() == expected);
      }
    }
  }
}

TEST_CASE("rps: the executable labels each part") {
  support::Shell const shell;
  CHECK(shell.run("rps -e 'A Y'").out == "Part 1: 8\nPart 2: 4\nPart 3 (shapes): 4\nPart 3 (outcomes): 8\n");
  CHECK(shell.run("rps -e 'A Y' --part 2").out == "Part 2: 4\n");
  CHECK(shell.run("rps -e 'A Y' --shapes 3").out == "3 shapes (shapes): 8\n3 shapes (outcomes): 4\n");
  auto const five = shell.run("rps -e 'A Y' -e 'A V' -e 'E Z'");
  CHECK(five.out == "Part 3 (shapes): 16\nPart 3 (outcomes): 20\n");
  CHECK_CONTAINS(five.err, "note: line 2 ");
}

TEST_CASE("rps: any spacing is read, and anything else is an error with its place") {
  for (std::string const text : {"ay", " A ,\tY # note", "\nA;Y\n\n", "A\u00A0Y"}) {
    CHECK(score_guide(text).values().at(0) == "8");
  }
  for (auto const& [text, place] : {std::pair{"A Y\nB", ":2:2:"},
                                    {"A Y Z", ":1:5:"},
                                    {"Y A", ":1:1:"},
                                    {"A,;Y", ":1:3:"},
                                    {"F X", ":1:1:"},
                                    {"A U", ":1:3:"},
                                    {"A :", ":1:3:"},
                                    {"А Y", ":1:1:"}}) {
    auto const reply = score_guide(text);
    CHECK(reply.answers.empty());
    CHECK_CONTAINS(reply.said, place);
  }
  CHECK_CONTAINS(score_guide("A Y\nD X", {{"part", 1}}).said, "input:2:1: error");
}

TEST_CASE("rps: counting in bulk agrees with the general reader, whatever byte is wrong") {
  support::Picker pick{8};
  for (std::string const format : {"{} {}\n", "{} {}\r\n", "{} {}\r", "{}{}\n", "{}, {} \r\n", "{}\u00A0{}\n"}) {
    std::string guide;
    for (int i = 0; i < 12000; ++i) {
      guide += fmt::format(fmt::runtime(format), "ABC"[pick.between(0, 2)], "XYZ"[pick.between(0, 2)]);
    }
    for (int trial = 0; trial < 40; ++trial) {
      std::string text = trial == 1 ? tabletop::normalised(guide) : guide;
      char const wrong = trial % 2 == 0 ? "DVaxQ \n\r#J"[pick.between(0, 9)] : static_cast<char>(pick.between(0, 255));
      if (trial > 1) text[static_cast<std::size_t>(pick.between(0, std::ssize(text) - 1))] = wrong;
      support::GuideSource fast{text, true};
      support::GuideSource plain{text, false};
      CHECK(fast.read() == plain.read());
      if (trial <= 1) CHECK(fast.lines < plain.lines / 2);
    }
  }
}

TEST_CASE("rps: the program's reader and the game of any size agree with puzzle.cpp") {
  support::Picker pick{9};
  for (int trial = 0; trial < 20; ++trial) {
    int const shapes = trial % 2 == 0 ? 3 : 5;
    std::string text;
    for (Int rounds = pick.between(1, 9000); rounds > 0; --rounds) {
      text += fmt::format("{:c} {:c}\n", 'A' + pick.between(0, shapes - 1), 'Z' - pick.between(0, shapes - 1));
    }
    Guide const guide = parse(tabletop::lines_of(text));
    support::GuideSource source{text, true};
    CHECK(read_guide(source, shapes).guide == guide);
    CHECK(total_with(shapes, guide, Reading::Shapes) == (shapes == 3 ? part1(guide) : part3(guide, Reading::Shapes)));
    CHECK(total_with(shapes, guide, Reading::Outcomes) ==
          (shapes == 3 ? part2(guide) : part3(guide, Reading::Outcomes)));
  }
  CHECK_THROWS_AS(parse(tabletop::lines_of("A Y\nF X")), tabletop::InputError);
}
