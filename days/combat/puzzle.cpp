// Two players each turn over their top card, and the winner of the round puts both under their deck, their own first.
// In part 1 the higher card wins. In part 2, if each player has as many cards left as their card says, a smaller game
// with just those cards decides the round. The answer is the winner's deck, with the bottom card counted once, the next
// twice, and so on: 5 over 2 scores 12.
//
// The decks decide all that follows, so a game whose decks come again would never end. In part 2 player 1 then wins.
// That can take longer than anyone would wait, so there are limits on the cards and on the rounds.
#include <tabletop/hash.hpp>
#include <tabletop/match.hpp>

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
      decks.at(player).push_back(card.integer());
    }
  }
  return decks;
}

/// Plays until a deck is empty, and gives the winner as 0 or 1. It gives nothing if the decks come again.
std::optional<std::size_t> play(Decks& decks, bool recursive, Int& rounds) {
  auto& [first, second] = decks;
  for (Set<Decks> seen; !first.empty() && !second.empty();) {
    if (!seen.insert(decks).second) return std::nullopt;
    if (++rounds > 3'000'000) throw LimitError{"this game is past the limit of 3,000,000 rounds"};
    std::array const cards{first.front(), second.front()};
    for (Deck& deck : decks) deck.erase(deck.begin());
    std::size_t winner = cards[0] > cards[1] ? 0 : 1;
    if (recursive && std::ssize(first) >= cards[0] && std::ssize(second) >= cards[1]) {
      Decks smaller{Deck(first.begin(), first.begin() + cards[0]), Deck(second.begin(), second.begin() + cards[1])};
      // The highest card is more than either player has left, so it starts no smaller game and is never lost.
      bool const first_has_highest = std::ranges::max(smaller[0]) > std::ranges::max(smaller[1]);
      winner = first_has_highest ? 0 : play(smaller, true, rounds).value_or(0);
    }
    decks.at(winner).insert(decks.at(winner).end(), {cards.at(winner), cards.at(1 - winner)});
  }
  return first.empty() ? 1 : 0;
}

Int score(Deck const& deck) {
  Int sum = 0;
  for (Int times = std::ssize(deck); Int const card : deck) sum += card * times--;
  return sum;
}

AnswerValue part1(Decks decks) {
  Int rounds = 0;
  auto const winner = play(decks, false, rounds);
  return winner ? AnswerValue{score(decks.at(*winner))} : AnswerValue{"nobody wins"};
}

Int part2(Decks decks) {
  Int rounds = 0;
  return score(decks.at(play(decks, true, rounds).value_or(0)));
}

ExampleAnswers const example{.part1 = 529, .part2 = 535};

}  // namespace

int main(int argc, char** argv) {
  return run_day(simple_day("combat", "Plays a card game that recurses.", parse, part1, part2, example), argc, argv);
}
