// The meaning of each verb, as moves of the three kinds that script.hpp lists.
#include <numeric>
#include <tabletop/text.hpp>

#include "quantities.hpp"
#include "resolver.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// Goes through the steps in order, and keeps bounds on the size of the hand.
class ScriptWriter {
 public:
  ScriptWriter(DeckState const& deck, Lets const& lets, Script& script)
      : deck_{&deck}, lets_{&lets}, script_{&script}, resolver_{deck, lets, script}, left_{deck.left()} {
    hand_.fewest = hand_.most = deck.total(&DeckState::Stock::held);
    all_ = left_ + hand_.most;
    resolver_.judge(hand_);
    for (DeckState::Pile const& pile : deck.piles()) {
      Int size = 0;
      for (auto const& [kind, count] : pile.cards) {
        size += count;
        resolver_.bring_into_play(kind);
      }
      resolver_.add_pile({pile.name, {}}, {0, {script.areas++}, size, size});
    }
  }

  void lower(Step const& step) {
    step_ = &step;
    // A verb that is left out here is an error, and not just a warning.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
    switch (step.verb) {
      case Verb::Draw: return take_from_deck({area::hand});
      case Verb::Deal: return take_from_deck({});
      case Verb::Discard: return move_out_of_hand(area::discards);
      case Verb::Search: return transfer_items(area::deck, area::hand);
      case Verb::Gain: return transfer_items(std::nullopt, area::discards);
      case Verb::Reshuffle: return transfer_all(area::discards, area::deck);
      case Verb::Swap: return swap_cards();
      case Verb::Mulligan:
        script_->mulligan = script_->moves.size();
        return add(Require{}, {resolver_.condition(*step.condition)});
      case Verb::Keep:  // The line is played once for each part of the hand, with only that part held.
      case Verb::End: return;
    }
#pragma GCC diagnostic pop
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
  void add(decltype(Move::what) what, std::vector<Quantity> needs) {
    script_->moves.push_back({step_, std::move(what), std::move(needs)});
    hand_.moves = script_->moves.size();
    resolver_.judge(hand_);
  }

  void take_from_deck(std::vector<Area> to) {
    Step const& step = *step_;
    Holding pile{0, {}, 0, left_};
    std::vector<Quantity> needs;
    std::optional<Step::Size> size = step.size;
    if (step.count) {
      needs.push_back(resolver_.number(*step.count));
      auto const known = constant_in(needs.front());
      if (known && *known >= 0) size = {*known, *known, false};
    }
    if (step.size) {
      needs.push_back(size->is_range ? Quantity{Quantity::Kind::Swept, step.place} : constant(size->most, step.place));
    }
    if (size) {
      if (size->most > left_) step.place.fail(too_many_cards(step.verb, size->most, left_));
      left_ -= size->most;
      pile.fewest = size->fewest;
      pile.most = size->most;
    }
    if (std::ranges::count(to, area::hand) > 0) {
      script_->fills_hand = true;
      hand_.fewest += pile.fewest;
      hand_.most += std::min(pile.most, all_ - hand_.most);
    }
    if (step.pile) {
      pile.areas = {to.emplace_back(script_->areas++)};
      resolver_.add_pile(*step.pile, pile);
    }
    add(Take{area::deck, std::move(to)}, std::move(needs));
    if (step.condition) add_stop(*step.condition);
  }

  /// To the latest move. The condition is judged all the way, from before the first card.
  void add_stop(Expr const& condition) {
    auto [stop, by_choice, check] = resolver_.stopping_rule(condition);
    Move& move = script_->moves.back();
    auto const reads_pile = [&](Quantity const& part) { return part.holding.has(move.take()->to.back()); };
    if (!move.adds_to(area::hand) && !by_choice && !any_node(stop, reads_pile)) {
      step_->place.fail("these cards do not go into the hand; ask about their pile, as in dealer.total >= 17");
    }
    if (by_choice && script_->choice) {
      step_->place.fail("a line has at most one 'until best'; give this one a condition");
    }
    if (by_choice) script_->choice = script_->moves.size() - 1;
    std::get<Take>(move.what).stop = by_choice ? Take::Stop::AtBest : Take::Stop::AtCondition;
    move.needs.push_back(std::move(stop));
    if (!check) return;
    move.needs.push_back(*check);
    add(Require{}, {std::move(*check)});
  }

  void move_out_of_hand(Area to) {
    Step const& step = *step_;
    auto const is_all = [&](Step::Item const& item) {
      bool const has_no_count = item.count && item.count->place.offset == item.cards.place.offset;
      return has_no_count && item.cards.kind == Expr::Kind::Word && key_of(item.cards.text) == "all" &&
             !deck_->knows("all");
    };
    if (step.at_random) {
      take_at_random(to);
    } else if (step.items.size() == 1 && is_all(step.items.front())) {
      hand_.fewest = 0;
      if (to == area::discards) hand_.most = 0;
      transfer_all(area::hand, to);
    } else {
      transfer_items(area::hand, to);
    }
  }

  /// Cards of one name leave the hand, some of them are taken, and the rest go back.
  void take_at_random(Area to) {
    Step const& step = *step_;
    Holding whole_hand = hand_;
    Area from = area::hand;
    if (!step.items.empty()) {
      from = whole_hand.areas.emplace_back(area::offered);
      add(Transfer{area::hand, from, {{kinds_of(step.items.front().cards)}}}, {constant(all_, step.place)});
    }
    resolver_.judge(whole_hand);
    auto const& written = step.items.empty() ? step.count : step.items.front().count;
    Quantity count = written ? resolver_.number(*written) : constant(all_, step.place);
    auto const known = constant_in(count);
    hand_.fewest = known ? std::max<Int>(hand_.fewest - std::max<Int>(*known, 0), 0) : 0;
    if (known && step.items.empty() && to == area::discards) {
      hand_.most = std::max<Int>(hand_.most - std::max<Int>(*known, 0), 0);
    }
    count = joined(std::move(count), {Op::Max, step.place}, constant(0, step.place));
    Quantity there{Quantity::Kind::Size, step.place, {hand_.moves, {from}, 0, whole_hand.most}};
    add(Take{from, {to}}, {joined(std::move(count), {Op::Min, step.place}, std::move(there))});
    if (from != area::hand) transfer_all(from, area::hand);
  }

  std::vector<std::size_t> kinds_of(Expr const& name) {
    if (lets_->find(name) != nullptr) {
      name.place.fail(
          fmt::format("{} is a let; name cards or a group here, with no let of that name", quote(name.text)));
    }
    script_->texts.push_back(&name);
    return deck_->members(name);
  }

  void transfer_items(std::optional<Area> from, Area to) {
    if (step_->at_random) step_->place.fail("only cards of the hand go at random; 'draw' takes them from the deck");
    Transfer transfer{from, to, {}};
    std::vector<Quantity> counts;
    for (auto const& [count, name] : step_->items) {
      transfer.items.push_back({kinds_of(name), count ? &name : nullptr});
      counts.push_back(count ? resolver_.number(*count) : constant(all_, name.place));
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
      // A count that depends on the cards could be any.
      Int const most = std::max<Int>(constant_in(counts[i]).value_or(std::numeric_limits<std::int32_t>::max()), 0);
      if (!from) bring_into_play(step_->items[i], most);
      if (to == area::hand) hand_.most += std::min(most, all_ - hand_.most);
    }
    if (from == area::hand) hand_.fewest = 0;
    if (to == area::hand) script_->fills_hand = true;
    add(std::move(transfer), std::move(counts));
  }

  void transfer_all(Area from, Area to) {
    std::vector<std::size_t> kinds(deck_->kinds().size());
    std::iota(kinds.begin(), kinds.end(), 0);
    if (from == area::discards) left_ = all_ - hand_.fewest;
    add(Transfer{.from = from, .to = to, .items = {{std::move(kinds)}}, .empties = true},
        {constant(all_, step_->place)});
  }

  /// The new cards come from the deck as it was, without the old ones.
  void swap_cards() {
    Int const fewest = hand_.fewest;
    move_out_of_hand(area::aside);
    hand_.fewest = fewest;
    add(Take{area::deck, {area::hand}}, {Quantity{Quantity::Kind::Size, step_->place, {0, {area::aside}}}});
    transfer_all(area::aside, area::deck);
  }

  void bring_into_play(Step::Item const& item, Int most) {
    auto const& [count, cards] = item;
    if (!count) cards.place.fail("there is no end to the cards that can be gained; say how many");
    if (std::size_t const kind = deck_->card(cards); deck_->kinds()[kind].copies == 0 && deck_->is_playing_card(kind)) {
      cards.place.fail(fmt::format("this deck has no {}, so none can be gained", quote(cards.text)));
    }
    for (std::size_t const printing : deck_->members(cards)) resolver_.bring_into_play(printing);
    all_ = checked_add(all_, most);
  }

  void show(Quantity asked) {
    using enum Script::Shows;
    script_->shows = asked.is_condition ? Chance : Numbers;
    if (!asked.names.empty()) script_->shows = Names;
    if (asked.kind == Quantity::Kind::Shape) script_->shows = Shape;
    if (!asked.is_figure()) return script_->asked.push_back(std::move(asked));
    if (!has_mean(asked)) as_number(asked);  // which says what to write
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
  Step const* step_ = nullptr;  // that is being lowered
  Resolver resolver_;
  Holding hand_{0, {area::hand}};
  Int left_;  // at most, in the deck
  Int all_;   // the cards in play
};

/// A choice needs one number to make as high as it can.
void check_choices(Script const& script) {
  Step const& first = script.steps->list.front();
  bool const is_number = script.shows == Script::Shows::Chance || script.shows == Script::Shows::Mean;
  if (first.verb == Verb::Keep && !is_number) {
    first.place.fail("'keep best' needs a chance or a mean to compare, as in ': mean(pips)'");
  }
  if (!script.choice) return;
  Place const place = script.moves[*script.choice].step->place;
  if (!is_number) place.fail("'until best' needs a chance or a mean to make as high as it can, as in ': mean(pips)'");
  if (script.figure && script.figure->kind != Quantity::Kind::Mean) {
    script.figure->place.fail("'until best' makes one mean as high as it can; put the arithmetic inside its brackets");
  }
  if (script.given) {
    script.given_at.fail("a line with 'until best' has no 'given'; name known cards with hold and seen");
  }
  if (script.mulligan) place.fail("a line with 'until best' has no mulligan; name the hand that is kept with hold");
}

}  // namespace

Script script_of(Steps const& steps, DeckState const& deck, Lets const& lets) {
  Script script;
  script.steps = &steps;
  ScriptWriter writer{deck, lets, script};
  for (Step const& step : steps.list) writer.lower(step);
  writer.ask(steps);
  check_choices(script);
  script.for_each_part([&](Quantity const& part) {
    if (part.kind == Quantity::Kind::Mulligans && !script.mulligan) {
      part.place.fail("this line never starts again; add a step 'mulligan unless ...'");
    }
  });
  return script;
}

}  // namespace cards
