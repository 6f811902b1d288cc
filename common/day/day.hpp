// What declares a day. This folder is all that a day sees of the runner.
#pragma once

#include "job.hpp"

namespace tabletop {

/// A flag of one day, which takes a whole number.
struct Flag {
  enum class Effect : std::uint8_t { None, SelectsAnswers, ChangesAnswers };

  std::string name;
  std::string help;
  Int low, high;
  Effect effect;
  Int step = 1;
  std::string_view excludes{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
};

/// The prompt, CSV, charts and cumulative views. Only a day that asks for them is built with them.
struct OddsTools;
OddsTools const& odds_tools();

/// A flag that makes a day show answers of its own, with no input.
struct Demonstration {
  std::string flag;
  std::string help;
  std::function<void(Job&)> show;
};

struct Day {
  std::string name;
  std::string summary;
  std::string examples;  // for --help
  std::vector<Flag> flags;
  std::function<void(Job&)> solve;

  /// What `help` says at the prompt.
  std::string_view guide{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out

  /// A day that answers questions about odds sets this to `&odds_tools()`.
  OddsTools const* odds = nullptr;

  std::optional<Demonstration> demonstration{};  // NOLINT(readability-redundant-member-init): as for the guide
};

/// The whole of a day's `main`.
int run_day(Day const& day, int argc, char const* const* argv);

template <class T>
AnswerValue to_value(T value) {
  if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    return checked_int(value);
  } else {
    return AnswerValue{std::move(value)};
  }
}

/// A day that is just `parse(Lines)` and two parts, each giving a whole number, a string or any other answer.
template <class Parse, class Part1, class Part2>
Day simple_day(std::string const& name, std::string summary, Parse parse, Part1 part1, Part2 part2) {
  auto const solve = [=](Job& job) {
    std::vector<Line> const lines = job.lines();
    if (std::ranges::all_of(lines, is_blank)) return;
    auto const input = parse(lines);
    auto const answer = [&](Int part, auto const& solver) {
      if (job.flag("part").value_or(part) != part) return;
      job.answer([&] { return Answer{fmt::format("Part {}", part), to_value(solver(input))}; });
    };
    answer(1, part1);
    answer(2, part2);
  };
  return {name,
          std::move(summary),
          fmt::format("  {0} input.txt\n  {0} input.txt --part 1 --record\n", name),
          {{"part", "Answer this part only", 1, 2, Flag::Effect::SelectsAnswers}},
          solve};
}

}  // namespace tabletop
