// --table, --summary and folded tails, worked by hand.
#include <tabletop/text.hpp>

#include "cards/cli/day.hpp"
#include "dice/cli/day.hpp"
#include "output/formats.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using namespace tabletop;

namespace {

Style table_style(View view = View::Exactly, std::size_t width = 80) {
  Style style{view};
  style.table = true;
  style.width = width;
  return style;
}

std::string laid_out(std::string const& questions, Style const& style, bool as_csv = false,
                     Day const& day = dice::day()) {
  std::string text;
  Write const write = [&](std::string_view part) { text += part; };
  auto const report = (as_csv ? csv_report : text_report)(write, style);
  support::Options options;
  options.reports = {report.get()};
  REQUIRE(support::ask(day, questions, options).ok);
  report->end();
  return text;
}

}  // namespace

TEST_CASE("table: a column has a cumulative chance even for an outcome that it lacks") {
  CHECK(laid_out("d2 * 2\nz2 + 2", table_style(View::AtMost)) ==
        "at most  d2 * 2  z2 + 2\n"
        "      2  50.00%  50.00%\n"
        "      3  50.00%    100%\n"
        "      4    100%    100%\n");
  // Only the first hand can be a flush, and only the second a straight: 9 and 8 of the 48 cards.
  std::string const hands = laid_out("hold 2H 5H 9H KH\ndraw 1: poker\nhold\nhold 5H 6S 7C 8D\ndraw 1: poker",
                                     table_style(View::AtLeast), true, cards::day());
  CHECK_CONTAINS(hands, fmt::format("\"Straight\",0.1875,{}\n\"Flush\",0.1875,0\n", 1.0 / 6));
}

TEST_CASE("table: names share a table only where they overlap, and tuples stay in order") {
  CHECK(laid_out("A: d{\"x\",\"y\"}\nB: d{\"z\"}\nC: d{\"Y\"}\nT: d{(2,0),(0,1)}\nU: d{(1,1),(2,0)}", table_style(),
                 true) ==
        "\"outcome\",\"A\",\"C\"\n\"x\",0.5,0\n\"y\",0.5,1\n\n\"outcome\",\"B\"\n\"z\",1\n\n"
        "\"outcome\",\"T\",\"U\"\n\"(0, 1)\",0.5,0\n\"(1, 1)\",0,0.5\n\"(2, 0)\",0.5,0.5\n");
}

TEST_CASE("table: sweeps make grids and columns, and lose no answer") {
  CHECK(laid_out("chance(d4 > a + b) for a in 1..2, b in a..2", table_style()) ==
        "chance(d4 > a + b)\n"
        "a   b = 1   b = 2\n"
        "1  50.00%  25.00%\n"
        "2              0%\n");
  CHECK(laid_out("=X: mean(d(n)) for n in {1, 3}\n=X: mean(n + d3) for n in {3, 3}", table_style(), true) ==
        "\"n\",\"'=X\",\"'=X (2)\"\n1,1,\n3,2,5\n3,,5\n");
}

TEST_CASE("table: it fits the width, whatever the labels") {
  std::string const questions =
      "k + 2d6 for k in 0..12\n" + std::string(150, 'x') + ": d4\n" +
      "攻撃 攻撃 攻撃 攻撃 攻撃 攻撃 攻撃 攻撃 攻撃 攻撃攻撃攻撃攻撃攻撃攻撃攻撃攻撃攻撃攻撃攻撃攻撃: d6\n"
      "chance((n)d6 >= t) for n in 1..3, t in 1..30\nd{\"" +
      std::string(90, 'y') + "\"}";
  for (std::size_t const width : {40U, 61U, 80U}) {
    Style style = table_style(View::Exactly, width);
    style.summary = true;
    std::string const text = laid_out(questions, style);
    for (auto const& line : lines_of(text)) CHECK(display_width(line.text) <= width);
    CHECK_CONTAINS(text, "[15]");
    CHECK_CONTAINS(text, "t = 30");
    CHECK(std::ranges::count(text, 'x') >= 300);  // the long label is whole in the legend and in the summary
  }
}

// The chance of k heads among 40 coins is C(40, k) / 2^40. It is below one in a million for k up to 5, and those six
// add up to 760099 / 2^40.
TEST_CASE("table: a long tail folds into its total, but not on a pipe or for a spreadsheet") {
  std::string const table = laid_out("40z2", table_style());
  CHECK_CONTAINS(table, "   0..5  <0.0001%\n      6   0.0003%\n");
  CHECK_CONTAINS(table, "     34   0.0003%\n 35..40  <0.0001%\n");
  CHECK_CONTAINS(laid_out("40z2", table_style(View::AtLeast)), "    0..5      100%\n");
  CHECK(lines_of(laid_out("40z2", table_style(), true)).size() == 42);

  Style terminal;
  terminal.on_terminal = true;
  CHECK(lines_of(laid_out("40z2", terminal)).size() == 33);
  CHECK_CONTAINS(laid_out("40z2", terminal), "<0.0001%\nmean 20, standard deviation 3.16, range 0 to 40\n");
  CHECK(lines_of(laid_out("40z2", {})).size() == 43);
  CHECK(lines_of(laid_out("24z2", terminal)).size() == 27);  // its tails are short
  CHECK_CONTAINS(laid_out("A: if d100 == 1 then d100000 else 0", table_style()), "1..100000   1.00%\n");
}

TEST_CASE("table: a summary has a row for each distribution, endless or not") {
  Style style;
  style.summary = true;
  CHECK(laid_out("t() = if d2 == 1 then 1 else 1 + t()\nt()\nchance(d2 == 1)\nA: d4\nA: -d3", style) ==
        "chance(d2 == 1): 50.00% (1/2)\n\n"
        "answer   mean  std dev  least  median  greatest\n"
        "t()      2.00     1.41      1       1   endless\n"
        "A        2.50     1.12      1       2         4\n"
        "A       -2.00     0.82     -3      -2        -1\n");
  support::Shell const shell;
  CHECK_CONTAINS(shell.run("dice -e d4 --summary --json").out,
                 R"("summary": {"mean": "5/2", "variance": "5/4", "least": 1, "median": 2, "greatest": 4})");
  CHECK_CONTAINS(shell.run("dice -e d4 --table --json").err, "--json has none");
  CHECK_CONTAINS(shell.run("dice a.txt --summary --record").err, "show no answer");
}

TEST_CASE("chart: sweeps over one name share a panel, where their curves are named in full") {
  support::Shell const shell;
  std::string const svg =
      shell
          .run(
              "dice -e 'A: mean(d(n)) for n in 1..3' -e 'B: mean(d(n) + k) for k in 1..2, n in 1..3' "
              "-e 'C: chance(d6 > n) for n in 1..3' -e 'D: mean(d(m)) for m in 1..3' --svg -")
          .out;
  std::vector<std::string> titles;
  for (auto const& line : lines_of(svg)) {
    if (contains(line.text, "bold")) titles.push_back(line.text.substr(line.text.find('>') + 1));
  }
  CHECK(titles == std::vector<std::string>{"Values by n</text>", "C</text>", "D</text>"});
  CHECK_CONTAINS(svg, ">B for k = 2<");
}

TEST_CASE("chart: a narrow one keeps its text within its width") {
  support::Shell const shell;
  std::string const label(100, 'x');
  std::string const svg = shell.run(fmt::format("dice -e '{}: d6' --svg - --svg-width 300", label)).out;
  CHECK_CONTAINS(svg, R"(width="300")");
  CHECK_CONTAINS(svg, "xx…xx");
  CHECK(!contains(svg, std::string(15, 'x')));  // each half of a title has about 110 pixels
  CHECK_CONTAINS(shell.run("dice -e d6 --svg - --svg-width 299").err, "from 300 to 4000");
}
