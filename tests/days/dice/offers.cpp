// Each spelling that an error offers is held against the reading that it names, which is played out roll by roll.
#include <numeric>

#include "dice/cli/day.hpp"
#include "support/catch.hpp"
#include "support/offers.hpp"

namespace dice_offers {
namespace {

using std::max;
using std::min;
using support::Int;
using support::over_rolls;
using Faces = std::vector<Int>;

Int total(Faces const& d) { return std::accumulate(d.begin(), d.end(), Int{0}); }
Int among(Faces const& d, Int low, Int high) { return std::ranges::count_if(d, tabletop::between(low, high)); }

void check(std::string const& text, std::vector<support::Reading> const& readings) {
  support::check_readings(dice::day(), text, readings);
}

}  // namespace

TEST_CASE("dice: a doubtful product or fraction offers each reading") {
  check("3*2d4", {{"multiply", over_rolls({4, 4}, [](Faces const& d) -> Int { return 3 * total(d); })},
                  {"add up", over_rolls({4, 4, 4, 4, 4, 4}, [](Faces const& d) -> Int { return total(d); })}});
  check("1 + 2 * (d8 + 4) - 3", {{"multiply", over_rolls({8}, [](Faces const& d) -> Int { return 2 * d[0] + 6; })},
                                 {"add up", over_rolls({8, 8}, [](Faces const& d) -> Int { return total(d) + 6; })}});
  check("2 * 2 * max(d2, d3)",
        {{"multiply", over_rolls({2, 3}, [](Faces const& d) -> Int { return 4 * max(d[0], d[1]); })},
         {"add up", over_rolls({2, 3, 2, 3, 2, 3, 2, 3}, [](Faces const& d) -> Int {
            return max(d[0], d[1]) + max(d[2], d[3]) + max(d[4], d[5]) + max(d[6], d[7]);
          })}});
  check("f(n) = n * 2d3\nf(2)", {{"multiply", over_rolls({3, 3}, [](Faces const& d) -> Int { return 2 * total(d); })},
                                 {"add up", over_rolls({3, 3, 3, 3}, [](Faces const& d) -> Int { return total(d); })}});
  check("dmg = d6 + 3\n2 * dmg", {{"multiply", over_rolls({6}, [](Faces const& d) -> Int { return 2 * d[0] + 6; })},
                                  {"add up", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) + 6; })}});
  check(
      "hit() = d4 > 1\nd2 * hit()",
      {{"multiply", over_rolls({2, 4}, [](Faces const& d) -> Int { return d[1] > 1 ? d[0] : 0; })},
       {"add up", over_rolls({2, 4, 4}, [](Faces const& d) -> Int { return (d[1] > 1) + (d[0] == 2 && d[2] > 1); })}});
  check("10 * d2 + d2",
        {{"multiply", over_rolls({2, 2}, [](Faces const& d) -> Int { return 10 * d[0] + d[1]; })},
         {"add up", over_rolls({2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, [](Faces const& d) -> Int { return total(d); })}});
  check("1/2 * d6", {{"divide last", over_rolls({6}, [](Faces const& d) -> Int { return d[0] / 2; })},
                     {"fraction down", over_rolls({6}, [](Faces const& d) -> Int { return 0 * d[0]; })}});
  check("5/2 * 2d3", {{"divide last", over_rolls({3, 3}, [](Faces const& d) -> Int { return total(d) * 5 / 2; })},
                      {"fraction down", over_rolls({3, 3, 3, 3}, [](Faces const& d) -> Int { return total(d); })}});
  check("d6 * (3/2)", {{"divide last", over_rolls({6}, [](Faces const& d) -> Int { return d[0] * 3 / 2; })},
                       {"fraction down", over_rolls({6}, [](Faces const& d) -> Int { return d[0]; })}});
  check("(5/2)d20", {{"down", over_rolls({20, 20}, [](Faces const& d) -> Int { return total(d); })}});
  check("half = 1/2\nd6 + half", {{"down", over_rolls({6}, [](Faces const& d) -> Int { return d[0]; })}});
  check("1/2d6", {{"rounded up", over_rolls({3}, [](Faces const& d) -> Int { return d[0]; })},
                  {"down", over_rolls({6}, [](Faces const& d) -> Int { return d[0] / 2; })},
                  {"divide by", over_rolls({6, 6}, [](Faces const& d) -> Int { return 1 / total(d); })}});
  check("1 + 3/2d4", {{"rounded up", over_rolls({4}, [](Faces const& d) -> Int { return 1 + (3 * d[0] + 1) / 2; })},
                      {"down", over_rolls({4}, [](Faces const& d) -> Int { return 1 + 3 * d[0] / 2; })},
                      {"divide by", over_rolls({4, 4}, [](Faces const& d) -> Int { return 1 + 3 / total(d); })}});
  check("d100 + 10% + 3", {{"points", over_rolls({100}, [](Faces const& d) -> Int { return d[0] + 13; })},
                           {"remainder", over_rolls({100}, [](Faces const& d) -> Int { return d[0] + 1; })}});
}

TEST_CASE("dice: a doubtful comparison offers each reading") {
  check("3D10>=7", {{"count", over_rolls({10, 10, 10}, [](Faces const& d) -> Int { return among(d, 7, 10); })},
                    {"total", over_rolls({10, 10, 10}, [](Faces const& d) -> Int { return total(d) >= 7; })}});
  check("4d6<5", {{"count", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return among(d, 1, 4); })},
                  {"Roll20", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return among(d, 1, 5); })},
                  {"total", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return total(d) < 5; })}});
  check("chance(4 < 3d6)",
        {{"at least one", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return among(d, 5, 6) > 0; })},
         {"Roll20", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return among(d, 4, 6) > 0; })},
         {"total", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return total(d) > 4; })}});
  check("2d20<=12", {{"count", over_rolls({20, 20}, [](Faces const& d) -> Int { return among(d, 1, 12); })},
                     {"total", over_rolls({20, 20}, [](Faces const& d) -> Int { return total(d) <= 12; })}});
  check("4d6==6", {{"count", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return among(d, 6, 6); })},
                   {"total", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return total(d) == 6; })}});
  check("3d6 != 1", {{"count", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return among(d, 2, 6); })},
                     {"total", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return total(d) != 1; })}});
  check("4d6 in 5..6",
        {{"count", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return among(d, 5, 6); })},
         {"total", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return total(d) == 5 || total(d) == 6; })}});
  check("2 <= 4d6 <= 4", {{"count", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return among(d, 2, 4); })},
                          {"total", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return total(d) == 4; })}});
  check("{3d8+5}>11", {{"count", over_rolls({8, 8, 8}, [](Faces const& d) -> Int { return among(d, 7, 8); })},
                       {"Roll20", over_rolls({8, 8, 8}, [](Faces const& d) -> Int { return among(d, 6, 8); })},
                       {"total", over_rolls({8, 8, 8}, [](Faces const& d) -> Int { return total(d) > 6; })}});
  check("{2d6+d8-1} >= 4", {{"count", over_rolls({6, 6, 8}, [](Faces const& d) -> Int { return among(d, 5, 8); })},
                            {"total", over_rolls({6, 6, 8}, [](Faces const& d) -> Int { return total(d) >= 5; })}});
  check("sum(3d10 >= 7) + 1",
        {{"count", over_rolls({10, 10, 10}, [](Faces const& d) -> Int { return among(d, 7, 10) + 1; })},
         {"total", over_rolls({10, 10, 10}, [](Faces const& d) -> Int { return (total(d) >= 7) + 1; })}});
  check("p <- 3d6; sum(4 < p)", {{"count", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return among(d, 5, 6); })},
                                 {"total", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return total(d) > 4; })}});
  check("2d6 == 6-8",
        {{"any of", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) >= 6 && total(d) <= 8; })},
         {"subtract", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) == -2; })}});
  check("chance(2d6 != 6-8)",
        {{"none of", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) < 6 || total(d) > 8; })},
         {"subtract", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) != -2; })}});
  check("d20 in {2-4, 7}",
        {{"range", over_rolls({20}, [](Faces const& d) -> Int { return among(d, 2, 4) + among(d, 7, 7); })},
         {"subtract", over_rolls({20}, [](Faces const& d) -> Int { return d[0] == 7; })}});
  check("3d6 >= 9 <= 12",
        {{"both", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return total(d) >= 9 && total(d) <= 12; })}});
  check("count(3d6 == {1,2})",
        {{"any of", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return among(d, 1, 2); })},
         {"total", over_rolls({6, 6, 6}, [](Faces const& d) -> Int { return among(d, 3, 3); })}});
  check("chance({2d6, d12} > 9)",
        {{"at least one", over_rolls({6, 6, 12}, [](Faces const& d) -> Int { return d[0] + d[1] > 9 || d[2] > 9; })},
         {"total", over_rolls({6, 6, 12}, [](Faces const& d) -> Int { return total(d) > 9; })}});
  check("chance(choose_max(d12, d6 + d6) >= 11)",
        {{"by that chance", over_rolls({12}, [](Faces const& d) -> Int { return d[0] >= 11; })},
         {"by the means", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) >= 11; })}});
  check("best(r) = choose_max(r, d6)\nbest(d6) >= 4",
        {{"by the means", over_rolls({6, 6}, [](Faces const& d) -> Int { return (d[0] > 3 ? d[0] : d[1]) >= 4; })}});
}

TEST_CASE("dice: a roll that may be meant once or anew offers each reading") {
  check("r = d20\nif r == 20 then r * 2 else r",
        {{"one roll", over_rolls({20}, [](Faces const& d) -> Int { return d[0] == 20 ? 40 : d[0]; })},
         {"new roll", over_rolls({20, 20}, [](Faces const& d) -> Int { return d[0] == 20 ? 2 * d[1] : d[1]; })}});
  check("p = 2d6\nhighest(p) + count(p == 1)",
        {{"one roll", over_rolls({6, 6}, [](Faces const& d) -> Int { return max(d[0], d[1]) + among(d, 1, 1); })},
         {"new roll", over_rolls({6, 6, 6, 6},
                                 [](Faces const& d) -> Int { return max(d[0], d[1]) + (d[2] == 1) + (d[3] == 1); })}});
  check("2d6 == 7 or 2d6 == 11",
        {{"one roll", over_rolls({6, 6}, [](Faces const& d) -> Int { return total(d) == 7 || total(d) == 11; })},
         {"new roll",
          over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return d[0] + d[1] == 7 || d[2] + d[3] == 11; })}});
  check("1 + (d6 >= 3 and not d6 > 4)",
        {{"one roll", over_rolls({6}, [](Faces const& d) -> Int { return 1 + among(d, 3, 4); })},
         {"new roll", over_rolls({6, 6}, [](Faces const& d) -> Int { return 1 + (d[0] >= 3 && d[1] <= 4); })}});
  check("R = 9\nif d20 == 20 then R else if d20 + 5 >= 15 then 1 else 0",
        {{"one roll", over_rolls({20}, [](Faces const& d) -> Int { return d[0] == 20 ? 9 : d[0] >= 10; })},
         {"new roll", over_rolls({20, 20}, [](Faces const& d) -> Int { return d[0] == 20 ? 9 : d[1] >= 10; })}});
  check("if d6 > 5 then 2 else if d6 > 3 then 1 else if d6 <= 3 then 0 else 0",
        {{"one roll", over_rolls({6}, [](Faces const& d) -> Int { return (d[0] > 5) + (d[0] > 3); })},
         {"new roll", over_rolls({6, 6}, [](Faces const& d) -> Int { return d[0] > 5 ? 2 : d[1] > 3; })}});
  check("count(2d6 == 6) > 0 and count(2d6 == 1) == 0",
        {{"one roll",
          over_rolls({6, 6}, [](Faces const& d) -> Int { return among(d, 6, 6) > 0 && among(d, 1, 1) == 0; })},
         {"new roll", over_rolls({6, 6, 6, 6},
                                 [](Faces const& d) -> Int { return max(d[0], d[1]) == 6 && min(d[2], d[3]) > 1; })}});
  check("2d6 - lowest(2d6)",
        {{"one roll", over_rolls({6, 6}, [](Faces const& d) -> Int { return max(d[0], d[1]); })},
         {"new roll", over_rolls({6, 6, 6, 6}, [](Faces const& d) -> Int { return d[0] + d[1] - min(d[2], d[3]); })}});
  check("R = d4\nr <- d20; R", {{"if that is meant", over_rolls({20}, [](Faces const& d) -> Int { return d[0]; })}});
}

TEST_CASE("dice: doubtful notation offers each reading") {
  check("d6ro<2 + 1",
        {{"include", over_rolls({6, 6}, [](Faces const& d) -> Int { return 1 + (d[0] <= 2 ? d[1] : d[0]); })},
         {"leave it out", over_rolls({6, 6}, [](Faces const& d) -> Int { return 1 + (d[0] == 1 ? d[1] : d[0]); })}});
  check("d6rr<6", {{"leave it out", over_rolls({1}, [](Faces const& d) -> Int { return d[0] + 5; })}});
  check("dFro<0",
        {{"include", over_rolls({3, 3}, [](Faces const& d) -> Int { return (d[0] <= 2 ? d[1] : d[0]) - 2; })},
         {"leave it out", over_rolls({3, 3}, [](Faces const& d) -> Int { return (d[0] == 1 ? d[1] : d[0]) - 2; })}});
  check("n = 3\nmin(d4!!>(n), 5)",
        {{"include", over_rolls({4, 4}, [](Faces const& d) -> Int { return d[0] < 3 ? d[0] : min<Int>(total(d), 5); })},
         {"leave it out", over_rolls({4}, [](Faces const& d) -> Int { return d[0] == 4 ? 5 : d[0]; })}});
  check("2d20kh1cs>19 + 7",
        {{"without", over_rolls({20, 20}, [](Faces const& d) -> Int { return max(d[0], d[1]) + 7; })},
         {"succeeds", over_rolls({20, 20}, [](Faces const& d) -> Int { return (among(d, 20, 20) > 0) + 7; })}});
  check("chance(1d20cs{19,20})", {{"succeeds", over_rolls({20}, [](Faces const& d) -> Int { return d[0] >= 19; })}});
  check("highest(d8, d6)", {{"greater", over_rolls({8, 6}, [](Faces const& d) -> Int { return max(d[0], d[1]); })},
                            {"random number", over_rolls({8}, [](Faces const& d) -> Int { return d[0]; })}});
  check("lowest(d20, 10)", {{"lesser", over_rolls({20}, [](Faces const& d) -> Int { return min<Int>(d[0], 10); })},
                            {"all the dice", over_rolls({20}, [](Faces const& d) -> Int { return d[0]; })}});
  check("d66 * 2", {{"digits", over_rolls({6, 6}, [](Faces const& d) -> Int { return 20 * d[0] + 2 * d[1]; })},
                    {"66 sides", over_rolls({66}, [](Faces const& d) -> Int { return 2 * d[0]; })}});
  check("1d8+1d10k1+3", {{"all these", over_rolls({8, 10}, [](Faces const& d) -> Int { return max(d[0], d[1]) + 3; })},
                         {"last only", over_rolls({8, 10}, [](Faces const& d) -> Int { return total(d) + 3; })}});
  check("1 + d4 + d6 + d8dl1",
        {{"all these", over_rolls({4, 6, 8}, [](Faces const& d) -> Int { return 1 + total(d) - std::ranges::min(d); })},
         {"last only", over_rolls({4, 6}, [](Faces const& d) -> Int { return 1 + total(d); })}});
  check("2#d4+1", {{"so many rolls", over_rolls({4, 4}, [](Faces const& d) -> Int { return total(d) + 2; })},
                   {"comment", over_rolls({1}, [](Faces const& d) -> Int { return d[0] + 1; })}});
  check("d6 >= 4 ? 5 : 0", {{"choice", over_rolls({6}, [](Faces const& d) -> Int { return d[0] >= 4 ? 5 : 0; })}});
}

}  // namespace dice_offers
