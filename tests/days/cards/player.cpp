#include "player.hpp"

namespace player {
namespace {

void take_on(Game const& game, Int taken, mpq_class const& chance, std::function<bool(Game const&, Int)> const& done,
             bool to_hand, std::string const& pile, Next const& next) {
  if (game.deck.empty() || done(game, taken)) return next(game, chance);
  for (std::size_t i = 0; i < game.deck.size(); ++i) {
    Game after = game;
    after.deck.erase(after.deck.begin() + static_cast<std::ptrdiff_t>(i));
    if (to_hand) after.hand.push_back(game.deck[i]);
    after.piles[pile].push_back(game.deck[i]);
    take_on(after, taken + 1, chance / game.deck.size(), done, to_hand, pile, next);
  }
}

/// The cards that were drawn first go first.
Hand set_aside(Game& game, std::vector<Item> const& items, Hand Game::*from = &Game::hand) {
  Game const before = game;
  Hand aside;
  for (auto const& [count, matches] : items) {
    for (Int n = count(before, before.hand); n > 0; --n) {
      auto const card = std::ranges::find_if(game.*from, matches);
      if (card == (game.*from).end()) break;
      aside.push_back(*card);
      (game.*from).erase(card);
    }
  }
  return aside;
}

void discard_on(Game const& game, Item const& item, Int count, mpq_class const& chance, Next const& next) {
  auto const choices = std::ranges::count_if(game.hand, item.matches);
  if (count <= 0 || choices == 0) return next(game, chance);
  for (std::size_t i = 0; i < game.hand.size(); ++i) {
    if (!item.matches(game.hand[i])) continue;
    Game after = game;
    after.hand.erase(after.hand.begin() + static_cast<std::ptrdiff_t>(i));
    after.piles["discards"].push_back(game.hand[i]);
    discard_on(after, item, count - 1, count < choices ? chance / choices : chance, next);
    if (count >= choices) return;  // all of them go, in any order
  }
}

/// Orders that have led to the same cards in the same places go on together, or a test would take hours.
using Games = std::map<std::tuple<Hand, Hand, std::map<std::string, Hand>>, mpq_class>;

Games after(Games const& games, Move const& move, Int mulligans) {
  Games next;
  for (auto const& entry : games) {
    auto const& [deck, hand, piles] = entry.first;
    move({deck, hand, piles, mulligans}, [&](Game game, mpq_class const& chance) {
      game.piles.erase("");
      for (Hand* const cards : {&game.deck, &game.hand}) std::ranges::sort(*cards);
      for (auto& [name, pile] : game.piles) std::ranges::sort(pile);
      next[{game.deck, game.hand, game.piles}] += entry.second * chance;
    });
  }
  return next;
}

}  // namespace

Move take(std::function<bool(Game const&, Int)> const& done, bool to_hand, std::string const& pile) {
  return [=](Game game, Next const& next) {
    game.piles[pile] = {};
    take_on(game, 0, 1, done, to_hand, pile, next);
  };
}

Move take_count(Value const& count, bool to_hand, std::string const& pile) {
  return [=](Game const& game, Next const& next) {
    Int const wanted = count(game, game.hand);
    if (wanted < 0 || wanted > std::ssize(game.deck)) throw Foul{"count"};
    take([=](Game const&, Int taken) { return taken == wanted; }, to_hand, pile)(game, next);
  };
}

Move discard(std::vector<Item> const& items) {
  return [=](Game game, Next const& next) {
    for (cards::Card const card : set_aside(game, items)) game.piles["discards"].push_back(card);
    next(game, 1);
  };
}

Move discard_at_random(Item const& item) {
  return [=](Game const& game, Next const& next) { discard_on(game, item, item.count(game, game.hand), 1, next); };
}

Move search(std::vector<Item> const& items) {
  return [=](Game game, Next const& next) {
    for (cards::Card const card : set_aside(game, items, &Game::deck)) game.hand.push_back(card);
    next(game, 1);
  };
}

Move gain(Value const& count, cards::Card card) {
  return [=](Game game, Next const& next) {
    for (Int n = count(game, game.hand); n > 0; --n) game.piles["discards"].push_back(card);
    next(game, 1);
  };
}

Move reshuffle() {
  return [](Game game, Next const& next) {
    for (cards::Card const card : std::exchange(game.piles["discards"], {})) game.deck.push_back(card);
    next(game, 1);
  };
}

Move swap(std::vector<Item> const& items) {
  return [=](Game game, Next const& next) {
    Hand const aside = set_aside(game, items);
    take_count([&](Game const&, Hand const&) { return std::ssize(aside); }, true, "")(
        game, [&](Game drawn, mpq_class const& chance) {
          drawn.deck.insert(drawn.deck.end(), aside.begin(), aside.end());
          next(drawn, chance);
        });
  };
}

Move mulligan_unless(Value const& keep) {
  return [=](Game const& game, Next const& next) {
    if (keep(game, game.hand) >= 1) next(game, 1);
  };
}

support::Odds<std::string> play(Game start, std::vector<Move> const& moves, bool counted,
                                std::function<std::optional<std::string>(Game const&)> const& outcome) {
  constexpr Int patience = 5;  // no line of these tests stops later than this, if it stops at all
  support::Odds<std::string> odds;
  for (mpq_class reached = 1; reached > 0; ++start.mulligans) {
    Games games{{{start.deck, start.hand, start.piles}, reached}};
    for (Move const& move : moves) games = after(games, move, start.mulligans);
    for (auto const& [places, chance] : games) {
      auto const& [deck, hand, piles] = places;
      if (auto const name = outcome({deck, hand, piles, start.mulligans})) odds[*name] += chance;
      reached -= chance;
    }
    if (!counted && games.empty()) throw Foul{"never"};
    if (!counted) break;  // every later attempt goes the same way
    if (start.mulligans > patience) throw Foul{"stop"};
  }
  mpq_class all;
  for (auto const& [name, chance] : odds) all += chance;
  if (all == 0) throw Foul{"given"};
  for (auto& [name, chance] : odds) chance /= all;
  return odds;
}

}  // namespace player
