// The shared command line, through the real executables.
#include <unistd.h>

#include "support/catch.hpp"
#include "support/shell.hpp"

using support::Shell;

TEST_CASE("runner: a file, standard input and -e") {
  Shell const shell;
  shell.write("a.txt", "x = d4\nmean(x)");
  CHECK(shell.run("dice a.txt").out == "mean(x): 2.5 (5/2)\n");
  CHECK(shell.run("dice <a.txt").out == "mean(x): 2.5 (5/2)\n");
  CHECK(shell.run("dice -e 'mean(x + x)' a.txt -e '-x == x - 5'").out ==
        "mean(x): 2.5 (5/2)\nmean(x + x): 5\n-x == x - 5: true (same odds; two such rolls tie in 25.00%)\n");
  CHECK(shell.run("echo 'x = 3' | dice - -e 'mean(x)'").out == "mean(x): 3\n");
  CHECK(shell.run("TABLETOP_INPUT=a.txt dice --depth 3").out == "mean(x): 2.5 (5/2)\n");
  CHECK(shell.run("TABLETOP_INPUT=a.txt dice -e 'mean(1)'").out == "mean(1): 1\n");

  auto const timed = shell.run("dice a.txt --time");
  CHECK(timed.out == "mean(x): 2.5 (5/2)\n");
  CHECK(timed.err.starts_with("time: "));
}

TEST_CASE("runner: an example that stands in for an input says so, and is never recorded") {
  Shell const shell;
  shell.write("mine.txt", "0\n");
  auto const run = [&](std::string const& command) {
    auto const example = support::source_folder() / "inputs/pebbles/example.txt";
    return shell.run(fmt::format("export TABLETOP_INPUT='{}'; {}", example.string(), command));
  };
  for (std::string const command : {"pebbles </dev/null", ": | pebbles"}) {
    CHECK(run(command).out.starts_with("For the example, since there is no inputs/pebbles/input.txt:\n"));
  }
  CHECK_CONTAINS(run("pebbles --json </dev/null").err, "for the example");

  std::string const mine = shell.run("pebbles mine.txt").out;
  CHECK(run("pebbles <mine.txt").out == mine);
  CHECK(run("(sleep 0.1; cat mine.txt) | pebbles").out == mine);
  for (std::string const command : {"pebbles --record </dev/null", "pebbles --example --record"}) {
    CHECK_CONTAINS(run(command).err, "needs your own input");
  }
}

TEST_CASE("runner: an error has its place, and the rest is still answered") {
  Shell const shell;
  shell.write("a.txt", "mean(d2)\nd6 +* 2\nmean(d3)\n");
  auto const [status, out, err] = shell.run("dice a.txt --json");
  CHECK(status == 1);
  CHECK(err == "a.txt:2:5: error: expected a number, a die or a name, but found '*'\n  d6 +* 2\n      ^\n");
  CHECK(out ==
        "{\"day\": \"dice\", \"answers\": [\n  {\"label\": \"mean(d2)\", \"value\": \"3/2\"},\n"
        "  {\"label\": \"mean(d3)\", \"value\": \"2\"}]}\n");
  CHECK(!contains(shell.run("printf 'a\\033[2J: d2\\n\\033[2J\\377' | dice 2>&1").out, "\x1B"));
}

TEST_CASE("runner: bad arguments end with status 2") {
  Shell const shell;
  shell.write("a.txt", "d6");
  for (std::string const command : {"dice --nope",
                                    "dice a.txt b.txt",
                                    "dice -e",
                                    "dice --effort 0",
                                    "dice --effort nan",
                                    "dice --depth -1",
                                    "dice --seed x",
                                    "dice --json --csv",
                                    "dice --at-least --at-most",
                                    "dice a.txt --force",
                                    "dice a.txt --check --record",
                                    "dice --record",
                                    "dice a.txt -e d4 --check",
                                    "dice a.txt --record --depth 3",
                                    "dice --svg a.txt",
                                    "rps --part 4",
                                    "rps --shapes 4",
                                    "rps --shapes 15",
                                    "rps --shapes 5 --part 1",
                                    "rps --csv"}) {
    CAPTURE(command);
    auto const [status, out, err] = shell.run(command);
    CHECK(status == 2);
    CHECK(out.empty());
    CHECK_CONTAINS(err, "error: ");
  }
  CHECK(shell.read("a.txt") == "d6");
}

TEST_CASE("runner: every day has help and a version, and refuses an empty input") {
  Shell const shell;
  for (std::string const day : {"rps", "cards", "dice"}) {
    CHECK_CONTAINS(shell.run(day + " --help").out, "Examples:\n  " + day);
    CHECK(shell.run(day + " --version").out.starts_with(day + " (tabletop) "));
    auto const [status, out, err] = shell.run("echo '# nothing' | " + day);
    CHECK(status == 1);
    CHECK_CONTAINS(err, "nothing to answer");
  }
}

TEST_CASE("runner: files that cannot be read or written end with status 1") {
  Shell const shell;
  auto const fails = [&](std::string const& command, std::string const& message) {
    CAPTURE(command);
    auto const [status, out, err] = shell.run(command);
    CHECK(status == 1);
    CHECK_CONTAINS(err, message);
  };
  fails("rps gone.txt", "cannot read 'gone.txt'");
  fails("mkdir d; cards d", "cannot read 'd'");
  fails("cards -e 'deck from \"d\"'", "-e:1:11: error: cannot read 'd'");
  fails("dice /dev/zero", "length limit");
  fails("dice -e d6 --svg no/a.svg", "cannot write 'no/a.svg'");
  fails("dice -e 'd6 == d6' --svg a.svg", "nothing to draw");
  if (geteuid() != 0) fails("echo d6 >secret; chmod 0 secret; dice secret", "cannot read 'secret'");
  if (std::filesystem::exists("/dev/full")) {
    for (std::string const command :
         {"dice -e d6", "dice -e d9999 --json", "dice -e d6 -e '?'", "rps -e AX", "rps --help"}) {
      fails(command + " >/dev/full", "cannot write 'standard output'");
    }
  }
  CHECK(shell.run("dice gone.txt --json").out == "{\"day\": \"dice\", \"answers\": []}\n");

  auto const piped = shell.run("{ dice -e d99999; echo $? >&2; } | head -n 1");
  CHECK(piped.out == "d99999\n");
  CHECK(piped.err == "1\n");
}

TEST_CASE("runner: --effort moves the limits, and a decklist is found beside its questions") {
  Shell const shell;
  CHECK_CONTAINS(shell.run("dice -e 'mean(100d100kh50)' --effort 0.01").err,
                 "work limit of 25 million steps; ask for less, or raise it with --effort");
  shell.write("a/q.txt", "deck from \"lists/l.txt\"\ndraw 1: x >= 1");
  shell.write("a/lists/l.txt", "1 x\n3 y");
  CHECK(shell.run("cards a/q.txt --svg c.svg").out == "draw 1: x >= 1: 25.00% (1/4)\n");
  CHECK(shell.read("c.svg").starts_with("<svg "));
}
