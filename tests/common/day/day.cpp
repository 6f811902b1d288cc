#include <tabletop/grid.hpp>

#include "cli/example.hpp"
#include "cli/redacted.hpp"
#include "day/simple.hpp"
#include "output/formats.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

namespace {

/// What the text and JSON formats make of a day whose parts return these values.
std::pair<std::string, std::string> shown_for(auto first, auto second) {
  using namespace tabletop;
  std::pair<std::string, std::string> shown;
  auto const text = text_report([&](std::string_view piece) { shown.first += piece; }, View::Exactly);
  auto const json = json_report([&](std::string_view piece) { shown.second += piece; }, View::Exactly);
  support::Options options;
  options.reports = {text.get(), json.get()};
  auto const day = simple_day(
      "", "", [](Lines) { return 0; }, [&](int) { return first; }, [&](int) { return second; });
  CHECK(support::ask(day, "x", options).ok);
  return shown;
}

}  // namespace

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

TEST_CASE("day: an answer is a number, a fraction, a word, several lines or not solved yet") {
  using namespace tabletop;
  auto const [text, json] = shown_for(std::string{"#.\n.\x1B\n"}, Unsolved{});
  CHECK(text == "Part 1:\n#.\n.\\x1B\nPart 2: not solved yet\n");
  CHECK_CONTAINS(json, R"("value": "#.\n.\u001b\n")");
  CHECK_CONTAINS(json, R"({"label": "Part 2", "value": null})");
  CHECK(shown_for(Rational{1, 4}, std::string_view{"word"}).first == "Part 1: 0.25 (1/4)\nPart 2: word\n");
  CHECK(shown_for(BigInt{BigInt{1} << 64}, Point{3, 4}).first == "Part 1: 18446744073709551616\nPart 2: 3,4\n");
  CHECK(shown_for(std::vector<std::string>{"a", "b"}, Grid{2, 2, '#'}).first == "Part 1:\na\nb\nPart 2:\n##\n##\n");
}

TEST_CASE("day: the example's answers are held against those stated") {
  using namespace tabletop;
  auto const errors = [](ExampleAnswers const& stated, AnswerValue const& first, AnswerValue const& second) {
    Recorder unseen;
    ExampleCheck check{"mine", stated, false, unseen};
    check.add({"Part 1", first});
    check.add({"Part 2", second});
    return check.errors();
  };
  CHECK(errors({}, 1, 2).empty());
  ExampleAnswers const stated{.part1 = 42, .part2 = "\nab\ncd"};
  CHECK(errors(stated, 42, "ab\ncd\n").empty());
  CHECK(errors(stated, 42, Unsolved{}).empty());
  CHECK(errors(stated, 41, "ab\ncd") == "mine: error: Part 1 is wrong for the example; the day states: 42\n");
  CHECK(errors(stated, 42, "ab\nc") == "mine: error: Part 2 is wrong for the example; the day states:\nab\ncd\n");
}

TEST_CASE("day: --example wins over the offered input, and --time has each stage") {
  support::Shell const shell;
  shell.write("input.txt", "^\n");
  CHECK(shell.run("TABLETOP_INPUT=input.txt guard").out == "Part 1: 1\nPart 2: 0\n");
  auto const example = (support::source_folder() / "inputs/guard/example.txt").string();
  CHECK(shell.run("TABLETOP_INPUT=input.txt guard --example").out == shell.run("guard '" + example + "'").out);
  CHECK(shell.run("guard input.txt --example").status == 2);
  CHECK(shell.run("guard input.txt --time 2>&1 >/dev/null | cut -d: -f1").out ==
        "time for parsing\ntime for Part 1\ntime for Part 2\ntime\n");
}
