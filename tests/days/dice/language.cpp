// The dice language as text: what it means, what it notes and what it refuses.
#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using Texts = std::vector<std::string>;
using Pairs = std::vector<std::pair<std::string, std::string>>;

namespace {

support::Reply ask(std::string const& text, double effort = 1) {
  support::Options options;
  options.effort = effort;
  return support::ask(dice::day(), text, options);
}

std::string repeated(std::string const& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace

TEST_CASE("dice: spellings that mean the same") {
  for (auto const& [text, same] :
       Pairs{{"d%", "d100"},
             {"2dF", "2d3 - 4"},
             {"dFro(-1)", "d{-1..1}ro<=(-1)"},
             {"z(4)", "d{0..1, 2, 3}"},
             {"d010", "d10"},
             {"4D6K3", "4d6dl1"},
             {"4d6d", "4d6kh3"},
             {"{d6, d6, d6}d1", "3d6kh2"},
             {"2d6kh9", "2d6"},
             {"d6!-1", "(d6!) - 1"},
             {"d6ro=1", "d6ro<=1"},
             {"(d4)d6", "d4 * d6"},
             {"max(1, 2)d6", "2d6"},
             {"(-2)d6", "-d6 - d6"},
             {"pool(2, 2d2)kh1", "max(2d2, 2d2)"},
             {"{3d2}rr<=4", "d{5, 5, 5, 6}"},
             {"(d6 - 4) / 2", "d{-2, -1, -1, 0, 0, 1}"},
             {"d4 % -3", "d{-2, -1, 0, -2}"},
             {"floor(d4 / 2)", "d4 / 2"},
             {"subst(1, d4, d4)", "d4ro1"},
             {"1 + 2 * 3 - -1", "8"},
             {"not 1 > 2 and true or false", "1"},
             {"2 <= d4 <= 3", "z2"},
             {"(d2 == 2)", "z2"},
             {"count(2 < 3d4 <= 4)", "3z2"},
             {"(d6 − 1 × 2 ≥ 3) ≠ 0", "d6 >= 5"},
             {"nth(2d6, 3) + highest(0d6) + largest_set(0d6)", "0"},
             {"x <- d6; x - x", "0"},
             {"x <- d2; 2 * x", "d2 * 2"},
             {"x <- d2; x <- x + x; x", "d2 * 2"},
             {"x <- z2; x != 0 and 1 / x == 1", "z2"},
             {"if 1 > 2 then d0 else 3", "3"},
             {"x <- d2; {x, 3}kl1 - x", "0"},
             {"dex = d4\ndc = dex\ndfire = dc\ndfire", "d4"},
             {"max = 2\nmax(max, 1)", "2"},
             {"x = d2\nx + x", "2d2"},
             {"f(x) = x + x\nf(d2)", "d2 * 2"},
             {"f(die x) = x + x\nf(d2)", "2d2"},
             {"f(die) = die + die\nf(d2)", "d2 * 2"},
             {"f(die p) = highest(p ++ p)\nf(2d4)", "4d4kh1"},
             {"a = b\nb = 1\nb = 2\na", "2"},
             {"p = 4d6\n(p)kh3", "4d6kh3"},
             {"f(p, n) = if n == 0 then highest(p) else g(p, n - 1)\ng(p, n) = f(p, n)\ng(2d4, 3)", "2d4kh1"},
             {"f(n) = if n < 2 then n else f(n - 1) + f(n - 2)\nf(80)", "23416728348467685"},
             {"x = (1 +\n\n# why\n2\n) *\nd%\nx", "3d100"},
             {"if d2 == 1\nthen 1\nelse\n2", "d2"},
             {"Don't (2\" axe: d2", "d2"},
             {repeated("1 + ", 100000) + "1", "100001"},
             {repeated("d2 + ", 2999) + "d2", "3000d2"},
             {repeated("if false then 0 else ", 500) + "7", "7"},
             {repeated("(", 200) + "1" + repeated(")", 200), "1"}}) {
    CAPTURE(text.substr(0, 100));
    auto const reply = ask(text);
    CHECK((reply.ok && reply.answers.size() == 1));
    CHECK(reply.odds() == ask(same).odds());
  }
}

TEST_CASE("dice: questions, labels and sweeps") {
  CHECK(ask("chance(2d6 == 2d6)\nmean(2d6)\nvariance(2d6)\nd6 + d6 == 2d6\n2d6 != d6 * 2").values() ==
        Texts{"73/648", "7", "35/6", "true", "true"});
  auto const swept = ask("a = 9\nf(x) = a * x\nHit It: mean(f(b)) for a in 1..2, b in {5, a..2}\nmean( a )  # why");
  CHECK(swept.values() == Texts{"5", "1", "2", "10", "4", "9"});
  CHECK(swept.labels().at(1) == "Hit It for a = 1, b = 1");
  CHECK(swept.labels().at(5) == "mean( a )");
}

TEST_CASE("dice: a seed repeats the rolls") {
  auto const rolls = [](support::Int seed) {
    support::Options options;
    options.flags = {{"seed", seed}};
    auto const reply = support::ask(dice::day(), "roll(d6, 50)\ntally(d2, 1000)", options);
    auto const& counts = std::get<tabletop::Tally>(reply.answers.at(1).value).counts;
    CHECK(counts.at(1) + counts.at(2) == 1000);
    return std::get<tabletop::Samples>(reply.answers[0].value).values;
  };
  CHECK(rolls(1) == rolls(1));
  CHECK(rolls(1) != rolls(2));
  CHECK(std::ranges::all_of(rolls(3), tabletop::between(1, 6)));
}

TEST_CASE("dice: doubtful text is an error that names the remedy") {
  for (auto const& [text, remedy] : Pairs{{"d6r1", "ro to reroll once, or rr"},
                                          {"d6!=3", "d6!3"},
                                          {"2d6kh1!=3", "d6 != 3"},
                                          {"1d4d6", "(d4)d6"},
                                          {"2d4dF", "(d4)d6"},
                                          {"count(3d6 + 2d8 >= 5)", "++"},
                                          {"(3d6 + 2d8)kh2", "++"},
                                          {"{4d6}kh3", "++"},
                                          {"highest(5)", "++"},
                                          {"d6 ++ 2", "braces"},
                                          {"(4d6)d1", "dl1"},
                                          {"p <- 4d6; (p)d1", "dl1"},
                                          {"pool(4, d6)d2", "dl1"},
                                          {"stat = 3\nstatt", "'stat'"},
                                          {"f(bonus) = bonsu\nf(1)", "'bonus'"},
                                          {"hihgest(2d6)", "'highest'"},
                                          {"(2d6)!", "{2d6}!"},
                                          {"(2d6)min2", "{2d6}!"},
                                          {"d(d4)", "<-"},
                                          {"- 1", "end the line before"},
                                          {"d6rr<7", "every face"},
                                          {"d1!", "every face"},
                                          {"d6!>=10", "no face"},
                                          {"d6ro7", "no face"},
                                          {"d0", "no faces"},
                                          {"d6 / z2", "zero"},
                                          {"d6 % 0", "zero"},
                                          {"4d6kh(-1)", "negative"},
                                          {"(d4 - 2)d6kh1", "negative"},
                                          {"highest((-1)d6)", "negative"},
                                          {"chance(2d6)", "condition"},
                                          {"d6 and true", "condition"},
                                          {"5d8cs", "condition"},
                                          {"5d8cs>=5kh1", "comes last"},
                                          {"ceil(d6 / 2 + 1)", "only a division"},
                                          {"ceil(7 / 2 / 3)", "one division"},
                                          {"d20 = 20", "dice cannot be names"},
                                          {"if = 2", "word of the language"},
                                          {"s = d6\nmean(s) = 3", "built-in"},
                                          {"abs(mean(d6))", "is a question"},
                                          {"x = mean(d6)\nx", "is a question"},
                                          {"x = x + 1\nx", "uses itself"},
                                          {"chance(d6 = 6)", "'=='"},
                                          {"d6<-1", "'< -'"},
                                          {"d6 * 1.5", "whole numbers"},
                                          {"3 d6", "touches its die"},
                                          {"1 + if true then 1 else 2", "brackets"},
                                          {"f(a) = a\nf(1, 2)", "f(a)"},
                                          {"max(3d6)", "highest"},
                                          {"d(n) for n in {0}", "for n = 0"},
                                          {"(d6\nd4", "lines 1 to 2"},
                                          {"9223372036854775807 + d6", "overflow"},
                                          {"99999999999999999999", "64 bits"},
                                          {"\xC9p\xE9\x65: d8", "UTF-8"}}) {
    auto const reply = ask(text);
    CAPTURE(text);
    CHECK((!reply.ok && reply.answers.empty()));
    CHECK_CONTAINS(reply.said, remedy);
    CHECK(reply.errors().size() == 1);
    for (auto const& error : reply.errors()) CHECK(error.starts_with("input:"));
  }
}

TEST_CASE("dice: a failed line stops only what depends on it") {
  auto const reply =
      ask("x = 1\ny = 2\nx = 3 +* 4\nmean(x)\nmean(y)\nx = 5\nmean(x)\n(1\ny = 6\nA: mean(y)\nB: mean(7)");
  CHECK(reply.values() == Texts{"2", "5", "7"});
  CHECK_CONTAINS(reply.said, "input:4:6: error: 'x' depends on line 3");
}

TEST_CASE("dice: each limit is named") {
  for (auto const& [text, limit] :
       Pairs{{"d4294967302", "outcome limit"},
             {"100000d100kh50000", "memory limit"},
             {"f(n) = f(n + 1)\nf(0)", " limit"},
             {repeated("(", 201) + "1" + repeated(")", 201), "nesting limit"},
             {repeated("-", 5000) + "1", "nesting limit"},
             {repeated("x <- 1; ", 5000) + "1", "nesting limit"},
             {"d6 for a in 1..1000, b in 1..1000", "answers in a run"},
             {"f(n) = " + repeated("abs(", 190) + "f(n + 1)" + repeated(")", 190) + "\nf(0)", "stack limit"},
             {"9d6" + repeated("kh9", 5000), " limit"},
             {"(" + repeated(std::string(1000, ' ') + "1 +\n", 1100), "length limit"},
             {"tally(d6, 9999999999)", "work limit"},
             {repeated("?\n", 2000) + "d6", "limit of 1000 errors"}}) {
    auto const reply = ask(text);
    CAPTURE(text.substr(0, 100));
    CHECK(reply.answers.empty());
    CHECK(contains(reply.said, limit));
  }
  CHECK_CONTAINS(ask("p <- 200d100; highest(p, 77) - lowest(p, 3)", 0.05).said, "work limit");
}

TEST_CASE("dice: a sweep has one budget, and keeps what does not depend on it") {
  auto const heavy = ask("median((n)d100) for n in 100..9999\nmean(d6)", 0.02);
  CHECK_CONTAINS(heavy.said, "work limit");
  CHECK(heavy.answers.size() < 100);
  CHECK(heavy.values().front() == "5050");
  CHECK(heavy.values().back() == "7/2");
  CHECK(ask("chance(30d100kh15 >= t) for t in 1000..1099", 0.02).answers.size() == 100);

  // A swept name can hide behind recipes and calls, whether they are worked out or remembered.
  CHECK(ask("r = (n)d2\nf(x) = x + r\ng(x) = f(x)\nmean(f(1) + g(1) + d3 + n) for n in 1..3").values() ==
        Texts{"8", "12", "16"});
  CHECK(ask("f(x) = if x == 0 then n else f(x - 1)\nmean(x <- d2; x * x + f(m)) for n in {1, 5}, m in 1..2").values() ==
        Texts{"7/2", "7/2", "15/2", "15/2"});
}

TEST_CASE("dice: real work stays well inside the budget") {
  for (std::string const text :
       {"chance(1000d100 >= 50000)", "100d100kh50", "10d10", "x <- 100d6; if x > 350 then x else 0", "20d10!kh5",
        "100d10!cs>=8", "p <- 20d20; highest(p) - lowest(p)", "p <- 40d10; count(p == highest(p))",
        "(10d6 ++ 10d8 ++ 10d10)kh5", "f(a, b, c, d) = a + b + c + d\nf(10d10, 10d10, 10d10, 10d10)",
        "top(p) = (p)kh3\ntop(100d6)", "50d20kh25 ++ d6", "50d20kh25min2", "largest_set(23d365)", "30d20dh5dl5"}) {
    CAPTURE(text);
    CHECK(ask(text, 0.25).ok);
  }
}
