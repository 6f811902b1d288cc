// All that a day sees of the runner.
#pragma once

#include <set>
#include <tabletop/parse.hpp>
#include <tabletop/passage.hpp>

#include "show/answer.hpp"

namespace tabletop {

/// Where lines come from: a file, the prompt, memory.
class Source {
 public:
  Source() = default;
  Source(Source const&) = delete;
  Source& operator=(Source const&) = delete;
  virtual ~Source() = default;

  virtual std::optional<Line> next() = 0;

  std::vector<Line> read_all();

  /// For a line that may carry on a statement, which a prompt shows differently.
  virtual std::optional<Line> next_part() { return next(); }

  /// As LineReader's. A source may have no block to offer, and then the day reads on by lines.
  virtual std::string_view block(std::size_t /*at_least*/) { return {}; }
  virtual void skip(std::size_t /*bytes*/, Int /*lines*/) {}

  /// Someone is waiting: do not look ahead, and let a failed line change nothing.
  [[nodiscard]] virtual bool interactive() const { return false; }
};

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

/// Thrown through a day to stop the present question.
struct Interrupted : std::exception {};

/// One run of a day.
class Job {
 public:
  struct Setup {
    std::string file = "input";
    std::map<std::string, Int, std::less<>> flags;
    double effort = 1;
    Budget::Poll poll;
    Write say;  // notes and errors

    /// Opens a file that is named in the line's file. It throws `std::system_error` if it cannot.
    std::function<std::unique_ptr<Source>(Line const&, std::string const&)> open;
  };

  Job(Source& source, Report& report, Setup setup) : source_{&source}, report_{&report}, setup_{std::move(setup)} {}

  [[nodiscard]] Source& source() const { return *source_; }
  [[nodiscard]] std::optional<Int> flag(std::string_view name) const;

  /// All of the source.
  [[nodiscard]] std::vector<Line> lines() const;

  /// All of a file that is named at this place in the input.
  [[nodiscard]] std::vector<Line> lines_of_file(std::string const& name, Place place) const;

  /// Calls `step` until it says that the input has ended. An InputError is reported, and the next step goes on. Each
  /// step has one budget for all its answers, so that no line can run for long.
  void for_each_statement(std::function<bool()> const& step);

  /// Works out one answer and shows it. Outside a statement, it has a budget of its own.
  void answer(std::function<Answer()> const& work_out);

  /// Throws LimitError unless this many more answers may be given.
  void make_room(double answers) const;

  /// Only the first note on a topic is shown.
  void note(std::string_view topic, std::string_view text);

  /// Solves, reports whatever goes wrong with the input, and says whether all went well.
  bool run(std::function<void(Job&)> const& solve);

 private:
  void report(InputError const& error);

  Source* source_;
  Report* report_;
  Setup setup_;
  std::set<std::string, std::less<>> topics_;
  Int answers_ = 0;
  Int errors_ = 0;
  bool in_statements_ = false;
};

struct Day {
  std::string name;
  std::string summary;
  std::string examples;  // for --help
  std::vector<Flag> flags;
  std::function<void(Job&)> solve;

  /// What `help` says at the prompt. A day that has this asks about odds, and so gets the prompt and the charts.
  std::string_view guide{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
};

/// The whole of a day's `main`.
int run(Day const& day, int argc, char const* const* argv);

template <class T>
Value to_value(T value) {
  if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    return detail::to_int(value);
  } else {
    return Value{std::move(value)};
  }
}

/// A day that is just `parse(Lines)` and two parts, each giving a whole number, a string or any other Value.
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
