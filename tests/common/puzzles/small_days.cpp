// The days with a clever method, each beside the rules as they are told, on seeded random input.
#include <deque>
#include <set>

#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/shell.hpp"

using tabletop::Int;

namespace {

using Hands = std::array<std::deque<Int>, 2>;

/// Remembers every position, and plays every smaller game. It gives the winner, or 2 if the decks come again.
std::size_t plain_combat(Hands& hands, bool recursive) {
  std::set<Hands> seen;
  while (!hands[0].empty() && !hands[1].empty()) {
    if (!seen.insert(hands).second) return 2;
    std::array const cards{hands[0].front(), hands[1].front()};
    for (auto& hand : hands) hand.pop_front();
    std::size_t winner = cards[0] > cards[1] ? 0 : 1;
    if (recursive && std::ssize(hands[0]) >= cards[0] && std::ssize(hands[1]) >= cards[1]) {
      Hands smaller = hands;
      for (std::size_t player = 0; player < 2; ++player) {
        smaller[player].resize(static_cast<std::size_t>(cards[player]));
      }
      winner = plain_combat(smaller, true) % 2;
    }
    hands[winner].insert(hands[winner].end(), {cards[winner], cards[1 - winner]});
  }
  return hands[0].empty() ? 1 : 0;
}

Int score_of(std::deque<Int> hand) {
  Int score = 0;
  for (; !hand.empty(); hand.pop_front()) score += hand.front() * std::ssize(hand);
  return score;
}

}  // namespace

TEST_CASE("small days: combat ends as it does when every game is played out") {
  support::Shell const shell;
  support::Picker pick{1};
  int loops = 0;
  for (int i = 0; i < 100; ++i) {
    Hands dealt;
    for (Int card = pick.between(5, 16); card > 0; --card) {
      auto& hand = dealt[static_cast<std::size_t>(pick.between(0, 1))];
      hand.insert(hand.begin() + pick.between(0, std::ssize(hand)), card);
    }
    Hands plain = dealt;
    Hands recursive = dealt;
    std::size_t const first = plain_combat(plain, false);
    std::size_t const second = plain_combat(recursive, true);
    loops += second == 2 ? 1 : 0;
    shell.write("decks.txt",
                fmt::format("Player 1:\n{}\n\nPlayer 2:\n{}\n", fmt::join(dealt[0], "\n"), fmt::join(dealt[1], "\n")));
    CAPTURE(shell.read("decks.txt"));
    CHECK(shell.run("combat decks.txt").out ==
          fmt::format("Part 1: {}\nPart 2: {}\n", first == 2 ? "nobody wins" : std::to_string(score_of(plain[first])),
                      score_of(recursive[second % 2])));
  }
  CHECK(loops > 3);
}

TEST_CASE("small days: pebbles counts as many as there are in the whole row") {
  support::Picker pick{2};
  for (int i = 0; i < 3; ++i) {
    std::vector<Int> row{pick.between(0, 9), pick.between(0, 9'999'999), 1000, 1000};
    std::string const command = fmt::format("pebbles --part 1 -e '{}'", fmt::join(row, " "));
    for (int blink = 0; blink < 25; ++blink) {
      for (Int const number : std::exchange(row, {})) {
        std::string const digits = std::to_string(number);
        std::size_t const half = digits.size() / 2;
        if (digits.size() % 2 == 0) {
          row.insert(row.end(), {std::stol(digits.substr(0, half)), std::stol(digits.substr(half))});
        } else {
          row.push_back(number == 0 ? 1 : number * 2024);
        }
      }
    }
    CHECK(support::Shell{}.run(command).out == fmt::format("Part 1: {}\n", row.size()));
  }
}
