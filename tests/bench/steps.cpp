// Lines of steps and estimates in `cards`, as whole processes.
#include "costs.hpp"

TEST_CASE("lines of steps") {
  support::Shell const shell;
  struct Row {
    std::string work, input;
  };
  std::string const hcp = "let hcp = 4*aces + 3*kings + 2*queens + jacks\n";
  std::string const blackjack = R"(deck standard x6
    let total = if aces and pips <= 11 then pips + 10 else pips
    let house = (up + dealer).total
    let won = if total > 21 then -1 else if house > 21 or total > house then 1 else if total == house then 0 else -1
    )";
  std::string const best_play = "draw until best or total >= 21; deal until house >= 17 as dealer: mean(won)";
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
              draw until total >= 17: total)"},
           {"the cards that it takes to reach 200 pips, from two decks",
            "deck standard x2\ndraw until pips >= 200: size"},
           {"a bridge fit, given one no-trump",
            R"(let opens = hcp in 15..17 and shape in {"4-3-3-3", "4-4-3-2", "5-3-3-2"}
              draw 13; deal 13 as partner: spades + partner.spades >= 8 or hearts + partner.hearts >= 8 given opens)"},
           {"every hand at cribbage", "draw 4; deal 1 as cut: cribbage(cut)"},
           {"hit or stand, with 12 against a 3", fmt::format("{}hold 10H 2C\nseen 3S as up\n{}", blackjack, best_play)},
           {"hit or stand, from the first card", fmt::format("{}draw 2; deal 1 as up; {}", blackjack, best_play)}}) {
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
