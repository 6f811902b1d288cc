// A player who goes through every order of a small deck, with real cards in real places. It shares no code with the
// day.
#pragma once

#include "support/hands.hpp"
#include "support/memory.hpp"

namespace player {

using cards::Hand;
using tabletop::Int;

/// The line breaks a rule of the language, which the message names.
struct Foul {
  std::string message;
};

struct Game {
  Hand deck;
  Hand hand;
  std::map<std::string, Hand> piles;
  Int mulligans = 0;
};

/// Of the cards that are being judged.
using Value = std::function<Int(Game const&, Hand const&)>;

/// Calls `next` for each way that the step can go, with its chance. A hand that is thrown back has no call.
using Next = std::function<void(Game const&, mpq_class const&)>;
using Move = std::function<void(Game, Next const&)>;

struct Item {
  Value count;
  std::function<bool(cards::Card)> matches;
};

/// Takes cards one at a time until `done(game, taken)`, or until there are none.
Move take(std::function<bool(Game const&, Int)> const& done, bool to_hand, std::string const& pile);
Move take_count(Value const& count, bool to_hand, std::string const& pile);
Move discard(std::vector<Item> const& items);
Move discard_at_random(Item const& item);
Move swap(std::vector<Item> const& items);
Move search(std::vector<Item> const& items);
Move gain(Value const& count, cards::Card card);
Move reshuffle();
Move mulligan_unless(Value const& keep);

/// Over all the attempts. `counted` says whether the line reads `mulligans`. An outcome of none is left out.
support::Odds<std::string> play(Game start, std::vector<Move> const& moves, bool counted,
                                std::function<std::optional<std::string>(Game const&)> const& outcome);

}  // namespace player
