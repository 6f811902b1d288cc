// What declares a day in full; simple.hpp is the short way. This folder is all that a day sees of the runner.
#pragma once

#include "job.hpp"
#include "parameters.hpp"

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

  /// A day that answers questions about odds sets this to `&odds_tools()`.
  OddsTools const* odds = nullptr;

  std::optional<Demonstration> demonstration{};  // NOLINT(readability-redundant-member-init): as for the guide
  Examples example_answers = Examples(1);

  double effort = 1;  // unless --effort says otherwise
};

/// The whole of a day's `main`.
int run_day(Day const& day, int argc, char const* const* argv);

}  // namespace tabletop
