// Lines of steps and estimates in `cards`, as whole processes.
#include "costs.hpp"

TEST_CASE("lines of steps") {
  support::Shell const shell;
  struct Row {
    std::string work, input;
  };
  std::string const hcp = "let hcp = 4*aces + 3*kings + 2*queens + jacks\n";
  fmt::print("\n| work | time | memory |\n|---|--:|--:|\n");
  for (auto const& [work, input] : std::vector<Row>{
           {"Karsten's mulligan rule, for 99 cards",
            R"(deck 26 good, 15 bad, 58 spell
              group land = good, bad
              let spare = if mulligans == 1 then spell > 3 else min(spell - (if mulligans == 2 then 2 else 1), mulligans)
              let over = size - (7 - mulligans)
              let keep = mulligans == 3 or land in 2..(if mulligans == 0 then 5 else 4)
              )"
            "draw 7; discard (spare) spell; discard (over) bad; discard (over) good; mulligan unless keep; draw 3: "
            "good >= 2 given land >= 4"},
           {"two bridge hands' points, every pair", hcp + "draw 13; deal 13 as partner: 100*hcp + partner.hcp"},
           {"the dealer's totals, from six decks", R"(deck standard x6
              let low = aces + 2*twos + 3*threes + 4*fours + 5*fives + 6*sixes + 7*sevens + 8*eights + 9*nines
              let hard = low + 10*(tens + jacks + queens + kings)
              let total = if aces and hard <= 11 then hard + 10 else hard
              draw until total >= 17: total)"}}) {
    shell.write("input.txt", input);
    auto const [seconds, mebibytes] = cost_of(shell, "cards input.txt");
    fmt::print("| {} | {:.0f} ms | {:.0f} MiB |\n", work, 1e3 * seconds, mebibytes);
  }
}

TEST_CASE("estimated showdowns") {
  support::Shell const shell;
  constexpr double deals = 1e7;
  fmt::print("\n| players | million deals a second |\n|--:|--:|\n");
  for (int const players : {2, 6, 9}) {
    std::string line = fmt::format("estimate {:.0f} showdown AhKh", deals);
    for (int player = 1; player < players; ++player) line += " vs any";
    shell.write("input.txt", line);
    fmt::print("| {} | {:.1f} |\n", players, deals / 1e6 / time_of(shell, "cards input.txt"));
  }
}
