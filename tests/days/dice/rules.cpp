// Rules that repeat, choose, condition and oppose. random.cpp holds small ones against listing every roll.
#include <fmt/ranges.h>

#include "dice/cli/day.hpp"
#include "dice/parse/builtin.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/shell.hpp"

namespace {

using support::Int;
using Strings = std::vector<std::string>;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string const boom = "boom() = r <- d6; if r == 6 then r + boom() else r\n";

support::Reply reply_to(std::string const& text, double effort = 1) {
  support::Options options;
  options.effort = effort;
  return support::ask(dice::day(), text, options);
}

/// The lines agree in their last answers.
void check_same(Cases const& cases) {
  for (auto const& [text, same] : cases) {
    auto const reply = reply_to(text);
    CAPTURE(text, reply.said);
    REQUIRE(reply.ok);
    CHECK(reply.odds(reply.answers.size() - 1) == reply_to(same).odds());
  }
}

}  // namespace

TEST_CASE("dice: rules that repeat, against closed forms") {
  // A fair walk from k that stops at 0 or n ends at n with chance k/n, after k(n-k) steps on average. Their variance is
  // k(n-k)(k*k + (n-k)*(n-k) - 2)/3.
  for (auto const& [k, n] : std::vector<std::pair<Int, Int>>{{1, 2}, {3, 7}, {5, 40}, {2, 1500}}) {
    auto const reply =
        reply_to(fmt::format("top(x) = if x == 0 or x == {1} then x > 0 else top(x + d{{-1,1}})\n"
                             "time(x) = if x == 0 or x == {1} then 0 else time(x + d{{-1,1}}) + 1\n"
                             "chance(top({0}))\nmean(time({0}))\nvariance(time({0}))",
                             k, n));
    CHECK(reply.values() == Strings{support::fraction(k, n).get_str(), std::to_string(k * (n - k)),
                                    std::to_string(k * (n - k) * (k * k + (n - k) * (n - k) - 2) / 3)});
  }
  // The tries for one success in 6 have the mean 6 and the variance 30, and (5/6)^n is below 1/2 from 4, and 1/10
  // from 13.
  CHECK(reply_to("t() = if d6 == 6 then 1 else 1 + t()\nmean(t())\nvariance(t())\nmedian(t())\npercentile(t(), 90)\n"
                 "percentile(t(), 0)\nmean(pool(d3, t()) - d2)\nvariance(pool(1000000, t()))\nchance(t() in {2, 3})")
            .values() == Strings{"6", "30", "4", "13", "1", "21/2", "30000000", "55/216"});
  // To collect all six faces takes 6 * (1 + 1/2 + ... + 1/6) rolls.
  CHECK(reply_to("all(n) = if n == 6 then 0 else 1 + all(n + (d6 > n))\nmean(all(0))").values() == Strings{"147/10"});
}

TEST_CASE("dice: a call comes back through every result position, and whatever its arguments are") {
  check_same({
      {"f() = r <- d4; r == 1 or (r == 2 and f())\nf()", "d3 <= 1"},
      {"a = f()\nf() = if d2 == 1 then d4 else a\na", "d4"},
      {"f(n) = if d2 == 1 then n else f((n + d2) % 3)\nf(0)", "d{0,0,0,1,2}"},
      {"f(p) = if largest_set(p) == 2 then p else f(2d4)\nhighest(f(2d4))", "d4"},
      {"f(k) = p <- k ++ (2 - size(k))d2; if p == 4 then 0 else 1 + f((p)kh(count(p == 2)))\nmin(f(0d2), 2)",
       "d{0,0,0,0,1,1,1,1,1,2,2,2,2,2,2,2}"},
      {"f(n) = if n == 0 then 0 else if d2 == 1 then f(n) else f(n - 1) - d4\nf(3)", "-3d4"},
      {"f(n) = if n == 0 then (0, 0) else d{(1, 0), (0, 2)} + f(n - 1)\nf(3)", "3d{(1, 0), (0, 2)}"},
      {"f(n) = if n == 0 then d4 else 1 + f(n - 1)\nf(5000)", "d4 + 5000"},
      {boom + "best(die x) = min(x, 8) + min(x, 8)\nbest(boom())", "min(d6!!, 8) + min(d6!!, 8)"},
      {boom + "3 <= boom() + boom() <= d20", "3 <= 2d6!! <= d20"},
      {"t(n) = if n == 0 then 1 else if d2 == 1 then 0 else t(n) + t(n - 1)\nmin(t(1), 2)", "d{0,0,1,2}"},
      {"t(n) = if n == 0 then 1 else if d2 == 1 then 0 else t(n - 1) + t(n)\nmin(t(2), 1)", "d3 <= 1"},
  });
}

TEST_CASE("dice: a mean is infinite just when a rule multiplies at least as fast as it ends") {
  // With the factor k, the mean m is 2/3 + k * m / 3.
  auto const mean_with = [](std::string const& factor) {
    return support::ask(dice::day(), fmt::format("f() = if d3 > 1 then 1 else g() * {}\ng() = f()\nmean(f())", factor));
  };
  CHECK(mean_with("2").values() == Strings{"2"});
  CHECK(mean_with("-2").values() == Strings{"2/5"});
  for (std::string const factor : {"3", "4", "-3"}) CHECK_CONTAINS(mean_with(factor).said, "infinite");
}

TEST_CASE("dice: a choice is as good as the best of all policies") {
  // A player throws two d3, sees them, and throws any of them again. A policy says which, for each of the nine throws.
  auto const score = [](Int a, Int b) { return a == b ? 5 : std::abs(a - 2 * b); };
  Int best = 0;
  for (Int policy = 0; policy < 1 << 18; ++policy) {
    Int total = 0;
    for (Int world = 0; world < 81; ++world) {
      Int const again = policy >> 2 * (world % 9) & 3;
      Int const a = ((again & 1) != 0 ? world / 9 : world) % 3 + 1;
      Int const b = ((again & 2) != 0 ? world / 27 : world / 3) % 3 + 1;
      total += score(std::min(a, b), std::max(a, b));
    }
    best = std::max(best, total);
  }
  CHECK(reply_to("score(p) = if largest_set(p) == 2 then 5 else abs(lowest(p) - highest(p) * 2)\n"
                 "mean(p <- 2d3; choose_max(score(k ++ (2 - size(k))d3) for k in subsets(p)))")
            .values() == Strings{support::fraction(best, 81).get_str()});

  // Up to three throws of a d4, of which the last counts. A policy is the faces on which to stop, for each of two
  // throws.
  Int least = std::numeric_limits<Int>::max();
  for (Int policy = 0; policy < 256; ++policy) {
    Int total = 0;
    for (Int world = 0; world < 64; ++world) {
      Int const second = (policy >> (4 + world / 4 % 4) & 1) != 0 ? world / 4 % 4 : world / 16;
      total += 1 + ((policy >> world % 4 & 1) != 0 ? world % 4 : second);
    }
    least = std::min(least, total);
  }
  CHECK(reply_to("go(n) = r <- d4; if n == 1 then r else choose_min(r, go(n - 1))\nmean(go(3))").values() ==
        Strings{support::fraction(least, 64).get_str()});
}

TEST_CASE("dice: large pools go face by face, whether or not they are looked at again") {
  // Of 40 dice, each face shows 40/10 on average, and 30d6 less 30d6 leaves as many on one side as on the other.
  CHECK(reply_to("mean(p <- 40d10; sum(product(f, count(p == f)) for f in 1..10))\n"
                 "mean(p <- 16d10; sum(count(p == f) * 2 for f in 1..9) + count(p == 10) * 2)\n"
                 "mean(p <- 12d10; sum((count(p == f))d4 for f in 1..5))\n"
                 "mean((w, l, t) <- duel(20d6, 20d6); w - l)")
            .values() == Strings{"220", "32", "15", "0"});
  check_same({
      {"p <- 14d6; max(count(p == f) for f in 1..6) + count(p > 4)", "p <- 14d6; largest_set(p) + count(p > 4)"},
      {"p <- 14d6kh9; if count(p == 6) > 0 then sum(6 / count(p == f) for f in 6..6) else 0",
       "n <- count(14d6kh9 == 6); if n > 0 then 6 / n else 0"},
      {"size(without(12d6, 10d6))", "a <- 12d6; b <- 10d6; 12 - sum(min(count(a == f), count(b == f)) for f in 1..6)"},
      {"duel(7d6, 5d{1,3,3,8})", "duel(7d6dl0, 5d{1,3,3,8})"},
      {"p <- 7d4; sum(count(p == f) / 2 for f in 1..5)", "p <- 7d4; sum(count(p == f) / 2 + f - f for f in 1..5)"},
      {"p <- 4d4; q <- 2d4; sum(min(count(p == f), count(q == f)) + size(q) - 2 for f in 1..4)",
       "4 - size(without(4d4, 2d4))"},
      {"(w, l, t) <- duel(5d6, 4d8); w", "(w, l, t) <- duel(5d6, 4d8); 4 - l - t"},
      {"n <- d2; (w, l, t) <- duel(5d6, 4d8kh3); l + n", "n <- d2; (w, l, t) <- duel(5d6, 4d8kh3); 3 - w - t + n"},
      {"p <- 3d2; sum((count(p == f), f) for f in 1..2)", "(3, 3)"},
      {R"(p <- 4d{"a", "b", "c"}; sum(count(p == f) for f in {"a", "c"}))", "count(4d3 <= 2)"},
  });
}

TEST_CASE("dice: new words are not reserved, and given carries a statement on") {
  CHECK(reply_to("given = 2\nsum = 3\nx = given\ngiven + 1\nf(size) = size(2d6) + size\nmean(f(sum))\n"
                 "g(y) = duel(y)\nduel(y) = y\nmean(g(x))")
            .values() == Strings{"(not a single value)", "5", "2"});
  check_same({
      {"r <- d6; r given\n  r > 4", "d2 + 4"},
      {"r <- d6; r\n  given r > 4", "d2 + 4"},
      {"x = d{\"if\", \"(\"}\n5\" gun: x in {\"(\"}", "z2"},
  });
}

TEST_CASE("dice: tables, weights and loops mean what their long forms do") {
  check_same({
      {R"(table(2d6 + 1, 3..6 -> "miss", 7..9 -> "mixed", else -> "hit"))",
       R"(r <- 2d6 + 1; if r <= 6 then "miss" else if r <= 9 then "mixed" else "hit")"},
      {"table(d6, {1..2, 6} -> d4, 7 -> 1 / 0, else -> 0)", "if d2 == 1 then d4 else 0"},
      {"d{3 of 1..2, 0 of 4, 6}", "d{1, 1, 1, 2, 2, 2, 6}"},
      {"sum(x * y for x in 1..3, y in x..3)", "25"},
      {"p <- 2d6; sum(f for f in 1..6 if count(p == f) >= 2)", "a <- d6; b <- d6; if a == b then a else 0"},
      {"p <- 2d4; sum(x * x for x in p)", "a <- d4; b <- d4; a * a + b * b"},
      {"p <- 2d6; highest(pool(min(x + 1, 6) for x in p))", "min(2d6kh1 + 1, 6)"},
      {"sorted(2d3)", "a <- d3; b <- d3; (min(a, b), max(a, b))"},
      {"f() = if d2 == 1 then 1 else 1 - f()\nf()", "d{0, 1, 1}"},
  });
  CHECK_CONTAINS(reply_to("table(d6, 1..3 -> 0, 3..6 -> 1)").said, "1..3");
  CHECK_CONTAINS(reply_to("table(d6, 1..5 -> 0)").said, "no row");
  CHECK(reply_to("d6 for n in 3..1").ok);
}

// A roll costs 1. To stop at 4 or more takes two rolls on average and gives 5, so rolling is worth 3.
TEST_CASE("dice: options gives the mean of each, and marks the best") {
  auto const reply = reply_to("f(r) = choose_max(r, f(d6) - 1)\noptions(f(2))\noptions(f(5))");
  CHECK(reply.values() == std::vector<std::string>{"2", "3", "5", "3"});
  for (std::size_t i = 0; i < reply.answers.size(); ++i) CHECK(reply.answers[i].chosen == (i == 1 || i == 2));
  CHECK_CONTAINS(reply_to("f() = choose_max(0, 1 + f())\nmean(f())").said, "no bound");
}

TEST_CASE("dice: explosions stop only where a line says so") {
  CHECK(reply_to("mean(d6!>=2)\nchance(d4! >= 41)\ndepth 1\nmean(d6!)\ndepth none\nvariance(d6!)").values() ==
        std::vector<std::string>{"21", "1/1048576", "49/12", "266/25"});
  CHECK_CONTAINS(reply_to("pot() = if d2 == 1 then 2 else pot() * 2\nmean(pot())").said, "error");
}

TEST_CASE("dice: figures are exact fractions") {
  auto const reply = reply_to(
      "x = d4\nn = 3\n1/2 * mean(x)\nn / mean(x) - chance(x > 1) - chance(x > 2)\n-median(d4)\npercentile(d4, 100)\n"
      "mean(d6) >= 7/2\nmedian(r <- d6; r given r > 2)");
  CHECK(reply.values() == Strings{"5/4", "-1/20", "-2", "4", "true", "4"});
  CHECK(reply.said.empty());
}

TEST_CASE("dice: what a rule cannot mean is an error that names the remedy") {
  for (auto const& [text, remedy] : Cases{
           {"f(n) = if n == 2 then f(3) else if n == 3 then f(2) else if d2 == 1 then 0 else f(2)\nf(1)",
            "never ends once it reaches f(2)"},
           {"f() = if d2 == 1 then 1 else f() + f()\nf()", "must be the result"},
           {"f() = if d2 == 1 then 1 else (x <- f(); x)\nf()", "must be the result"},
           {"f() = if d2 == 1 then 5 else (true and f())\nf()", "needs a condition"},
           {"f() = if d2 == 1 then \"a\" else 1 + f()\nf()", "names"},
           {"f() = if d2 == 1 then (0, 0) else (1, 0) + f()\nf()", "nothing can be added"},
           {boom + "percentile(boom(), 100)", "below 100"},
           {"percentile(d6, 101)", "0 to 100"},
           {"f(n) = d6 given n > 1", "<-"},
           {"(r <- d6; r given r > 1) + 1", "stands once"},
           {"f(n) = r <- d6; r given r > n\nf(d6)", "impossible"},
           {R"(d{"hit", "miss"} == "hti")", "nearest is 'hit'"},
           {R"(d{"a", "b"} < "b")", "==, != and in"},
           {R"(2d{"a", "b"})", "==, != and in"},
           {R"(highest(2d{"a", "b"}))", "==, != and in"},
           {R"(d{"a", 1})", "mixes names with numbers"},
           {R"(d{"a:b"})", "colon"},
           {R"((1, "a") + (1, "a"))", "cannot be added"},
           {"(1, 2) + 0", "tuples"},
           {"((1, 2), 3)", "only numbers and names"},
           {"(a, b) <- (1, 2, 3); a", "tuple of 2"},
           {"(_, _) <- (1, 2); _", "unknown name '_'"},
           {"max(d6 for n in 1..0)", "empty"},
           {"sum(n for n in 1..d4)", "cannot be random"},
           {"abs(n for n in 1..2)", "take a loop"},
           {"sum(size(k) for k in subsets(3d6))", "<-"},
           {"s(a, b) = a\nfold_up(s, 0, 2d6)", "3 arguments"},
           {"duel(2d6)", "duel(3d6, 2d6)"},
           {"max(median(d6), 1)", "choose_max"},
           {"mean(d6) % 2", "+ - * /"},
           {"1 < mean(d6) < 4", "one comparison"},
           {"mean(d6) / mean(dF)", "zero"},
       }) {
    CAPTURE(text);
    auto const errors = reply_to(text).errors();
    REQUIRE(errors.size() == 1);
    CHECK_CONTAINS(errors[0], remedy);
  }
}

TEST_CASE("dice: dice serve as sets") {
  check_same({
      {"size(without({1, 2, 3}, {2}))", "2"},
      {"p <- 3d6; 6 in p", "highest(3d6) == 6"},
      {"d4 in 2d2", "d{5 of 0, 3 of 1}"},
      {R"(p <- 2d{"a", "b"}; "a" in p)", "d4 > 1"},
  });
  // To see all eight faces takes 8 * (1 + 1/2 + ... + 1/8) rolls. In order, they would be 109,601 states.
  std::string const need =
      "need(seen) = if size(seen) == 8 then 0 else r <- d8; 1 + need(if r in seen then seen else seen ++ {r})\n";
  CHECK(reply_to(need + "mean(need(0d6))", 0.01).values() == Strings{"761/35"});
  // The total of a pool is as cheap to add as any other number.
  CHECK(reply_to(
            "need(seen) = if size(seen) == 11 then 0 else r <- 2d6; 1 + need(if r in seen then seen else seen ++ {r})\n"
            "mean(need(0d6))",
            0.02)
            .values() == Strings{"769767316159/12574325400"});
  CHECK_CONTAINS(reply_to("3 in 7").said, "takes a set");
  CHECK_CONTAINS(reply_to("n = 4\n3 in n").said, "not a pool");
  CHECK_CONTAINS(reply_to("count({3d6} > 3)").said, "one total");
}

TEST_CASE("dice: a rule lists no pool of which it only asks questions") {
  // Each call counts a fifth of 20 dice, and 30 dice have 3 tens on average.
  CHECK(reply_to("f(p, n) = if n == 0 then 0 else count(p == 6) + count(p == 1) + f(20d10, n - 1)\nmean(f(20d10, 5))\n"
                 "g(n) = if n == 0 then 0 else p <- 30d10; count(p > 10 - n) - count(p == 10) + g(n - 1)\nmean(g(3))",
                 0.05)
            .values() == Strings{"20", "9"});
  check_same({
      // The question `nth(p, n)` fails for n = 0, where the rule does not ask it.
      {"f(n) = p <- 2d2; if n == 0 then lowest(p) else nth(p, n) + f(n - 1)\nf(1)", "highest(2d2) + lowest(2d2)"},
      // A die's number of sides is a question, but the die itself is not.
      {"f(a) = p <- 2d2; a + 2d(highest(p) + count(p == 1))\nf(1) + f(2) - f(3)",
       "g = n <- d{3, 3, 3, 2}; (2)d(n)\ng + g - g"},
      // Each cycle of a `given` only hands the result on.
      {"f(n) = x <- d2; y <- d2; if n == 0 then (0, 0) else (x, y) + f(n - 1) given x >= y\nf(2)",
       "2d{(1, 1), (2, 1), (2, 2)}"},
  });
}

TEST_CASE("dice: where fractions would be too long, the answer has the true one within its bound") {
  auto const check_near = [](std::string const& text, double effort, double truth) {
    auto const reply = reply_to(text, effort);
    CAPTURE(text, reply.said);
    REQUIRE(reply.ok);
    CHECK(reply.answers[0].within > 0);
    CHECK(reply.answers[0].within < 1e-6 * std::max(truth, 1.0));
    CHECK(std::abs(mpq_class{reply.values()[0]}.get_d() - truth) <= reply.answers[0].within + 1e-15 * truth);
  };
  std::string const tries = "tries() = if d8192 == 1 then 1 else 1 + tries()\n";
  check_near(tries + "chance(tries() <= 100000)", 0.05, -std::expm1(100'000 * std::log1p(-1.0 / 8192)));
  // (1 - 1/8192)^n falls below a tenth at n = 18,861.6.
  CHECK(reply_to(tries + "percentile(tries(), 90)", 0.05).values() == Strings{"18862"});

  // Each of these is answered in fractions where there is the effort to spare.
  std::string const fight = "fight(a, b) = if a <= 0 or b <= 0 then a - b else fight(a - (b)d6cs>=6, b - (a)d6cs>=5)\n";
  std::string const wins = "wins(a, b) = if a <= 0 or b <= 0 then a > 0 else wins(a - (b)d6cs>=6, b - (a)d6cs>=5)\n";
  for (std::string const& text :
       {wins + "chance(wins(20, 28))", fight + "mean(fight(20, 28))", fight + "chance(fight(15, 20) > 3)"}) {
    auto const exact = reply_to(text);
    REQUIRE(exact.answers.at(0).within == 0);
    check_near(text, 0.02, mpq_class{exact.values()[0]}.get_d());
  }
}

TEST_CASE("dice: a rule's hints name only what is so") {
  auto const passing = reply_to("f() = choose_max(d6 == 6, not f())\nchance(f())").said;
  CHECK_CONTAINS(passing, "pass the turn for ever");
  auto const wide =
      reply_to(
          "f(a, b, c, e) = if a == 50 then b + c + e else f(a + 1, (b + d2) % 50, (c + d3) % 50, (e + b) % 50)\n"
          "mean(f(0, 0, 0, 0))",
          0.01)
          .said;
  CHECK_CONTAINS(wide, "limit");
  CHECK_FALSE(contains(wide, "1 + f()"));
}

TEST_CASE("dice: too many states are refused, with the function's name") {
  auto const counter = reply_to("tries(n) = if d6 == 6 then n else tries(n + 1)\nmean(tries(1))", 0.05).said;
  CHECK_CONTAINS(counter, "limit");
  CHECK_CONTAINS(counter, "1 + tries()");
  auto const fold = reply_to("digits(s, face, n) = s * 61 + n\nfold_up(digits, 0, 60d10)", 0.05).said;
  CHECK_CONTAINS(fold, "limit");
  CHECK_CONTAINS(fold, "fold of digits");
}

TEST_CASE("dice: names, tuples and endless rolls in every format") {
  support::Shell const shell;
  shell.write(
      "a.txt",
      "N: d{\"日\", \"=B\", \"=b\", \"<i>\"}\nT: (d2, \"x\")\nt() = if d10000 > 1 then 1 else 1 + t()\nE: t()\n");
  CHECK(shell.run("dice a.txt --json").out == R"({"day": "dice", "answers": [
  {"label": "N", "outcomes": [{"outcome": "\u65e5", "probability": "1/4"}, {"outcome": "=B", "probability": "1/2"}, {"outcome": "<i>", "probability": "1/4"}]},
  {"label": "T", "outcomes": [{"outcome": [1, "x"], "probability": "1/2"}, {"outcome": [2, "x"], "probability": "1/2"}]},
  {"label": "E", "outcomes": [{"outcome": 1, "probability": "9999/10000"}, {"outcome": 2, "probability": "9999/100000000"}], "more": "1/100000000"}]}
)");
  std::string const text = shell.run("dice a.txt").out;
  for (std::string const part : {"\n日 : #", "\n=B : #", "\n(2, x): #", "\nmore: ", "range 1 and up"}) {
    CHECK_CONTAINS(text, part);
  }
  std::string const csv = shell.run("dice a.txt --csv").out;
  for (std::string const part : {R"("'=B",0.5)", R"x("(1, x)",0.5)x", ",more,1e-08,1,100000000"}) {
    CHECK_CONTAINS(csv, part);
  }
  CHECK_CONTAINS(shell.run("dice a.txt --svg -").out, "&lt;i&gt;");
  CHECK(shell.run("dice a.txt --record && dice a.txt --check").status == 0);
  CHECK_CONTAINS(shell.run(R"(dice -e 'roll((1, "x"), 2)' --json)").out, R"("value": [[1, "x"], [1, "x"]])");
  CHECK_CONTAINS(shell.run(R"(dice -e 'tally("x", 2)')").out, "\nx: #");
}

TEST_CASE("dice: a user's own function hides any built-in one, and nothing else does") {
  for (std::string const& name : dice::builtin_names()) {
    CAPTURE(name);
    std::string const ask = name == "variance" ? "mean(f(2) + 9)" : "variance((f(2))d2)";
    auto const reply = reply_to(fmt::format("f(n) = {0}(n, 1, 2, 4)\n{0}(a, b, c, e) = a + b + c + e\n{1}", name, ask));
    // 9 + 9, or nine coins with a variance of 1/4 each.
    CHECK(reply.values() == Strings{name == "variance" ? "18" : "9/4"});
  }
  CHECK_CONTAINS(reply_to("pool(n) = n\n10 * 4d4").said, "your own 'pool' hides the built-in one");
  CHECK_FALSE(contains(reply_to("pool = 3\n10 * 4d4").said, "hides"));
  CHECK(reply_to("count = 3 +* 2\nmax = 1\nmean(max(max, count(4d2 == 2)))").values() == Strings{"33/16"});
}
