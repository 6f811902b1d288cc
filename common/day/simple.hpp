// The usual day: `parse`, `part1` and `part2`, in one file with a `main` of one statement.
#pragma once

#include "day.hpp"

namespace tabletop {

/// What a part may return: any AnswerValue, a whole number of any type, a distribution of them, a list of lines, or
/// whatever else fmt can print, such as a Point or a Grid.
template <class T>
AnswerValue to_value(T value) {
  static_assert(!std::floating_point<T>, "answers are exact: return a whole number or a Rational");
  if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    return to_value(big(value));
  } else if constexpr (std::constructible_from<AnswerValue, T>) {
    return AnswerValue{std::move(value)};
  } else if constexpr (std::convertible_to<T, BigInt>) {
    BigInt const& number = value;
    return number.fits_slong_p() ? AnswerValue{Int{number.get_si()}} : AnswerValue{number.get_str()};
  } else if constexpr (std::convertible_to<T, Dist<Int>>) {
    return Outcomes{value};
  } else if constexpr (
      requires { std::string_view{*value.begin()}; } && !requires { value.width(); }) {
    return fmt::format("{}", fmt::join(value, "\n"));
  } else {
    return fmt::format("{}", value);
  }
}

/// `parse(Lines)` gives the input of both parts. The lines outlive them, so that input may hold Fields. `stated` is one
/// ExampleAnswers, or Examples.
template <class Parse, class Part1, class Part2, class Stated = ExampleAnswers>
Day simple_day(std::string const& name, std::string const& summary, Parse parse, Part1 part1, Part2 part2,
               Stated const& stated = {}) {
  auto const solve = [=](Job& job) {
    std::vector<Line> lines = job.lines();
    while (!lines.empty() && is_blank(lines.back())) lines.pop_back();
    if (lines.empty()) return;
    Budget const budget = job.open_budget();
    auto const input = parse(std::as_const(lines));
    job.lap("parsing");
    auto const answer = [&](Int part, std::string const& label, auto const& solver) {
      bool const is_solved = !std::same_as<decltype(solver(input)), Unsolved>;
      if (job.flag("part").value_or(part) != part || (is_solved && job.leaves_out(label))) return;
      job.answer([&] { return Answer{label, to_value(solver(input))}; });
      job.lap(label);
    };
    answer(1, "Part 1", part1);
    answer(2, "Part 2", part2);
  };
  Examples examples{stated};
  if (examples.empty()) examples.emplace_back();
  return {.name = name,
          .summary = summary,
          .examples = fmt::format("  {0} input.txt\n  {0} input.txt --part 1 --record\n", name),
          .flags = {{"part", "Answer this part only", 1, 2, Flag::Effect::SelectsAnswers}},
          .solve = solve,
          .example_answers = examples,
          .effort = boundless_effort};
}

}  // namespace tabletop
