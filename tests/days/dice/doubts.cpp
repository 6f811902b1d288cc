// Text that people mean in more than one way, and rolls as other tools write them.
#include "dice/command/day.hpp"
#include "support/catch.hpp"
#include "support/offers.hpp"

namespace {

std::string said_of(std::string const& text) { return support::ask(dice::day(), text).said; }

}  // namespace

TEST_CASE("dice: doubtful text is refused, and every spelling on offer is accepted") {
  for (auto const& [text, spellings] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"10*4d4", {"4d4 * 10", "pool(10, 4d4)"}},
           {"1 + 2 * (2d8 + 4) - 3", {"(2d8 + 4) * 2", "pool(2, 2d8 + 4)"}},
           {"mean(2 * 3 * max(d6, d8))", {"max(d6, d8) * (2 * 3)"}},
           {"2d6 * (d20 >= 11)", {"product(2d6, d20 >= 11)"}},
           {"f(n) = n * 2d6\nf(3)", {"2d6 * n", "pool(n, 2d6)"}},
           {"x = d6\n2 * (x + 1)", {"(x + 1) * 2"}},
           {"10D10>=7", {"10D10cs>=7", "sum(10D10) >= 7"}},
           {"chance(5d6ro1 > 4)", {"5d6ro1cs>4 >= 1", "sum(5d6ro1) > 4"}},
           {"2d6ro<2 + 1", {"2d6ro<=2", "2d6ro<=1"}},
           {"d6rr<6", {"d6rr<=5"}},
           {"4dFro<0", {"4dFro<=0", "4dFro<=(-1)"}},
           {"min(d10!!>(n), 30) for n in 7..8", {"d10!!>=(n)", "d10!!>=(n + 1)"}},
           {"2d20kh1cs>19 + 7", {"2d20kh1", "(2d20kh1 > 19)"}},
           {"chance(1d20cs{19,20})", {"1d20 in {19,20}"}},
           {"r = d20\nif r == 20 then r * 2 else r", {"r <- d20; if r == 20 then r * 2 else r", "r() = d20"}},
           {"p = 4d6\nmean(highest(p) + count(p == 1))", {"highest(p()) + count(p() == 1)"}},
           {"n = 3\np = (n)d6\nsum(count(p == f) / 2 for f in 1..6)", {"p() = (n)d6"}},
           {"highest(d8, d6)", {"max(d8, d6)"}},
           {"lowest(d20, 10)", {"min(d20, 10)"}},
           {"sum(5d10 >= 7) + 1", {"count(5d10 >= 7)", "(sum(5d10) >= 7)"}},
           {"p <- 3d6; sum(4 < p)", {"count(p > 4)"}},
           {"1/2 * d6", {"d6 * 1/2", "floor(1/2) * d6"}},
           {"5/2 * 2d6", {"2d6 * 5/2", "pool(floor(5/2), 2d6)"}},
           {"d6 * (3/2)", {"d6 * 3/2", "d6 * floor(3/2)"}},
           {"(5/2)d20", {"floor(5/2)"}},
           {"half = 1/2\nd6 + half", {"floor(1/2)"}},
           {"d66 * 2", {"(d6 * 10 + d6)", "d(66)"}},
           {"2d666kh1", {"pool(2, d6 * 100 + d6 * 10 + d6)", "2d(666)"}},
           {"6#4d6d1", {"pool(6, 4d6d1)", "6 # 4d6d1"}},
           {"d6 >= 4 ? 1 : 0", {"if d6 >= 4 then 1 else 0"}},
           {"d6\nf(x) = x > 3 ? x : 0", {"if x > 3 then x else 0"}},
           {"2d6 == 6-8", {"2d6 in 6..8", "2d6 == 6 - 8"}},
           {"chance(2d6 != 6-8)", {"not 2d6 in 6..8"}},
           {"d20 in {2-4, 7}", {"2..4", "2 - 4"}},
           {"3d6 >= 9 <= 12", {"9 <= 3d6 <= 12"}},
           {"count(6d6 >= {5,6})", {"6d6 in {5,6}"}},
           {"chance({3d6, 2d8} > 9)", {"count({3d6, 2d8} > 9) >= 1", "sum({3d6, 2d8}) > 9"}},
           {"chance(choose_max(d12, d6 + d6) >= 11)", {"choose_max(d12 >= 11, (d6 + d6) >= 11)"}},
           {"choose_min(d(n) for n in 2..4) + 1 > 2", {"choose_min(d(n) + 1 > 2 for n in 2..4)"}},
           {"best(r) = choose_max(r, d6)\nbest(d6) >= 4", {"x <- best(d6); x >= 4"}},
       }) {
    support::check_offers(dice::day(), text, spellings);
  }
}

TEST_CASE("dice: where the readings agree, or only one is in use, nothing is said") {
  for (std::string const text : {"d6 * 3 / 2",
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
           {"/r 2d6", "chat command"},
           {"!r 1d20", "chat command"},
           {"[[2d6]]", "double brackets"},
           {"1d20+5[STR]", "label"},
           {"2d6+3 slashing", "label"},
           {"4d6 drop lowest", "dl1"},
           {"4d6 k3", "4d6k3"},
           {"2d20-H", "dh1"},
           {"1d20 adv", "kh1"},
           {"3d6 x 5", "*"},
           {"3W20", "3d20"},
           {"1d6>=4!", "1d6!cs>=4"},
           {"d8!!p", "r == 8"},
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
