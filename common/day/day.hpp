// What declares a day in full; simple.hpp is the short way. This folder is all that a day sees of the runner.
#pragma once

#include "job.hpp"
#include "parameters.hpp"

namespace tabletop {

/// A flag of one day, which takes a whole number.
struct Flag {
  /// What it does to the answers, which --check and --record need to know.
  enum class Effect : std::uint8_t {
    None,
    SelectsAnswers,  // as --part does, so the others are not missed
    ChangesAnswers,  // so it cannot go with either
  };

  std::string name;
  std::string help;
  Int low, high;
  Effect effect;
  Int step = 1;
  std::string_view excludes{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
};

/// What the command line offers for a day besides text and JSON.
struct Extras {
  bool formats = false;  // CSV, tables, charts and cumulative chances
  bool prompt = false;   // when standard input is a terminal
};

/// All of them, which suits a day that answers one question about odds on each line.
inline Extras const& odds_tools() {
  static constexpr Extras all{.formats = true, .prompt = true};
  return all;
}

/// A flag that makes a day show answers of its own, with no input.
struct Demonstration {
  std::string flag;
  std::string help;
  std::function<void(Job&)> show;
};

/// One example of a day. Only the parts whose answers are stated are run on it or, if neither is, both.
struct ExampleAnswers {
  AnswerValue part1 = Unsolved{};
  AnswerValue part2 = Unsolved{};
  std::string file = "example.txt";  // in the day's folder of inputs
  Parameters parameters{};           // NOLINT(readability-redundant-member-init): lets an initialiser leave it out
};

using Examples = std::vector<ExampleAnswers>;

/// So much that nothing is refused.
inline constexpr double boundless_effort = 1e9;

struct Day {
  std::string name;
  std::string summary;
  std::string examples;  // for --help
  std::vector<Flag> flags;
  std::function<void(Job&)> solve;

  /// What `help` says at the prompt.
  std::string_view guide{};  // NOLINT(readability-redundant-member-init): lets an initialiser leave it out

  /// Null for no extras. `&odds_tools()` gives them all.
  Extras const* odds = nullptr;

  std::optional<Demonstration> demonstration{};  // NOLINT(readability-redundant-member-init): as for the guide
  Examples example_answers = Examples(1);

  double effort = 1;  // unless --effort says otherwise
};

/// The whole of a day's `main`.
int run_day(Day const& day, int argc, char const* const* argv);

}  // namespace tabletop
