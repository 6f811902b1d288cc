#include "cli/redacted.hpp"

#include "cli/sha256.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"

using namespace tabletop;
using support::Shell;

TEST_CASE("redacted: SHA-256 gives the standard's examples") {
  CHECK(sha256("") == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq") ==
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
  CHECK(sha256(std::string(1000000, 'a')) == "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

// People keep these files, so this may never change: it builds one from the format's description alone.
TEST_CASE("redacted: format version 1") {
  std::string const input = sha256(sha256("A: d{1, 2, 2}\nA: mean(d2)\nroll(d6)\n"));
  std::string const body =
      fmt::format("tabletop-answers 1 sha256\ninput {}\n{} A\n{} A\n", input,
                  sha256(input + "\nA\n1\n" + sha256("1 1\n2 2\n")), sha256(input + "\nA\n2\n" + sha256("3/2")));
  Shell const shell;
  shell.write("a.txt", "A: d{1, 2, 2}\r\nA: mean(d2)\r\nroll(d6)");
  shell.write("a.answers", body + "end " + sha256(body) + "\r\n");
  CHECK(shell.run("dice a.txt --check").out == "A: pass\nA: pass\n");
  CHECK(shell.run("rm a.answers; dice a.txt --record").status == 0);
  CHECK(shell.read("a.answers") == body + "end " + sha256(body) + "\n");
}

TEST_CASE("redacted: version 1's labels, in any alphabet") {
  // It makes a swept name small only in Latin, Greek and Cyrillic, and not every letter of those. It drops the
  // choice of an emoji's form, except after ASCII.
  std::string const text = "⚔\uFE0F1\uFE0FԱ\u200B\u2028: 7 for ÉЖΣẞԱƯЂҒ in {2}\n";
  std::string const label = "⚔1\uFE0FԱ\u200B\\u2028 for éжσßԱƯђҒ = 2";
  std::string const input = sha256(sha256(text));
  std::string const body = fmt::format("tabletop-answers 1 sha256\ninput {}\n{} {}\n", input,
                                       sha256(fmt::format("{}\n{}\n1\n{}", input, label, sha256("7 1\n"))), label);
  Shell const shell;
  shell.write("a.txt", text);
  shell.write("a.answers", body + "end " + sha256(body) + "\n");
  CHECK(shell.run("dice a.txt --check").out == label + ": pass\n");
}

TEST_CASE("redacted: parts are recorded one by one, and a changed input needs --force") {
  Shell const shell;
  shell.write("a.txt", "A Y\n");
  CHECK_CONTAINS(shell.run("rps a.txt --check").err, "--record");
  CHECK(shell.run("rps a.txt --record --part 1").out == "Part 1: recorded\n");
  auto const partly = shell.run("rps a.txt --check");
  CHECK(partly.status == 0);
  CHECK_CONTAINS(partly.out, "Part 1: pass\nPart 2: not recorded");
  CHECK(shell.run("rps a.txt --check --part 2").status == 1);  // it checked nothing
  CHECK(shell.run("rps a.txt --record --part 2").status == 0);
  CHECK(shell.run("rps a.txt --check --part 1").out == "Part 1: pass\n");

  std::string const before = shell.read("a.answers");
  shell.write("a.txt", "A Z\n");
  for (std::string const flag : {"--check", "--record"}) {
    auto const [status, out, err] = shell.run("rps a.txt " + flag);
    CHECK(status == 1);
    CHECK_CONTAINS(err, "the input changed");
  }
  CHECK(shell.read("a.answers") == before);
  CHECK(shell.run("rps a.txt --record --force && rps a.txt --check").status == 0);
}

TEST_CASE("redacted: a changed answer fails without being shown") {
  Shell const shell;
  shell.write("a.txt", "Total: mean(77777)\n");
  REQUIRE(shell.run("dice a.txt --record").status == 0);
  Record record = read_record(lines_of(shell.read("a.answers")), "a.answers");
  record.entries.front().digest = sha256("another answer");
  shell.write("a.answers", write_record(record));

  auto const [status, out, err] = shell.run("dice a.txt --check");
  CHECK(status == 1);
  CHECK(out + err == "Total: fail (the answer changed)\n");
  CHECK_CONTAINS(shell.run("dice a.txt --record").err, "--force");
  CHECK(shell.run("dice a.txt --record --force && dice a.txt --check").status == 0);
}

TEST_CASE("redacted: a decklist is part of the input") {
  Shell const shell;
  shell.write("a.txt", "deck from \"l.txt\"\ndraw 1: x");
  shell.write("l.txt", "1 x\n1 y");
  CHECK_CONTAINS(shell.run("cards a.txt --record; echo '\n1 z' >>l.txt; cards a.txt --check").err, "the input changed");
}

TEST_CASE("redacted: a failed --record leaves the old answers whole") {
  Shell const shell;
  shell.write("a.txt", "mean(d6)\n");
  REQUIRE(shell.run("dice a.txt --record").status == 0);
  std::string const before = shell.read("a.answers");
  shell.write("a.txt", "mean(d6) for n in 1..100\n");
  CHECK_CONTAINS(shell.run("ulimit -f 1; dice a.txt --record --force").err, "cannot write 'a.answers'");
  shell.write("a.txt", "mean(d6)\nd0\n");
  CHECK(shell.run("dice a.txt --record --force").status == 1);
  CHECK(shell.read("a.answers") == before);
  CHECK(shell.run("ls -A").out == ".err\n.out\na.answers\na.txt\n");
}

TEST_CASE("redacted: any damage is told, and so is a newer format") {
  std::string const whole = write_record({sha256("input"), {{sha256("one"), "Part 1"}, {sha256("two"), "Part 2"}}});
  auto const fault = [](std::string const& text) -> std::string {
    try {
      read_record(lines_of(text), "a.answers");
    } catch (InputError const& error) {
      return error.what();
    }
    return "none";
  };
  CHECK(fault(whole) == "none");
  for (std::size_t i = 0; i + 1 < whole.size(); ++i) {
    CHECK_CONTAINS(fault(whole.substr(0, i)), "damaged");
    CHECK_CONTAINS(fault(std::string{whole}.replace(i, 1, "?")), "damaged");
  }
  CHECK_CONTAINS(fault("tabletop-answers 2 blake3\n"), "newer format version 2");
}

TEST_CASE("redacted: nothing is written where every answer is approximate") {
  Shell const shell;
  shell.write("a.txt", "mean(max(d8!, d6!))\n");
  auto const [status, out, err] = shell.run("dice a.txt --record");
  CHECK(status == 1);
  CHECK_CONTAINS(err, "nothing to record");
  CHECK(shell.run("ls").out == "a.txt\n");
}
