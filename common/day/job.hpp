// One run of a day: its input and flags, and where its answers, notes and errors go.
#pragma once

#include <set>
#include <tabletop/passage.hpp>

#include "answer.hpp"
#include "source.hpp"

namespace tabletop {

/// Thrown through a day to stop the present question.
struct Interrupted : std::exception {};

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

    Write lap = [](std::string_view /*stage*/) {};
    std::function<bool(std::string const&)> leaves_out = [](std::string const& /*label*/) { return false; };
  };

  Job(Source& source, Report& report, Setup setup) : source_{&source}, report_{&report}, setup_{std::move(setup)} {}

  [[nodiscard]] Source& source() const { return *source_; }
  [[nodiscard]] std::optional<Int> flag(std::string_view name) const;

  /// For random numbers: the flag `seed`, or else a new one each time.
  [[nodiscard]] std::uint64_t seed() const;

  /// A budget of the effort that the user asked for.
  [[nodiscard]] Budget open_budget() const { return Budget{setup_.effort, setup_.poll, "--effort"}; }

  /// All of the source.
  [[nodiscard]] std::vector<Line> lines() const;

  /// All of a file that is named at this place in the input.
  [[nodiscard]] std::vector<Line> lines_of_file(std::string const& name, Place place) const;

  /// Calls `step` until it says that the input has ended. An InputError is reported, and the next step goes on. Each
  /// step has one budget for all its answers, so that no line can run for long.
  void for_each_statement(std::function<bool()> const& step);

  /// Works out one answer and shows it. Outside a statement, it has a budget of its own.
  void answer(std::function<Answer()> const& work_out);

  /// Whether the part with this label is not to be run, since there is no answer to check it against.
  bool leaves_out(std::string const& label) {
    bool const left_out = setup_.leaves_out(label);
    was_asked_ |= left_out;
    return left_out;
  }

  /// For a question that rightly has no answers, such as a sweep over an empty range.
  void answer_nothing() { was_asked_ = true; }

  /// Throws LimitError unless this many more answers may be given.
  void make_room(double answers) const;

  /// Says that a stage, such as parsing, has just ended. `--time` shows how long each took.
  void lap(std::string_view stage) const { setup_.lap(stage); }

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
  bool was_asked_ = false;
};

/// Runs the work on a question, and blames that place for what the library refuses. A fault may also lie in a
/// definition on another line, or in one setting of a sweep, such as ` for n = 3`; the error then says what was asked.
void answer_asked_at(Place place, std::string_view setting, std::function<void()> const& work);

}  // namespace tabletop
