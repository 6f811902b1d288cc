// The usual day: `parse`, `part1` and `part2`, in one file with a `main` of one statement.
#pragma once

#include "day.hpp"

namespace tabletop {

/// What a part may return: any AnswerValue, a whole number of any type, a distribution of them, a list of lines, or
/// whatever else fmt can print, such as a Point or a Grid. It may also be an optional one of these.
template <class T>
AnswerValue to_value(T value) {
  static_assert(!std::floating_point<T>, "answers are exact: return a whole number or a Rational");
  if constexpr (requires { requires std::same_as<T, std::optional<typename T::value_type>>; }) {
    if (!value) throw std::runtime_error{"no answer: the part returned an empty std::optional"};
    return to_value(*std::move(value));
  } else if constexpr (std::integral<T> && !std::same_as<T, bool>) {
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
  } else if constexpr (fmt::is_formattable<T>::value) {
    return fmt::format("{}", value);
  } else {
    static_assert(sizeof(T) == 0, "this part's answer cannot be shown: return a number, a string, or what fmt prints");
    return {};
  }
}

/// All of `simple_day` that is the same for every puzzle, so that an edit does not compile it again.
struct SimpleDay {
  /// Works out one part's answer. It is empty for a part that is not solved yet.
  using Part = std::function<AnswerValue()>;
  /// Parses the lines, and hands both parts to the function that it is given.
  using Solve = std::function<void(std::vector<Line> const&, std::function<void(Part const&, Part const&)> const&)>;

  static Day make(std::string const& name, std::string const& summary, Solve const& parts,
                  std::span<ExampleAnswers const> examples);
};

/// `parse(Lines)` gives the input of both parts. The lines outlive them, so that input may hold Fields. `stated` is one
/// ExampleAnswers, or Examples.
template <class Parse, class Part1, class Part2, class Stated = ExampleAnswers>
Day simple_day(std::string const& name, std::string const& summary, Parse parse, Part1 part1, Part2 part2,
               Stated const& stated = {}) {
  auto const parts = [=](std::vector<Line> const& lines, auto const& answer) {
    auto const input = parse(lines);
    auto const part = [&](auto const& solver) {
      return std::same_as<decltype(solver(input)), Unsolved> ? SimpleDay::Part{}
                                                             : [&] { return to_value(solver(input)); };
    };
    answer(part(part1), part(part2));
  };
  if constexpr (std::same_as<Stated, ExampleAnswers>) {
    return SimpleDay::make(name, summary, parts, {&stated, 1});
  } else {
    return SimpleDay::make(name, summary, parts, stated);
  }
}

}  // namespace tabletop
