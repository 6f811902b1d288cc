// Sweeps over rolls, decimals, and drawing without replacement.
#include <bit>

#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"

using tabletop::Int;

namespace {

using Texts = std::vector<std::string>;

support::Reply answers_to(std::string const& text) { return support::ask(dice::day(), text); }

}  // namespace

TEST_CASE("dice: a sweep over rolls answers as a recipe for each would") {
  Texts const rolls{"2d6", "d4!", "axe", "(n)d4kh1", "3"};
  for (std::string const question : {"mean(max(x, x) + n)", "chance(x + d4 >= 7)", "chance(hits(0))"}) {
    std::string const start = "axe = d12\nx = d100\nhits(sum) = if sum >= 5 then sum == 5 else hits(sum + min(x, 6))\n";
    std::string single = start;
    for (std::string const& roll : rolls) single += fmt::format("x = {}\n{} for n in 1..2\n", roll, question);
    auto const swept =
        answers_to(fmt::format("{}Q: {} for x in {{{}}}, n in 1..2\nmean(x)", start, question, fmt::join(rolls, ", ")));
    CAPTURE(question, swept.said);
    auto const as_numbers = [](support::Reply const& reply) {
      std::vector<long> numbers;
      for (auto const& value : reply.values()) numbers.push_back(std::lround(mpq_class{value}.get_d() * 1e4));
      return numbers;
    };
    CHECK(as_numbers(swept) == as_numbers(answers_to(single + "mean(d100)")));
    CHECK(swept.labels().at(3) == "Q for x = d4!, n = 2");
  }
  CHECK(answers_to("k = 4\nmean(n) for n in {k, 1 + 1}").labels() == Texts{"mean(n) for n = 4", "mean(n) for n = 2"});
}

TEST_CASE("dice: decimals and percentages are exact beside figures and as weights") {
  CHECK(answers_to("rate = 12.5%\nmean(d4) * rate\n0.1 + 0.2\n90% - chance(d2 == 1)\nn * 0.5 for n in 3..3\n"
                   "chance(d10 > 1) >= 90%\nmean(d{50% of 1..4, 50% of 0})\nmean(d{0.5 of 4, 1.5 of 0})")
            .values() == Texts{"5/16", "3/10", "2/5", "3/2", "true", "5/4", "1"});
  CHECK(answers_to("10%4").odds() == support::named({{2, 1}}));
}

TEST_CASE("dice: draw agrees with listing every hand") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    support::Picker pick{seed};
    std::vector<Int> tokens;
    Texts faces;
    for (int i = 0; i < 4; ++i) {
      Int const face = pick.between(-1, 4);
      Int const copies = 2 * pick.between(0, 1) + Int{i == 0};
      tokens.insert(tokens.end(), static_cast<std::size_t>(copies), face);
      faces.push_back(fmt::format("{} of {}", copies, face));
    }
    Int const size = pick.between(0, std::ssize(tokens));
    std::vector<std::pair<Int, Int>> hands;  // the total, and that with 100 for each die of 2 or more
    for (unsigned set = 0; set < 1U << tokens.size(); ++set) {
      if (std::popcount(set) != size) continue;
      auto& [total, marked] = hands.emplace_back();
      for (std::size_t i = 0; i < tokens.size(); ++i) {
        if ((set >> i & 1U) == 0) continue;
        total += tokens[i];
        marked += tokens[i] + (tokens[i] >= 2 ? 100 : 0);
      }
    }
    support::Odds<Int> totals;
    support::Odds<Int> both;
    for (auto const& [total, marked] : hands) {
      totals[total] += mpq_class{1, hands.size()};
      both[marked] += mpq_class{1, hands.size()};
    }
    std::string const text = fmt::format("bag = d{{{0}}}\ndraw({1}, bag)\np <- draw({1}, bag); p + count(p >= 2) * 100",
                                         fmt::join(faces, ", "), size);
    CAPTURE(text);
    auto const reply = answers_to(text);
    CHECK(reply.odds(0) == support::named(totals));
    CHECK(reply.odds(1) == support::named(both));
  }
}

TEST_CASE("dice: questions about a large draw agree with closed forms, and about a small one with listing it") {
  // The highest of k from n is k(n + 1) / (k + 1) on average. Of the C(49, 6) tickets, C(44, 6) have no two in a row.
  CHECK(answers_to(
            "mean(highest(draw(10, d104)))\nchance(longest_run(draw(6, d49)) == 1)\nmean(count(draw(20, d80) <= 4))")
            .values() == Texts{"1050/11", support::fraction(7059052, 13983816).get_str(), "1"});
  for (std::string const question :
       {"largest_set({})", "longest_run({})", "nth({}, 2)", "longest_run({}dl1)", "lowest({}kh3, 2)"}) {
    std::string const bag = "draw(4, d{3 of 1, 2 of 2, 3, 2 of 5, 6})";
    auto const reply = answers_to(fmt::format(fmt::runtime(question), "(" + bag + ")") + "\n" +
                                  fmt::format(fmt::runtime(question), "(" + bag + "min1)"));  // which lists the hands
    CAPTURE(question, reply.said);
    CHECK(reply.odds(0) == reply.odds(1));
  }
}

TEST_CASE("dice: a mistake in a draw, a weight or a decimal is an error at its place") {
  for (auto const& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"draw(7, d6)", "1:6: error: cannot draw 7 from 6"},
           {"draw(1, 2d6)", "1:9: error: draw takes one die"},
           {"draw(1, d{0 of 1})", "1:9: error: every face"},
           {"draw(1, d{50% of 1, 50% of 2})", "1:11: error: to draw, a weight is so many copies"},
           {"d{60% of 1, 30% of 0}", "1:1: error: these percentages make 90%"},
           {"d{60% of 1, 0}", "1:13: error: other faces have a percentage"},
           {"d{0.3 of 1, 0}", "1:1: error: these weights look like chances"},
           {"d6 * 1.5", "1:6: error: a roll has only whole numbers"},
           {"rate = 0.5\nmean(d6 * rate)", "2:11: error: `rate` is a fraction"},
           {"mean(x) for x in {d6, 1..3}", "1:23: error: a list of rolls takes no range"}}) {
    CHECK_CONTAINS(answers_to(text).said, error);
  }
}
