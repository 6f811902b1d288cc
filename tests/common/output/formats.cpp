#include "dice/cli/day.hpp"
#include "output/number_text.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using namespace tabletop;

namespace {

enum class Shown : std::uint8_t { Text, Json, Csv, Html, Svg };

std::string shown(std::string const& questions, Shown format, View view = View::Exactly) {
  std::string text;
  Write const write = [&](std::string_view part) { text += part; };
  std::unique_ptr<Report> report;
  Style style{view};
  style.day = "dice";
  switch (format) {
    case Shown::Text: report = text_report(write, view); break;
    case Shown::Json: report = json_report(write, style); break;
    case Shown::Csv: report = csv_report(write, view); break;
    case Shown::Html: report = std::ranges::find(formats(), "html", &Format::flag)->open(write, view); break;
    case Shown::Svg: report = svg_report(write, view, write); break;
  }
  support::Options options;
  options.reports = {report.get()};
  REQUIRE(support::ask(dice::day(), questions, options).ok);
  report->end();
  return text;
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t found = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

}  // namespace

TEST_CASE("show: a half is rounded up exactly, and a tiny chance keeps its size") {
  CHECK(percentage(23, 160) == "14.38%");
  CHECK(percentage(1, 32) == "3.13%");
  CHECK(percentage(3, 2'000'000) == "0.0002%");
  CHECK(square_root(Rational{1, 64}) == "0.13");
  // 500 times the logarithm of 6 is 389.0756.
  CHECK_CONTAINS(shown("chance(500d6 == 500)", Shown::Csv), ",8.40");
  CHECK_CONTAINS(shown("chance(500d6 == 500)", Shown::Csv), "e-390,1,");
  CHECK(!contains(shown("chance(415d6 == n) for n in 415..415", Shown::Svg), "nan"));
}

TEST_CASE("show: a chart has bars, percentages, fractions and statistics") {
  CHECK(shown("2d2", Shown::Text) ==
        "2d2\n"
        "2: #    25.00%  1/4\n"
        "3: ##   50.00%  1/2\n"
        "4: #    25.00%  1/4\n"
        "mean 3, standard deviation 0.71, range 2 to 4\n");
  CHECK_CONTAINS(shown("2d2", Shown::Text, View::AtLeast),
                 "2d2 (at least)\n2: ####     100%  1\n3: ###    75.00%  3/4\n");
  CHECK_CONTAINS(shown("2d2", Shown::Text, View::AtMost), "(at most)\n2: #      25.00%  1/4\n3: ###    75.00%  3/4\n");
  for (auto const& line : lines_of(shown("200d6", Shown::Text))) CHECK(line.text.size() <= 100);
}

TEST_CASE("show: only the impossible is 0%, and only the certain 100%") {
  BigInt const huge = BigInt{1} << 4000;
  CHECK(percentage(0, huge) == "0%");
  CHECK(percentage(1, huge) == "<0.0001%");
  CHECK(percentage(1, 100000) == "0.0010%");
  CHECK(percentage(huge - 1, huge) == ">99.99%");
  CHECK(percentage(huge, huge) == "100%");
  CHECK(decimal(Rational{-2, 3}, 2) == "-0.67");
  CHECK(decimal(Rational{-1, 1000}, 2) == "0");
  CHECK(decimal(Rational{9007199254740993}, 2) == "9007199254740993");
}

TEST_CASE("show: a sweep of single values is one table") {
  CHECK(shown("chance(d4 >= n) for n in 1..2\nmean(d(n)) for n in {2, 11}", Shown::Text) ==
        "chance(d4 >= n)\nn  chance  exactly\n1    100%        1\n2  75.00%      3/4\n\n"
        "mean(d(n))\n n   value  exactly\n 2  1.5000      3/2\n11  6.0000        6\n");
}

TEST_CASE("show: JSON") {
  CHECK(shown("\"é\\\x1B: d2\nmean(2d6)\nd2 == z2\nchance(d2 >= n) for n in {2}", Shown::Json, View::AtLeast) ==
        R"json({"day": "dice", "answers": [
  {"label": "\"\u00e9\\\u001b", "outcomes": [{"outcome": 1, "probability": "1/2", "at_least": "1"}, {"outcome": 2, "probability": "1/2", "at_least": "1/2"}]},
  {"label": "mean(2d6)", "value": "7"},
  {"label": "d2 == z2", "value": false, "tie": "1/4"},
  {"label": "chance(d2 >= n) for n = 2", "for": {"n": 2}, "value": "1/2"}]}
)json");
}

TEST_CASE("show: CSV has one row for each outcome, and no live formula") {
  CHECK(shown("-d2\n=cmd(\"a,b\"): chance(d4 > 1)\n@x: mean(d2)", Shown::Csv) ==
        R"csv(label,outcome,probability,numerator,denominator
"'-d2",-2,0.5,1,2
"'-d2",-1,0.5,1,2
"'=cmd(""a,b"")",,0.75,3,4
"'@x",1.5,,3,2
)csv");
  CHECK_CONTAINS(shown("d4", Shown::Csv, View::AtMost),
                 "denominator,at_most\n\"d4\",1,0.25,1,4,0.25\n\"d4\",2,0.25,1,4,0.5\n");
}

TEST_CASE("show: SVG overlays distributions and keeps labels as text") {
  std::string const svg = shown("<script>&\x01: 3d6\nd20\nchance(d6 > 2)\nchance(d6 > n) for n in 1..3", Shown::Svg);
  CHECK_CONTAINS(svg, "&lt;script&gt;&amp;\\x01");
  CHECK(!contains(svg, "<script"));
  CHECK(occurrences(svg, "<polyline") == 5);  // two curves, each again in their legend, and one alone
  CHECK_CONTAINS(svg, ">66.67%<");

  for (std::string const questions :
       {"5", "d2", "1000d6", "d50000", "9223372036854775807 - d2", "mean(0) for n in {1}"}) {
    std::string const picture = shown(questions, Shown::Svg);
    CHECK((!contains(picture, "nan") && !contains(picture, "inf")));
    CHECK(picture.size() < 100000);
  }
  CHECK_CONTAINS(shown("d(n) for n in 1..30", Shown::Svg), "leaves out 2 of the answers");
}

TEST_CASE("show: the answer comes first, with its fraction or its odds if they are short") {
  CHECK(shown("a: d20 > 9\nb: mean(4d6kh3)\nc: chance(3d6 == 18)\nd: 10d6 >= 59 and true\ne: chance(40d6 >= 41)\n"
              "f: -1/37\ng: mean(2d6)\nh: chance(500d6 == 500)\ni: 1/3000000\nj: r <- d6; not r == 7",
              Shown::Text) ==
        "a: 55.00% (11/20)\nb: 12.2446 (15869/1296)\nc: 0.46% (1 in 216)\nd: <0.0001% (about 1 in 5,496,925)\n"
        "e: >99.99%\nf: -0.027027 (-1/37)\ng: 7\nh: <0.0001% (about 1 in 1.19e+389)\ni: 0.00000033333 (1/3000000)\nj: "
        "100%\n");
  CHECK_CONTAINS(shown("d20 > 9", Shown::Csv), "\"d20 > 9\",0,0.45,9,20\n");
}

TEST_CASE("show: a rounded value does not pass for a whole one, nor a small chance for none") {
  CHECK(shown("A: 10 - mean(sum(50d2) == 100)", Shown::Text) == "A: 10.0000\n");
  CHECK(number_text(Rational{BigInt{1} << 60, (BigInt{1} << 60) + 1}, 1e-9) == "1");  // programs read the bound
  CHECK(percentage(1, 40'000, 1e-9) == "≈0.0025%");
  CHECK_CONTAINS(shown("options(choose_min(2d6, d12))", Shown::Svg), ">d12 (chosen)<");
}

TEST_CASE("show: options are one table, best first, and a sweep over rolls names them") {
  CHECK(shown("Low: options(choose_min(d(n) for n in {6, 2}))\nx > 1 for x in {d2, d4}", Shown::Text) ==
        "Low\noption   value  exactly\nn = 2   1.5000      3/2  <- chosen\nn = 6   3.5000      7/2\n\n"
        "x > 1\nx   chance  exactly\nd2  50.00%      1/2\nd4  75.00%      3/4\n");
}

TEST_CASE("show: one distribution is bars, a sweep of names is stacked, and a legend has only what differs") {
  CHECK_CONTAINS(shown("2d6", Shown::Svg), "class=\"bars\"");
  std::string const curves = shown("(n)d6 + k for k in {1}, n in 1..3", Shown::Svg);
  CHECK(occurrences(curves, "(n)d6") == 1);
  CHECK_CONTAINS(curves, ">n = 2<");
  std::string const stacks = shown(R"(d{(n) of "a", 1 of "b"} for n in {1, 3})", Shown::Svg);
  CHECK(occurrences(stacks, "font-weight") == 1);  // the title of its one panel
  CHECK_CONTAINS(stacks, ">75%</text>");
}

TEST_CASE("show: users' text stays text in every format") {
  std::string const questions =
      "<b>&\x1B: d{\"<i>\", \"=x\"}\n<b>: x == \"<i>\" for x in {d{\"<i>\"}, \"=y\"}\n"
      "<b>: options(choose_max(d{\"<i>\"} == \"<i>\", 0))\n<b>: roll(d{\"<i>\"})";
  for (Shown const format : {Shown::Html, Shown::Svg}) {
    std::string const text = shown(questions, format);
    CHECK_CONTAINS(text, "&lt;b&gt;&amp;\\x1B");
    CHECK((!contains(text, "<b>") && !contains(text, "<i>")));
  }
  CHECK(!contains(shown(questions, Shown::Text), "\x1B"));
  CHECK_CONTAINS(shown("d2", Shown::Html), R"(<tr><th scope="row">2</th><td>50.00%</td></tr>)");
}
