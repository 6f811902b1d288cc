// Text that people mean otherwise than it is read, and rolls as other tools write them.
#include "dice/command/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

namespace {

std::string said_of(std::string const& text) { return support::ask(dice::day(), text).said; }

struct Doubt {
  std::string remedy;
  std::vector<std::string> doubtful;
  std::vector<std::string> plain;
};

}  // namespace

TEST_CASE("dice: doubtful text brings its note, and its near misses do not") {
  for (auto const& [remedy, doubtful, plain] : std::vector<Doubt>{
           {"d6 * 3 / 2",
            {"1/2 * d6", "d6 * (3/2)", "(5/2)d20", "half = 1/2\nd6 * half", "d6 * (1 + 1/2)"},
            {"d6 * 3 / 2", "4/2 * d6", "floor(5/2) * d6", "ceil(5/2)d20", "d6 + 1/2", "d6 / 2 * 3",
             "(n/2)d6 for n in 1..3"}},
           {"Roll20", {"1d20cs>=19 + 7", "d20cs20"}, {"2d20cs>=19", "(n)d6cs6 for n in 1..2"}},
           {"write count({",
            {"{3d6, 2d8} > 9", "{2d6!}>=4"},
            {"count({3d6, 2d8} > 9)", "{d6, d8}kh1 > 4", "{d6, d8} in 2..4"}},
           {"in {1,2}", {"count(4d6 == {1,2})"}, {"count(4d6 in {1,2})", "count(4d6 == 2)"}},
           {"# starts a comment", {"6#4d6d1", "3#d20"}, {"6 # 4d6", "6#four", "d6#4d6"}},
           {"d6 * 10 + d6", {"d66", "2d666"}, {"d(66)", "d60", "d{1..66}"}},
           {"product(", {"1d8 * 1d2"}, {"2 * d2", "d8 * 2", "(d8 > 4) * d2", "product(d8, d2)"}},
           {"write if", {"d6 >= 4 ? 1 : 0"}, {"Hit?: d6", "AC >= 15?: d20", "AC >= 15? (melee): d4"}},
           {"end the line before", {"d6\n  +3"}, {"d6\n+3", "d6 +\n  3", "  d6\n  -3", "d6\n  d8"}},
           {"set of faces", {"d6!!4!!6", "d6!5!6"}, {"d6!!{4,6}", "d6!!ro1"}},
       }) {
    for (auto const& text : doubtful) {
      CAPTURE(text);
      CHECK(support::ask(dice::day(), text).ok);
      CHECK_CONTAINS(said_of(text), remedy);
    }
    for (auto const& text : plain) {
      CAPTURE(text, said_of(text));
      CHECK(support::ask(dice::day(), text).ok);
      CHECK(!contains(said_of(text), remedy));
    }
  }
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
           {"2W6", "2d6"},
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
           {"count(4d6 in {1, 3, 5})", "4 * (d2 - 1)"},
           {"p <- 4d6kh3; count(p in {1, 6})", "p <- 4d6kh3; count(p == 1) + count(p == 6)"},
           {"5d6cs{2,6}f{1,3}", "5 * (d3 - 2)"},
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
