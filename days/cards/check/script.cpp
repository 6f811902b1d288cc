#include "script.hpp"

#include <tabletop/text.hpp>

#include "quantities.hpp"
#include "resolver.hpp"
#include "situation.hpp"

namespace cards {

using namespace tabletop;

namespace {

std::string too_many(Verb verb, Int count, Int left) {
  return fmt::format("cannot {} {} cards; only {} are left", name_of(verb), count, left);
}

/// Goes through the steps in order, and keeps bounds on the size of the hand.
class ScriptWriter {
 public:
  ScriptWriter(DeckState const& deck, Lets const& lets, Script& script, std::size_t steps)
      : deck_{&deck}, lets_{&lets}, script_{&script}, resolver_{deck, lets, script}, left_{deck.left()} {
    hand_.fewest = hand_.most = deck.total(&DeckState::Stock::held);
    all_ = left_ + hand_.most;
    resolver_.judge(hand_);
    for (std::size_t number = steps + 1; DeckState::Pile const& pile : deck.piles()) {
      Int size = 0;
      for (auto const& [kind, count] : pile.cards) {
        size += count;
        resolver_.bring_into_play(kind);
      }
      resolver_.add_pile({pile.name, {}}, {0, {number++}, size, size});
    }
  }

  void add(Step const& step) {
    Script::ResolvedStep& move = script_->moves.emplace_back(Script::ResolvedStep{&step, {}, {}});
    if (step.takes_from_deck()) add_draw(step, move);
    if (step.verb == Verb::Mulligan) move.needs.push_back(resolver_.condition(*step.condition));
    for (auto const& item : step.items) add_item(item, move);
    if (step.verb == Verb::Discard) hand_.fewest = 0;
    if (step.verb == Verb::Search) add_to_hand(move);
    if (step.verb == Verb::Gain) add_gains(move);
    if (step.verb == Verb::Reshuffle) left_ = all_ - hand_.fewest;
    ++hand_.step;
    resolver_.judge(hand_);
  }

  void ask(Steps const& steps) {
    if (steps.asked) {
      script_->questions.push_back(&*steps.asked);
      show(resolver_.question(*steps.asked));
    } else {
      Place const place = steps.list.front().place;
      resolver_.require_playing_cards(place, "a draw with no ': question'");
      script_->shows = Script::Shows::Result;
      for (auto const pattern : {Pattern::Straight, Pattern::Flush}) {
        script_->asked.push_back(resolver_.pattern(pattern, place));
      }
    }
    if (steps.given) {
      script_->questions.push_back(&*steps.given);
      script_->given = resolver_.condition(*steps.given);
      script_->given_at = steps.given->place;
    }
    std::ranges::copy(resolver_.let_bodies(), std::back_inserter(script_->texts));
  }

 private:
  void add_draw(Step const& step, Script::ResolvedStep& move) {
    Holding const pile{0, {hand_.step}, step.size ? step.size->fewest : 0, step.size ? step.size->most : left_};
    if (step.size) {
      if (pile.most > left_) step.place.fail(too_many(step.verb, pile.most, left_));
      left_ -= pile.most;
      move.needs.push_back(step.size->is_range ? Quantity{Quantity::Kind::Swept, step.place}
                                               : constant(pile.most, step.place));
    }
    if (step.count) move.needs.push_back(resolver_.number(*step.count));
    if (step.pile) resolver_.add_pile(*step.pile, pile);
    if (step.verb == Verb::Draw) {
      hand_.fewest += pile.fewest;
      hand_.most += std::min(pile.most, all_ - hand_.most);
    }
    if (!step.condition) return;

    // The condition is judged all the way, from before the first card.
    resolver_.judge(hand_);
    move.needs.push_back(resolver_.stopping_condition(*step.condition));
    auto const reads_pile = [&](Quantity const& part) {
      return std::ranges::count(part.holding.piles, hand_.step) > 0;
    };
    if (step.verb == Verb::Deal && !any_node(move.needs.back(), reads_pile)) {
      step.place.fail("these cards do not go into the hand; ask about their pile, as in dealer.total >= 17");
    }
  }

  void add_item(Step::Item const& item, Script::ResolvedStep& move) {
    Name const& name = item.cards;
    if (lets_->find(name) != nullptr) {
      name.place.fail(
          fmt::format("{} is a let; name cards or a group here, with no let of that name", quote(name.text)));
    }
    move.items.push_back(deck_->members(name));
    move.needs.push_back(item.count ? resolver_.number(*item.count) : constant(all_, name.place));
    script_->texts.push_back(&item.cards);
  }

  /// A count that is not a plain number could be any.
  static Int most_of(Quantity const& count) {
    return count.kind == Quantity::Kind::Number ? count.number : std::numeric_limits<std::int32_t>::max();
  }

  void add_to_hand(Script::ResolvedStep const& move) {
    for (Quantity const& count : move.needs) hand_.most += std::min(most_of(count), all_ - hand_.most);
  }

  void add_gains(Script::ResolvedStep const& move) {
    for (std::size_t i = 0; i < move.items.size(); ++i) {
      auto const& [count, cards] = move.step->items[i];
      if (!count) cards.place.fail("there is no end to the cards that can be gained; say how many");
      std::size_t const kind = deck_->card(cards);
      if (deck_->standard() && deck_->kinds()[kind].copies == 0) {
        cards.place.fail(fmt::format("this deck has no {}, so none can be gained", quote(cards.text)));
      }
      for (std::size_t const printing : move.items[i]) resolver_.bring_into_play(printing);
      all_ = checked_add(all_, most_of(move.needs[i]));
    }
  }

  void show(Quantity asked) {
    using enum Script::Shows;
    script_->shows = asked.is_condition ? Chance : Numbers;
    if (!asked.names.empty()) script_->shows = Names;
    if (asked.kind == Quantity::Kind::Shape) script_->shows = Shape;
    if (!asked.is_figure()) return script_->asked.push_back(std::move(asked));
    script_->shows = Mean;
    take_means(script_->figure.emplace(std::move(asked)));
  }

  /// Each mean is left with just the place of its quantity among those that are asked.
  void take_means(Quantity& figure) {
    if (figure.kind != Quantity::Kind::Mean) {
      for (Quantity& arg : figure.args) take_means(arg);
      return;
    }
    figure.number = std::ssize(script_->asked);
    script_->asked.push_back(std::move(figure.args.front()));
    figure.args.clear();
  }

  DeckState const* deck_;
  Lets const* lets_;
  Script* script_;
  Resolver resolver_;
  Holding hand_;
  Int left_;  // at most, in the deck
  Int all_;   // the cards in play
};

}  // namespace

void require_cards(Step const& step, Int count, Int left) {
  if (count < 0) step.place.fail(fmt::format("this count can be {}; to take none instead, write max(..., 0)", count));
  if (count <= left) return;
  step.place.fail(too_many(step.verb, count, left) + " for some hands, so " +
                  (step.verb == Verb::Swap ? "swap fewer" : "take fewer here or before"));
}

void refuse_more_mulligans(Step const& step) {
  step.place.fail(
      fmt::format("a line that reads mulligans must be sure to stop within {}; add to this, as in 'or mulligans == 2'",
                  most_mulligans));
}

bool Script::has(std::function<bool(Quantity const&)> const& test) const {
  auto const within = [&](Quantity const& quantity) { return any_node(quantity, test); };
  return std::ranges::any_of(moves,
                             [&](ResolvedStep const& move) { return std::ranges::any_of(move.needs, within); }) ||
         std::ranges::any_of(asked, within) || (given && within(*given));
}

Script script_of(Steps const& steps, DeckState const& deck, Lets const& lets) {
  Script script;
  ScriptWriter writer{deck, lets, script, steps.list.size()};
  for (Step const& step : steps.list) writer.add(step);
  writer.ask(steps);
  bool const is_number = script.shows == Script::Shows::Chance || script.shows == Script::Shows::Mean;
  if (steps.list.front().verb == Verb::Keep && !is_number) {
    steps.list.front().place.fail("'keep best' needs a chance or a mean to compare, as in ': mean(pips)'");
  }

  if (std::ranges::count(steps.list, Verb::Mulligan, &Step::verb) == 0) {
    script.for_each_part([](Quantity const& part) {
      if (part.kind == Quantity::Kind::Mulligans) {
        part.place.fail("this line never starts again; add a step 'mulligan unless ...'");
      }
    });
  }
  return script;
}

Position start_of(Script const& script, Situation const& situation) {
  Position start;
  for (auto const& kind : situation.deck->kinds()) {
    start.deck.push_back(situation.copies(kind) - kind.held - kind.seen);
    start.hand.push_back(kind.held);
  }
  start.piles.resize(script.discards() + 1);
  for (DeckState::Pile const& pile : situation.deck->piles()) {
    Counts& counts = start.piles.emplace_back(start.deck.size());
    for (auto const& [kind, count] : pile.cards) counts[kind] = count;
  }
  return start;
}

}  // namespace cards
