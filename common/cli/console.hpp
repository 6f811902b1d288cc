// Standard output and standard error, and the line of progress that shares a terminal with them.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace tabletop {

class Console {
 public:
  Console();

  /// To standard output. Throws `std::system_error` if it cannot be written, and after that writes nothing.
  void print(std::string_view text);
  void flush();

  /// From now on, whatever else is printed to standard output goes to standard error.
  void keep_output();

  /// From now on, a reader that leaves early, as `head` does, is no error. This is for a run that also writes a file.
  void outlast_reader() { outlasts_reader_ = true; }

  [[nodiscard]] bool output_is_terminal() const { return output_is_terminal_; }

  /// The columns of the terminal that standard output goes to, or else those of the variable COLUMNS, if either is
  /// known.
  static std::optional<std::size_t> width();

  /// To standard error.
  void say(std::string_view text);

  /// Starts the clock again for a new piece of work.
  void begin_work() { last_start_ = Clock::now(); }

  /// To be called during any long work. It is shown only on a terminal, and only once the work has lasted a second.
  void progress(std::string_view format, double figure);

 private:
  using Clock = std::chrono::steady_clock;

  void clear_progress();
  void write_out(std::string_view text);

  std::string waiting_;
  int output_ = 1;  // the descriptor of standard output
  bool output_is_terminal_;
  bool errors_are_terminal_;
  bool broken_ = false;
  bool outlasts_reader_ = false;
  bool progress_shown_ = false;
  Clock::time_point last_start_ = Clock::now();
  Clock::time_point last_shown_;
};

}  // namespace tabletop
