// Text that people mean in more than one way, and rolls as other tools write them.
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

namespace {

std::string said_of(std::string const& text) { return support::ask(dice::day(), text).said; }

}  // namespace

TEST_CASE("dice: a name that hides or replaces one in another letter case is refused") {
  for (std::string const text : {"A = d6\na = d20", "AC = 15\nhits(ac) = d20 >= AC", "f(N) = n <- d6; n + N",
                                 "f(r) = r + R\nR = 2\nf(1)", "X = 2\nsum(x for x in 1..3)", "f(R, r) = R",
                                 "(r <- d6; r + R) for R in 1..2", "sum((n <- d6; n + N) for N in 1..2)"}) {
    CAPTURE(text);
    CHECK_CONTAINS(said_of(text), "letter case");
  }
}

TEST_CASE("dice: two rolls that are compared for equality also give their chance of a tie") {
  auto const tie_in = [](std::string const& text) { return support::ask(dice::day(), text).answers.at(0).tie; };
  using tabletop::Rational;
  CHECK(tie_in("d20+5 == d20+3").value().chance.value == Rational{18, 400});
  CHECK(tie_in("d6 != d6").value().chance.value == Rational{1, 6});
  CHECK(tie_in("d6 != d6").value().same_odds);
  CHECK(!tie_in("3 == 3"));
  auto const [chance, within] = tie_in("d2! == d2! + 2").value().chance;  // 1/8 + 1/32 + ... = 1/6
  CHECK(std::abs(chance.to_double() - 1.0 / 6) <= within + 1e-15);
}

TEST_CASE("dice: where the readings agree, or only one is in use, nothing is said") {
  for (std::string const text : {"d6 * 3 / 2",
                                 "2d6 <= 6",
                                 "2d10 == 10",
                                 "2d20 >= 15",
                                 "3d6 in 3..4",
                                 "4d6 <= 7",
                                 "{d20 + 5} > 9",
                                 "d6 >= 3 and d6 >= 4",
                                 "d6 >= 3 and d6 >= 4 and d6 < 5",
                                 "d6 == 6 or d6 == 6",
                                 "d6 == 6 and d6 == 5",
                                 "d6 >= 4 or d6 <= 3",
                                 "if d6 < 6 then 0 else if d6 == 6 then 1 else 0",
                                 "d20 + 5 >= 15 and d20 + 2 < 13",
                                 "f(a, b) = d6 >= a and d6 + 1 >= b\nf(3, 4)",
                                 "highest(3d6) - highest(3d6)",
                                 "60/d6",
                                 "d100 <= 65/2",
                                 "d100%10",
                                 "d8 + 2d10k1",
                                 "hits(ac) = d20 >= ac\nAC = 15\nhits(AC)",
                                 "N = 2\n(n)d6 for n in 1..2",
                                 "F(x) = x\nf <- d6; F(f)",
                                 "4/2 * 3",
                                 "ceil(5/2)d20",
                                 "d6 / 2 * 3",
                                 "(n/2)d6 for n in 1..3",
                                 "2d20cs>=19",
                                 "d6cs>=5",
                                 "{d6, d8}kh1 > 4",
                                 "count({3d6, 2d8} > 9)",
                                 "6 # 4d6",
                                 "6#four",
                                 "d(66)",
                                 "(d8 > 4) * 2d6",
                                 "f(hit) = hit * 2d6\nf(d20 > 9)",
                                 "1 * 2d6",
                                 "3 * (d2, d2)",
                                 "p <- 4d6; 2 * count(p == 6)",
                                 "AC >= 15? (melee): d4",
                                 "d6\n+3",
                                 "  d6\n  -3",
                                 "4dF >= 1",
                                 "2d6 >= 5",
                                 "3d6 <= 6",
                                 "4d6kh3 >= 5",
                                 "sum(d20 >= 11)",
                                 "d20 == 8-6",
                                 "a = d8\nmax(a, a) + (a + a)",
                                 "a = d8\n(a>=5) + (a >= 5)",
                                 "a = d8\nmean(a) * chance(a > 4)",
                                 "a = d8\nif d2 == 1 then a > 4 else a",
                                 "f(die x) = if x > 3 then x else 0\nf(d6)"}) {
    CAPTURE(text);
    CHECK(said_of(text).empty());
  }
}

TEST_CASE("dice: text with one common reading gets it") {
  CHECK(support::ask(dice::day(), "1/6 + 1/6\n7/2\n1/2 > 1/3\nsixth = 1/6\nsixth + sixth\nmean(d6) * sixth").values() ==
        std::vector<std::string>{"1/3", "7/2", "true", "1/3", "7/12"});
  for (auto const& [text, same] :
       std::vector<std::pair<std::string, std::string>>{{"d6 == 6", "d{0,0,0,0,0,1}"},
                                                        {"d6rr2rr4rr6", "d{1,3,5}"},
                                                        {"d6ro1ro>=5", "r <- d6; if r in 2..4 then r else d6"}}) {
    CHECK(support::ask(dice::day(), text).odds() == support::ask(dice::day(), same).odds());
  }
  CHECK_CONTAINS(said_of("2 * d6"), "d6 * 2");
}

TEST_CASE("dice: an indented line that starts with a sign spoils the definition above it") {
  auto const reply = support::ask(dice::day(), "x = d6\n  +3\nmean(x)");
  CHECK(reply.answers.empty());
  CHECK_CONTAINS(reply.said, "end the line before with '+'");
}

TEST_CASE("dice: another tool's spelling is an error that names ours") {
  for (auto const& [text, ours] : std::vector<std::pair<std::string, std::string>>{
           {"/r 2d6", "leave out the command"},
           {"!r 1d20", "leave out the command"},
           {"10d10>=8!9", "5d10!>=9cs>=7f1"},
           {"8k6", "5d10kh3"},
           {"9k7", "5d10kh3"},
           {"Nd6", "(n)d6"},
           {"P(d6 > 3)", "chance("},
           {"2d6 in [2, 3]", "braces"},
           {"3(d4 + 1)", "pool(3"},
           {"20d6 3+", "cs>=3"},
           {"d20 vs 16", ">= 16"},
           {"d4 - 2 min 1", "max(1"},
           {"2d6 == 7 or 11", "in {"},
           {"d100 < 65/2", "floor(65/2)"},
           {"2@4d6", "nth(4d6, 2)"},
           {"d{1:3}", "d{3 of 1"},
           {"6x4d6", "pool(6, 4d6)"},
           {"d100 <= 45%\nd6", "percent"},
           {"[highest of d8 and d6]", "max("},
           {"[[2d6]]", "double brackets"},
           {"1d20+5[STR]", "label"},
           {"2d6+3 slashing", "label"},
           {"4d6 drop lowest", "dl1"},
           {"4d6 k3", "no space"},
           {"2d20-H", "dh1"},
           {"1d20 adv", "kh1"},
           {"3d6 x 5", "*"},
           {"3W20", "3d20"},
           {"1d6>=4!", "1d6!cs>=4"},
           {"d8!!p", "penetrating"},
           {"3d+1", "3d6+1"},
           {"8d6mi2", "min2"},
           {"3d6>3f1", "cs"},
           {"count(5d6 % 2 == 0)", " in {"},
           {"sd(3d6)", "variance"},
           {"output 3d6", "alone"},
           {"[highest 3 of 4d6]", "kh3"},
           {"[explode d6]", "d6!"},
           {"A: d6\nA + 1", "a = "},
           {"1.5 * d6", "d6 * 3 / 2"},
           {"stat = d6\nstta", "nearest is 'stat'"},
       }) {
    CAPTURE(text);
    auto const errors = support::ask(dice::day(), text).errors();
    REQUIRE(errors.size() == 1);
    CHECK_CONTAINS(errors[0], ours);
  }
  CHECK(!contains(said_of("fireball"), "nearest"));
}

TEST_CASE("dice: sets, against other spellings of the same") {
  for (auto const& [text, same] : std::vector<std::pair<std::string, std::string>>{
           {"d10 in {1, 2, 5..6, 2}", "d10 <= 4"},
           {"2d6 + 1 in 2 + 2..4 + 2", "r <- 2d6; 3 <= r <= 5"},
           {"not d6 in {1, 6} and d2 == 1", "d3 <= 1"},
           {"count(4d6 in {1, 3, 5})", "pool(4, d2 - 1)"},
           {"p <- 4d6kh3; count(p in {1, 6})", "p <- 4d6kh3; count(p == 1) + count(p == 6)"},
           {"5d6cs{2,6}f{1,3}", "pool(5, d3 - 2)"},
           {"d4ro{1,3}", "r <- d4; if r % 2 == 1 then d4 else r"},
           {"d6rr{1,3..4}", "d{2, 5, 6}"},
           {"min(d4!!{2,4}, 4)", "d{1,1,1,1,3,3,3,3,4,4,4,4,3,4,4,4}"},
       }) {
    CAPTURE(text);
    CHECK(support::ask(dice::day(), text).odds() == support::ask(dice::day(), same).odds());
  }
  CHECK_CONTAINS(said_of("d6 in {d4}"), "error");
  CHECK_CONTAINS(said_of("d6ro>{1}"), "no sign");
}

TEST_CASE("dice: a definition that is replaced gives its memory back") {
  std::string text;
  for (int i = 0; i < 20'000; ++i) text += "x = d6\n";
  support::Options options;
  options.effort = 0.01;  // which lowers the memory limit too
  CHECK(support::ask(dice::day(), text + "mean(x)", options).values() == std::vector<std::string>{"7/2"});
}
