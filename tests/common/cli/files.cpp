// Files, pipes and a machine's own limits: nothing may be lost.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "support/catch.hpp"
#include "support/shell.hpp"

TEST_CASE("files: a chart never replaces a file that the run reads") {
  support::Shell const shell;
  shell.write("in.txt", "d6\n");
  shell.write("list.svg", "4 Mill\n");
  for (std::string const command :
       {"ln -s in.txt a.svg; dice in.txt --svg a.svg", "ln in.txt b.svg; dice in.txt --svg b.svg",
        "ln -s in.txt c.svg; dice --svg c.svg <in.txt",
        R"(cards -e 'deck from "list.svg"' -e 'draw 1: mill' --svg ./list.svg)"}) {
    CAPTURE(command);
    CHECK(shell.run(command).status != 0);
    CHECK(shell.read("in.txt") + shell.read("list.svg") == "d6\n4 Mill\n");
  }
}

TEST_CASE("files: rewriting keeps the mode and the link, whatever the name") {
  support::Shell const shell;
  CHECK(shell.run("touch a.svg; chmod 604 a.svg; dice -e d6 --svg a.svg >/dev/null; ls -l a.svg")
            .out.starts_with("-rw----r--"));
  CHECK(shell.run("mkdir d; ln -s gone.svg d/b.svg; dice -e d6 --svg d/b.svg && test -L d/b.svg").status == 0);
  CHECK_CONTAINS(shell.read("d/gone.svg"), "<svg");
  std::string const name = std::string(251, 'n') + ".svg";
  CHECK(shell.run("dice -e d6 --svg " + name).status == 0);
  CHECK_CONTAINS(shell.read(name), "<svg");
}

TEST_CASE("files: a chart on standard output stands alone") {
  support::Shell const shell;
  REQUIRE(shell.run("dice -e d6 --svg a.svg").status == 0);
  CHECK(shell.run("dice -e d6 --svg -").out == shell.read("a.svg"));
  CHECK(shell.run("dice -e d6 --svg /dev/stdout | cat").out == shell.read("a.svg"));
  CHECK(shell.run("dice -e d6 --svg --json").status == 2);
  CHECK(shell.run("dice -e d6 --svg - --csv").status == 2);
  CHECK(shell.run("test -e ./- || test -e ./--json").status == 1);
}

TEST_CASE("files: two runs that record at once keep both answers") {
  support::Shell const shell;
  shell.write("a.txt", "A Y\n");
  for (int round = 0; round < 30; ++round) {
    REQUIRE(shell.run("rm -f a.answers; rps a.txt --record --part 1 & rps a.txt --record --part 2; wait").status == 0);
    REQUIRE((contains(shell.read("a.answers"), "Part 1") && contains(shell.read("a.answers"), "Part 2")));
  }
}

TEST_CASE("files: a read-only file is not replaced") {
  support::Shell const shell;
  CHECK_CONTAINS(shell.run("echo old >a.svg; chmod 444 a.svg; dice -e d6 --svg a.svg").err, "Permission denied");
  CHECK(shell.read("a.svg") == "old\n");
  CHECK_CONTAINS(
      shell.run("echo d6 >a.txt; dice a.txt --record; chmod 444 a.answers; echo d8 >a.txt; dice a.txt --record --force")
          .err,
      "Permission denied");
}

TEST_CASE("files: a chart is written after the reader of the answers has left") {
  support::Shell const shell;
  REQUIRE(shell.run("dice -e d100000 --svg p.svg | head -1").status == 0);
  CHECK_CONTAINS(shell.read("p.svg"), "</svg>");
}

TEST_CASE("files: a chart and the answers cannot go to one file") {
  CHECK(support::Shell{}.run("dice -e d6 --svg x.svg >x.svg").status == 2);
}

TEST_CASE("files: what a killed run left behind stops no later one") {
  CHECK(support::Shell{}.run("sh -c 'touch .tabletop-$$.tmp; exec dice -e d6 --svg a.svg'").status == 0);
}

TEST_CASE("files: the name of a list is taken as it is written") {
  support::Shell const shell;
  shell.write("My  deck.txt", "4 Mill\n");
  CHECK(shell.run(R"(cards -e 'deck from "My  deck.txt"' -e 'draw 1: mill')").status == 0);
}

TEST_CASE("files: a full pipe that does not block is waited for") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  REQUIRE(fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0);
  pid_t const child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    execl(TABLETOP_BIN "/dice", "dice", "-e", "d20000", "--csv", nullptr);
    _exit(127);
  }
  close(ends[1]);
  std::this_thread::sleep_for(std::chrono::milliseconds{500});  // a slow reader
  std::array<char, 4096> bytes{};
  std::ptrdiff_t lines = 0;
  for (ssize_t got = 0; (got = read(ends[0], bytes.data(), bytes.size())) > 0;) {
    lines += std::count(bytes.begin(), bytes.begin() + got, '\n');
  }
  close(ends[0]);
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(lines == 20001);
}

TEST_CASE("files: a small stack gives an answer or a limit") {
  auto const [status, out, err] =
      support::Shell{}.run("ulimit -s 2048; dice -e 'f(n) = if n == 0 then 0 else max(f(n - 1), 1)' -e 'mean(f(990))'");
  CAPTURE(out, err);
  CHECK((status == 0 ? out == "mean(f(990)): 1\n" : status == 1 && contains(err, "limit")));
}

TEST_CASE("files: answers outlive the machine's memory") {
  support::Shell const shell;
  if (shell.run("ulimit -v 200000; dice --version").status != 0) {
    REQUIRE(
        contains(shell.run("ulimit -v 200000; dice --version").err, "Sanitizer"));  // which cannot start in so little
    return;
  }
  for (std::string const heavy : {"mean(max(3000d1000, 1))", "mean(product(d30000, d30000))"}) {
    auto const [status, out, err] =
        shell.run("ulimit -v 200000; dice --effort 1000 --json -e 'mean(d3)' -e '" + heavy + "'");
    CHECK(status == 1);
    CHECK(out == "{\"day\": \"dice\", \"answers\": [\n  {\"label\": \"mean(d3)\", \"value\": \"2\"}]}\n");
    CHECK_CONTAINS(err, "memory");
  }
}

TEST_CASE("files: a line after -e, and the examples in the help, stay as they are") {
  support::Shell const shell;
  CHECK(shell.run("dice -e '[Sword] hit: mean(max(2,3)) # [x]'").out == "[Sword] hit: 3\n");
  CHECK_CONTAINS(shell.run("cards --help").out, "\n  cards -e 'draw 7: poker'      ");
}
