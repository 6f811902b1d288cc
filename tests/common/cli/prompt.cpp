// The prompt, through a pseudo-terminal.
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "cli/completion.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

namespace {

class Terminal {
 public:
  explicit Terminal(std::string const& command) : master_{posix_openpt(O_RDWR | O_NOCTTY)} {
    REQUIRE((master_ >= 0 && grantpt(master_) == 0 && unlockpt(master_) == 0));
    std::string const name = ptsname(master_);
    std::string const script = fmt::format("LC_ALL=C TERM=vt100 exec '{}'/{}", TABLETOP_BIN, command);
    child_ = fork();
    if (child_ != 0) return;
    setsid();
    int const slave = open(name.c_str(), O_RDWR);
    ioctl(slave, TIOCSCTTY, 0);
    for (int stream = 0; stream < 3; ++stream) dup2(slave, stream);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(127);
  }
  Terminal(Terminal const&) = delete;
  Terminal& operator=(Terminal const&) = delete;
  ~Terminal() {
    if (child_ > 0 && kill(child_, SIGKILL) == 0) waitpid(child_, nullptr, 0);
    close(master_);
  }

  void type(std::string_view keys) const { REQUIRE(write(master_, keys.data(), keys.size()) == std::ssize(keys)); }

  /// Reads up to the next such text. The wait only guards against a hang.
  void expect(std::string_view text) {
    while (!contains(screen_, text) && read_more(60000)) {
    }
    CAPTURE(screen_, std::string{text});
    REQUIRE(contains(screen_, text));
    screen_.erase(0, screen_.find(text) + text.size());
  }

  /// An editor prints its prompt just before it starts to listen, and a signal in between would be missed.
  void expect_prompt(std::string_view text = "dice> ") {
    expect(text);
    read_more(100);
  }

  int status() {
    while (read_more(60000)) {
    }
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  bool read_more(int milliseconds) {
    pollfd waiting{master_, POLLIN, 0};
    std::array<char, 4096> bytes{};
    ssize_t const got = poll(&waiting, 1, milliseconds) > 0 ? read(master_, bytes.data(), bytes.size()) : 0;
    if (got > 0) screen_.append(bytes.data(), static_cast<std::size_t>(got));
    return got > 0;
  }

  int master_;
  pid_t child_ = 0;
  std::string screen_;
};

// It would take hours, in little memory.
constexpr std::string_view endless = "a <- d9999; b <- d9999; c <- d9999; (a + a + b + b + c + c) % 3\n";

}  // namespace

TEST_CASE("prompt: definitions persist, and errors do not end it") {
  Terminal terminal{"dice"};
  auto const enter = [&](std::string_view line, std::string_view reply) {
    terminal.expect_prompt();
    terminal.type(line);
    terminal.expect(reply);
  };
  enter("x = 2d6\n", "\n");
  enter("x = d6 +* 2\n", "prompt:2:9: error");
  enter("mean(x)\n", "\n7\r");
  enter("mean(−x)\n", "\n-7\r");
  enter("help\n", "Modifiers");
  enter("help duel\n", "duel(");
  enter("y = if d2 == 1 then 10\n", "....> ");
  terminal.type("else 20\n");
  enter("mean(y)\n", "\n15\r");
  enter("\x1B[A\x1B[D + 1\n", "\n16\r");  // up, then left
  enter(
      "mean(d6\xD7"
      "2)\n",
      "error");                                  // a × from a Latin-1 terminal, and not d62
  enter("mean(7 + 10)\x1B[1;5D2\n", "\n217\r");  // Ctrl-Left
  terminal.expect_prompt();
  terminal.type("mean(");
  terminal.expect_prompt("mean(");  // it also echoes a key just before it listens again
  terminal.type("\x1A");            // Ctrl-Z, with nothing to stop for
  terminal.expect_prompt();
  terminal.type("5)\x1B[D1\n");
  terminal.expect("\n51\r");
  enter("mean(1\t2d6)\n", "error");  // and not 12d6
  terminal.expect_prompt();
  terminal.type("\x04");
  CHECK(terminal.status() == 0);
}

TEST_CASE("prompt: the view and the depth can change, and take no name from the user") {
  Terminal terminal{"dice"};
  for (auto const& [line, reply] :
       std::vector<std::pair<std::string_view, std::string_view>>{{"depth 1", "\n"},
                                                                  {"mean(d2!!)", "(9/4)"},
                                                                  {"depth 2", "\n"},
                                                                  {"mean(d2!!)", "(21/8)"},
                                                                  {"depth two", "a whole number"},
                                                                  {"view table", "\n"},
                                                                  {"view  at-least", "\n"},
                                                                  {"d(n) for n in 1..2", "at least"},
                                                                  {"view summary", "\n"},
                                                                  {"d3", "median"},
                                                                  {"view tabel", "error: view takes"},
                                                                  {"view charts", "\n"},
                                                                  {"40z2", "35..40"},
                                                                  {"view = 4", "\n"},
                                                                  {"depth = 5", "\n"},
                                                                  {"view + depth", "range 9 to 9"},
                                                                  {"depth -1", "range 4 to 4"}}) {
    terminal.expect_prompt();
    terminal.type(fmt::format("{}\n", line));
    terminal.expect(reply);
  }
  terminal.expect_prompt();
  terminal.type("stealth = 3d6\n");
  terminal.expect_prompt();
  terminal.type("vari\t(ste\t)\n");
  terminal.expect("(35/4)");
  terminal.expect_prompt();
  terminal.type("view su\t\n");  // elsewhere, su could also become sum
  terminal.expect_prompt();
  terminal.type("view + ste\t\n");
  terminal.expect("median");
}

TEST_CASE("prompt: Tab completes as far as it can, and never joins two words") {
  std::vector<std::string> const names{"mean", "median", "x", "xp", "\"Cinder Dart\"", "Cinderella", "étoile", "èpée"};
  auto const tab = [&](std::string_view typed, bool is_pasted = false) {
    auto const [erased, inserted, choices] = tabletop::completion_of(typed, names, is_pasted);
    return fmt::format("{}|{}|{}", erased, inserted, fmt::join(choices, ","));
  };
  CHECK(tab("1 + MEA") == "3|mean|");
  CHECK(tab("m") == "1|me|");
  CHECK(tab("me") == "0||mean,median");
  CHECK(tab("ét") == "2|étoile|");
  CHECK(tab("draw 7: \"cinder ") == "8|\"Cinder Dart\"|");
  CHECK(tab("x") == "0||x,xp");
  for (std::string_view const typed : {"", "1", "d6 + ", "mean", "\"Cinder Dart\""}) CHECK(tab(typed) == "0| |");
  CHECK(tab("x", true) == "0| |");
}

TEST_CASE("prompt: long work shows progress, and Ctrl-C stops only the question") {
  Terminal terminal{"dice --effort 1000000"};
  terminal.expect_prompt();
  terminal.type("x = 3\n");
  terminal.expect_prompt();
  terminal.type(endless);
  terminal.expect("working: ");
  terminal.type("\x03");
  terminal.expect("interrupted");

  terminal.expect_prompt();
  terminal.type("x = (4 +\n");
  terminal.expect_prompt("....> ");
  terminal.type("\x03");
  terminal.expect_prompt();
  terminal.type("mean(x)\n");
  terminal.expect("\n3\r");
  terminal.expect_prompt();
  terminal.type("quit\n");
  CHECK(terminal.status() == 0);
}

TEST_CASE("prompt: cards has one too") {
  Terminal terminal{"cards"};
  for (std::string_view const line : {"hold AH\n", "hold AH\n", "draw 1: hearts == 2\n"}) {
    terminal.expect_prompt("cards> ");
    terminal.type(line);
  }
  terminal.expect("4/17");
}

TEST_CASE("prompt: progress stays off anything but a terminal") {
  support::Shell const shell;
  shell.write("a.txt", std::string{endless});
  CHECK(shell.run("dice a.txt --effort 1000000 2>said & sleep 2; kill $!; cat said").out.empty());
}
