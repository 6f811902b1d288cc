// The manuals' examples are run, so that they cannot go stale.
#include <tabletop/lines.hpp>

#include "cards/cli/day.hpp"
#include "dice/cli/day.hpp"
#include "output/formats.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using namespace support;

namespace {

std::vector<std::filesystem::path> manuals() {
  auto paths = files_under({"common", "days", "tests"}, ".md");
  paths.push_back(source_folder() / "README.md");
  return paths;
}

/// The fenced blocks of one language.
std::vector<std::string> blocks_in(std::filesystem::path const& path, std::string const& language) {
  std::vector<std::string> blocks;
  bool inside = false;
  for (auto const& line : tabletop::lines_of(read_file(path))) {
    if (line.text.starts_with("```")) {
      inside = line.text.substr(3) == language;
      if (inside) blocks.emplace_back();
    } else if (inside) {
      blocks.back() += line.text + "\n";
    }
  }
  return blocks;
}

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r'; });
  return text;
}

std::string without_blank_lines(std::string const& text) {
  std::string kept;
  for (auto const& line : tabletop::lines_of(text)) kept += line.text.empty() ? "" : line.text + "\n";
  return kept;
}

/// What the prompt answers to these lines, and then any notes.
std::string at_prompt(tabletop::Day const& day, std::string const& typed) {
  std::string text;
  tabletop::Style style;
  style.at_prompt = style.on_terminal = true;
  auto const report = tabletop::text_report([&](std::string_view piece) { text += piece; }, style);
  support::Options options = support::seeded(1);
  options.reports = {report.get()};
  std::string const said = support::ask(day, typed, options).said;
  return text + said;
}

/// A stand-in for ./run that does not build.
void prepare(Shell const& shell) {
  shell.write("run", "#!/bin/sh\nTABLETOP_INPUT=inputs/$1/example.txt exec \"$@\"\n");
  REQUIRE(shell.run(fmt::format("chmod +x run && ln -s '{}' inputs", (source_folder() / "inputs").string())).status ==
          0);
}

}  // namespace

TEST_CASE("docs: each console block shows what its commands print") {
  int commands = 0;
  for (auto const& path : manuals()) {
    for (auto const& block : blocks_in(path, "console")) {
      Shell const shell;
      prepare(shell);

      std::string transcript;
      for (auto const& line : tabletop::lines_of(block)) {
        if (!line.text.starts_with("$ ")) continue;
        transcript += line.text + "\n" + shell.run("exec 2>&1\n" + line.text.substr(2)).out;
        ++commands;
      }
      CAPTURE(path.string());
      CHECK(transcript == block);
    }
  }
  CHECK(commands > 0);
}

TEST_CASE("docs: each session at a prompt shows what the day answers") {
  std::string const day = GENERATE("dice", "cards");
  int sessions = 0;
  for (auto const& path : manuals()) {
    for (auto const& block : blocks_in(path, day)) {
      std::string typed;
      std::string shown;
      for (auto const& line : tabletop::lines_of(block)) {
        bool const is_typed = line.text.starts_with(day + "> ");
        (is_typed ? typed : shown) += line.text.substr(is_typed ? line.text.find('>') + 2 : 0) + "\n";
      }
      CAPTURE(path.string(), typed);
      CHECK(without_blank_lines(at_prompt(day == "dice" ? dice::day() : cards::day(), typed)) == shown);
      ++sessions;
    }
  }
  CHECK(sessions > 0);
}

TEST_CASE("docs: each C++ block is code that is built, and each output is what it prints") {
  std::string code;
  for (auto const& path : files_under({"common", "days", "tests"}, "pp")) code += without_spaces(read_file(path));
  std::string const printed = Shell{}.run("tabletop_manual").out;
  CHECK(printed == read_file(source_folder() / "tests/package/expected.txt"));
  for (auto const& path : manuals()) {
    for (auto const& block : blocks_in(path, "cpp")) {
      CAPTURE(path.string(), block);
      std::string statements;  // tests/package/snippets.sh tries the includes
      for (auto const& line : tabletop::lines_of(block)) {
        statements += line.text.starts_with("#include") ? "" : line.text;
      }
      CHECK(contains(code, without_spaces(statements)));
    }
    for (auto const& block : blocks_in(path, "output")) CHECK_CONTAINS(printed, block);
  }
}

TEST_CASE("docs: each link within the project leads to a file") {
  for (auto const& path : manuals()) {
    std::string const text = read_file(path);
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
      std::string const link = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
      // A lambda, such as `[&](Int roll)`, only looks like a link.
      if (link.starts_with("https:") || text[at - 1] == '[' || text[at - 1] == '&' || contains(link, " ")) continue;
      CAPTURE(path.string(), link);
      CHECK(exists(path.parent_path() / link));
    }
  }
}

TEST_CASE("docs: the README's chart is what its command draws") {
  Shell const shell;
  prepare(shell);
  std::string const block = blocks_in(source_folder() / "README.md", "console").at(0);
  REQUIRE(shell.run(block.substr(2, block.find('\n') - 2)).status == 0);
  CHECK(shell.read("chart.svg") == read_file(source_folder() / "days/dice/docs/chart.svg"));
}
