#include "output.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <tuple>

namespace tabletop {
namespace {

Output* open_output = nullptr;

/// GMP cannot go on without its memory, nor have an exception thrown through it. The budget keeps well clear of this
/// unless --effort asks for more than the machine has.
void* or_exit(void* memory) {
  if (memory != nullptr) return memory;
  std::string_view message = "error: this is past the limit of the machine's memory; ask for less\n";
  try {
    Output::finish_early();
  } catch (std::exception const&) {
    message = "error: this is past the limit of the machine's memory, and the output is cut short\n";
  }
  static_cast<void>(std::fwrite(message.data(), 1, message.size(), stderr));
  std::_Exit(EXIT_FAILURE);
}

[[noreturn]] void exit_saying(std::string_view message) {
  std::_Exit(::write(STDERR_FILENO, message.data(), message.size()) > 0 ? EXIT_FAILURE : 2);
}

/// A check for overflow or bounds that fails is an illegal instruction or, on some processors, a trap.
void explain_trap(int /*signal*/) {
  exit_saying(
      "error: a signed number overflowed, an index or a shift was out of range, or a divisor was 0; ./run debug DAY "
      "names the line\n");
}

void explain_crash(int /*signal*/) {
  exit_saying("error: the stack overflowed, or memory was misused; ./run debug DAY names the line\n");
}

/// A failed assertion has said what is wrong, but if it is the standard library's, not where. The abort then goes on.
void explain_abort(int /*signal*/) {
  constexpr std::string_view hint = "note: ./run debug DAY names the day's own line\n";
  std::ignore = ::write(STDERR_FILENO, hint.data(), hint.size());
}

/// The handler needs a stack of its own, since the program's may be full. A sanitizer's handler says more, so it stays.
[[maybe_unused]] void explain_crashes() {
  struct sigaction action {};
  if (sigaction(SIGSEGV, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  static_cast<void>(std::signal(SIGABRT, explain_abort));
  static std::array<char, 1 << 16> spare;
  stack_t stack{};
  stack.ss_sp = spare.data();
  stack.ss_size = spare.size();
  action.sa_handler = explain_crash;
  action.sa_flags = SA_ONSTACK;
  if (sigaltstack(&stack, nullptr) == 0) sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace

Output::Output(Day const& day, Arguments const& arguments, Console& console)
    : day_{&day}, arguments_{&arguments}, console_{&console} {
  restyle(arguments.style);
  open_output = this;
}

Output::~Output() { open_output = nullptr; }

void Output::restyle(Style const& style) {
  if (report_) report_->end();
  style_ = style;
  style_.on_terminal = console_->output_is_terminal();
  style_.width = Console::width().value_or(Style{}.width);
  Write const print = [this](std::string_view text) { console_->print(text); };
  style_.day = day_->name;
  report_ = arguments_->format->open(print, style_);
}

void Output::finish_early() {
  Output* const output = std::exchange(open_output, nullptr);  // finishing may run out of memory too
  if (output == nullptr) return;
  output->console_->flush();
  output->end_question();
  output->end();
  output->console_->flush();
}

void end_cleanly_on_failures() {
  for (int const signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  for (int const signal : {SIGILL, SIGTRAP}) static_cast<void>(std::signal(signal, explain_trap));
#ifndef __EMSCRIPTEN__
  explain_crashes();
#endif
  mp_set_memory_functions([](std::size_t size) { return or_exit(std::malloc(size)); },
                          [](void* old, std::size_t, std::size_t size) { return or_exit(std::realloc(old, size)); },
                          nullptr);
}

}  // namespace tabletop
