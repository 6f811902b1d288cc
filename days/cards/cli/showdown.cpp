// The question `showdown`: its players, its board and its answers.
#include <bit>
#include <tabletop/text.hpp>

#include "cards/poker/ranges.hpp"
#include "cards/poker/simulation.hpp"
#include "margins.hpp"
#include "questions.hpp"

namespace cards {

using namespace tabletop;

namespace {

Int refuse_count(Expr const& where) {
  where.place.fail("a card of the board takes no count; write it with its suit, as in 2c");
}

CardSet parse_board(Scanner& scanner, DeckState const& deck) {
  if (scanner.at_end()) scanner.fail_expecting("the cards of the board, such as Jh Th 2c");
  CardSet board = 0;
  for (auto const& [name, count] : parse_cards(scanner, deck, refuse_count)) {
    DeckState::Stock const& kind = deck.kinds()[deck.card(name)];
    if (count != 1) refuse_count({Expr::Kind::Word, name});
    if (kind.seen == kind.copies) {
      name.place.fail(fmt::format("{} is {}, so it cannot be dealt to the board", quote(kind.name),
                                  kind.seen > 0 ? "seen" : "not in this deck"));
    }
    if ((board & set_of(kind.card)) != 0) name.place.fail("the board has the same card twice");
    if (std::popcount(board) == board_size) name.place.fail("a board has at most five cards");
    board |= set_of(kind.card);
  }
  return board;
}

void require_poker_deck(DeckState const& deck, Place place) {
  if (!deck.standard() || std::ranges::max(deck.kinds(), {}, &DeckState::Stock::copies).copies > 1) {
    place.fail("showdown needs one standard deck, or a short one; write 'deck standard' first");
  }
  if (deck.has_wild_cards() || !deck.is_playing_card(deck.kinds().size() - 1)) {
    place.fail("showdown has no wild cards or jokers; deal the hands as piles, and compare their poker");
  }
  if (deck.total(&DeckState::Stock::held) > 0) {
    place.fail("showdown names each player's cards itself; put the held cards back first, with 'hold' alone");
  }
}

Showdown parse_showdown(Scanner& scanner, DeckState const& deck, std::vector<std::string>& names) {
  Showdown showdown;
  std::optional<std::size_t> hand_size;
  do {
    Place const start = scanner.place();
    if (names.size() == most_players) start.fail("a showdown has at most nine players");
    showdown.players.push_back(parse_range(scanner, hand_size));
    names.push_back(scanner.written_since(start));
  } while (scanner.accept("vs"));
  if (names.size() == 1) scanner.fail_expecting("',' and more hands, or 'vs' and a second player");
  if (scanner.accept("on")) showdown.board = parse_board(scanner, deck);
  if (!scanner.at_end()) scanner.fail_expecting("',' and more hands, 'vs', 'on' or the end of the line");

  showdown.hand_size = hand_size.value_or(2);
  showdown.ranking = {deck.lowest(), deck.ranks()};
  for (DeckState::Stock const& kind : deck.kinds()) {
    if (kind.copies > kind.seen) showdown.deck |= set_of(kind.card) & ~showdown.board;
  }
  return showdown;
}

/// The margin bounds the error of the win and of the tie too, and holds for all the players at once.
double margin_of(Equity const& equity, double trials, std::size_t players, Estimate const& estimate) {
  Margins const margins{trials, 3 * static_cast<double>(players) * estimate.answers};
  auto const of = [&](Rational const& seen) { return margins.of_share(seen.to_double()); };
  return std::max({of(equity.share), of(equity.win), of(equity.tie)});
}

std::vector<Equity> estimated_equities(Showdown const& showdown, Estimate& estimate, Int& trials) {
  Simulation simulation{showdown, (*estimate.random)()};
  double dealt = 0;
  auto const deal = [&](Int more) {
    simulation.deal(more);
    dealt += static_cast<double>(more);
  };
  std::vector<Equity> foretold;
  trials = estimate.choose_trials(deal, [&](double times) {
    if (foretold.empty()) foretold = equities(simulation.wins());
    return std::ranges::all_of(foretold, [&](Equity const& equity) {
      return margin_of(equity, times * dealt, foretold.size(), estimate) <= wanted_margin;
    });
  });
  simulation.forget_wins();
  simulation.deal(trials);
  return equities(simulation.wins());
}

}  // namespace

void answer_showdown(Scanner& scanner, Asked const& asked) {
  Settings const& settings = asked.settings;
  Estimate* const estimate = asked.estimate;
  Job& job = asked.job;
  Place const place = scanner.place();
  settings.require({"deck", "hold", "seen", "wild"}, place);
  DeckState const& deck = settings.deck();
  require_poker_deck(deck, place);

  place.blame([&] {
    std::vector<std::string> names;
    Showdown const showdown = parse_showdown(scanner, deck, names);
    if (std::cmp_less(deck.left(), showdown.hand_size * names.size() + board_size)) {
      place.fail("too few cards are left for these players and a board to be dealt");
    }
    job.make_room(static_cast<double>(names.size()));

    std::vector<Equity> results;
    Int trials = 0;
    if (estimate != nullptr) {
      estimate->answers = asked.settings_in_all;
      results = estimated_equities(showdown, *estimate, trials);
    } else {
      offering_estimate(place,
                        [&] { results = equities((showdown.hand_size == 2 ? count_holdem : list_omaha)(showdown)); });
    }
    if (results.empty()) place.fail(cannot_be_dealt);
    Sweep const contest{asked.title(fmt::format("{}showdown {}", estimate != nullptr ? estimate->written : "",
                                                scanner.written_since(place))),
                        asked.sweep.values};
    for (std::size_t i = 0; i < names.size(); ++i) {
      asked.give([&] {
        return Answer{.label = fmt::format("{}{}: {}", contest.title, contest.suffix(), names[i]),
                      .value = Chance{results[i].share},
                      .player = Contender{contest, names[i], results[i].win, results[i].tie},
                      .within = estimate != nullptr
                                    ? margin_of(results[i], static_cast<double>(trials), names.size(), *estimate)
                                    : 0,
                      .trials = trials};
      });
    }
  });
}

}  // namespace cards
