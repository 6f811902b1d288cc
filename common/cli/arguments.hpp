// The command line that every day shares.
#pragma once

#include "day/day.hpp"
#include "output/formats.hpp"

namespace tabletop {

struct Arguments {
  std::optional<std::string> file;
  std::vector<std::string> lines;
  std::map<std::string, Int, std::less<>> flags;
  double effort = 1;
  Format const* format = formats().data();
  bool time = false;
  bool check = false, record = false, force = false;
  bool selects_answers = false;
  bool demonstrate = false;

  /// The examples that the input is, each with its path.
  std::vector<std::pair<std::string, ExampleAnswers const*>> examples;
  bool lacks_input = false;  // and so the examples stand in for one
  Style style;
  std::optional<std::string> svg;
  bool chart_only = false;  // it goes to standard output, in place of the answers

  [[nodiscard]] bool is_text() const { return format->flag.empty(); }

  /// If there is any, the run only prints this: the help or the version.
  std::string reply;
};

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string path_of(Day const& day, ExampleAnswers const& example);

/// Throws UsageError unless the flag may have that value.
Int number_for(Flag const& flag, std::string const& text);

Arguments parse_arguments(Day const& day, int argc, char const* const* argv);

}  // namespace tabletop
