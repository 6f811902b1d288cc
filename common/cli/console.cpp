#include "console.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>
#include <utility>

#include "files.hpp"

namespace tabletop {
namespace {

void write_error(std::string_view text) {
  try {
    write_all(STDERR_FILENO, text, "standard error");
  } catch (std::system_error const&) {
    return;  // there is nobody left to tell
  }
}

}  // namespace

Console::Console()
    : output_is_terminal_{::isatty(STDOUT_FILENO) != 0}, errors_are_terminal_{::isatty(STDERR_FILENO) != 0} {
  static_cast<void>(
      std::setvbuf(stdout, nullptr, _IONBF, 0));  // what a puzzle prints is seen in order, and before a crash
}

void Console::keep_output() {
  output_ = ::fcntl(STDOUT_FILENO, F_DUPFD, STDERR_FILENO + 1);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
}

void Console::print(std::string_view text) {
  if (!output_is_terminal_ && waiting_.size() + text.size() < 1U << 16U) {
    waiting_ += text;
    return;
  }
  flush();
  write_out(text);
  if (output_is_terminal_) begin_work();
}

void Console::flush() {
  clear_progress();
  write_out(std::exchange(waiting_, {}));
}

void Console::write_out(std::string_view text) {
  if (std::exchange(broken_, true)) return;
  try {
    write_all(output_, text, "standard output");
    broken_ = false;
  } catch (std::system_error const& error) {
    if (!outlasts_reader_ || error.code() != std::errc::broken_pipe) throw;
  }
}

std::optional<std::size_t> Console::width() {
  if (winsize size{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
  char const* const columns = std::getenv("COLUMNS");
  long const stated = columns != nullptr ? std::strtol(columns, nullptr, 10) : 0;
  return stated > 0 ? std::optional{static_cast<std::size_t>(stated)} : std::nullopt;
}

void Console::say(std::string_view text) {
  flush();
  write_error(text);
}

void Console::progress(std::string_view format, double figure) {
  using namespace std::chrono_literals;
  if (!waiting_.empty()) flush();  // so that the answers so far outlive a run that the system ends
  if (!errors_are_terminal_) return;
  auto const now = Clock::now();
  if (now - last_start_ < 1s || now - last_shown_ < 100ms) return;
  write_error(fmt::format("\r{}\x1B[K", fmt::format(fmt::runtime(format), figure)));
  last_shown_ = now;
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) write_error("\r\x1B[K");
}

}  // namespace tabletop
