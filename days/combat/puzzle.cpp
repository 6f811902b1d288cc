// Two players each turn over their top card, and the winner of the round puts both under their deck, their own first.
// In part 1 the higher card wins. In part 2, if each player has as many cards left as their card says, a smaller game
// with just those cards decides the round. The answer is the winner's deck, with the bottom card counted once, the next
// twice, and so on: 5 over 2 scores 12. In part 2, a game whose decks come again is won by player 1.
//
// The highest card of a smaller game is more than either player has left, so it starts no game below it and is never
// lost. If player 1 holds it, that game need not be played. Nor need a game remember every position: by Brent's method,
// those after rounds 1, 2, 4, 8... are enough to find any loop.
#include <bit>
#include <tabletop/hash.hpp>
#include <tabletop/match.hpp>
#include <tabletop/totals.hpp>

#include "day/simple.hpp"

using namespace tabletop;

namespace {

using Deck = std::vector<Int>;  // from the top
using Decks = std::array<Deck, 2>;

Decks parse(Lines lines) {
  auto const players = groups(lines);
  if (players.size() != 2) Field{players.back().front()}.fail("expected two decks, with a blank line between them");
  Decks decks;
  Set<Int> dealt;
  for (std::size_t player = 0; player < 2; ++player) {
    auto const [number] = match<Field>(players[player].front(), "Player {}:");
    if (number != std::to_string(player + 1)) number.fail_expecting(fmt::format("player {}", player + 1));
    for (Field const card : players[player].subspan(1)) {
      if (card.integer() < 1 || !dealt.insert(card.integer()).second) card.fail_expecting("a new card, from 1 up");
      if (dealt.size() > 100) card.fail("this is past the limit of 100 cards");
      decks[player].push_back(card.integer());
    }
  }
  return decks;
}

struct Game {
  bool recursive;
  Int rounds = 0;  // with those of all the smaller games

  /// Plays until a deck is empty, and gives 0. If the decks come again instead, it gives the length of that loop.
  std::size_t play(Decks& decks) {
    Decks remembered;
    for (std::size_t round = 1; !decks[0].empty() && !decks[1].empty(); ++round) {
      play_round(decks);
      if (decks == remembered) return round - std::bit_floor(round - 1);
      if (std::has_single_bit(round)) remembered = decks;
    }
    return 0;
  }

  void play_round(Decks& decks) {
    if (++rounds > 30'000'000) throw LimitError{"this game is past the limit of 30,000,000 rounds"};
    std::array const cards{decks[0].front(), decks[1].front()};
    for (Deck& deck : decks) deck.erase(deck.begin());
    std::size_t winner = cards[0] > cards[1] ? 0 : 1;
    if (recursive && std::ssize(decks[0]) >= cards[0] && std::ssize(decks[1]) >= cards[1]) {
      winner = winner_with(top(decks[0], cards[0]), top(decks[1], cards[1]));
    }
    decks[winner].push_back(cards[winner]);
    decks[winner].push_back(cards[1 - winner]);
  }

  static std::span<Int const> top(Deck const& deck, Int cards) { return {deck.begin(), deck.begin() + cards}; }

  /// Of a smaller game, as 0 or 1.
  std::size_t winner_with(std::span<Int const> first, std::span<Int const> second) {
    if (std::ranges::max(first) > std::ranges::max(second)) return 0;
    Decks decks{Deck{first.begin(), first.end()}, Deck{second.begin(), second.end()}};
    play(decks);
    return decks[0].empty() ? 1 : 0;
  }
};

/// Player 1's, unless that deck is empty.
Int score(Decks const& decks) {
  Deck const& deck = decks[decks[0].empty() ? 1 : 0];
  return sum(deck, [times = std::ssize(deck)](Int card) mutable { return card * times--; });
}

AnswerValue part1(Decks decks) {
  std::size_t const loop = Game{.recursive = false}.play(decks);
  return loop == 0 ? AnswerValue{score(decks)} : AnswerValue{"nobody wins"};
}

Int part2(Decks decks) {
  Game game{.recursive = true};
  Decks later = decks;
  std::size_t const loop = game.play(later);
  if (loop == 0) return score(later);

  // The game ends where its decks first come again, which is where two games that are one loop apart first agree.
  later = decks;
  for (std::size_t round = 0; round < loop; ++round) game.play_round(later);
  for (; decks != later; game.play_round(later)) game.play_round(decks);
  return score(decks);
}

ExampleAnswers const example{.part1 = 529, .part2 = 535};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("combat", "Plays a card game that recurses.", parse, part1, part2, example), argc, argv);
}
