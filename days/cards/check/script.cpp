#include "script.hpp"

#include <tabletop/text.hpp>

#include "quantities.hpp"
#include "resolver.hpp"

namespace cards {

using namespace tabletop;

namespace {

std::string too_many(Verb verb, Int count, Int left) {
  return fmt::format("cannot {} {} cards; only {} are left", name_of(verb), count, left);
}

/// Goes through the steps in order, and keeps bounds on the size of the hand.
class ScriptWriter {
 public:
  ScriptWriter(Table const& table, Lets const& lets, Script& script, std::size_t steps)
      : table_{&table}, lets_{&lets}, script_{&script}, reader_{table, lets, script}, left_{table.left()} {
    hand_.fewest = hand_.most = table.total(&Table::Stock::held);
    all_ = left_ + hand_.most;
    reader_.judge(hand_);
    for (std::size_t number = steps + 1; Table::Pile const& pile : table.piles()) {
      Int size = 0;
      for (auto const& [kind, count] : pile.cards) {
        size += count;
        reader_.bring_into_play(kind);
      }
      reader_.add_pile({pile.name, {}}, {0, {number++}, size, size});
    }
  }

  void add(Step const& step) {
    Script::Move& move = script_->moves.emplace_back(Script::Move{&step, {}, {}});
    if (step.takes_from_deck()) add_draw(step, move);
    if (step.verb == Verb::Mulligan) move.needs.push_back(reader_.condition(*step.condition));
    for (auto const& item : step.items) add_item(item, move);
    if (step.verb == Verb::Discard) hand_.fewest = 0;
    if (step.verb == Verb::Search) add_to_hand(move);
    if (step.verb == Verb::Gain) add_gains(move);
    if (step.verb == Verb::Reshuffle) left_ = all_ - hand_.fewest;
    ++hand_.step;
    reader_.judge(hand_);
  }

  void ask(Steps const& steps) {
    if (steps.asked) {
      script_->questions.push_back(&*steps.asked);
      show(reader_.question(*steps.asked));
    } else {
      Place const place = steps.list.front().place;
      reader_.require_playing_cards(place, "a draw with no ': question'");
      script_->shows = Script::Shows::Result;
      for (auto const pattern : {Pattern::Straight, Pattern::Flush}) {
        script_->asked.push_back(reader_.pattern(pattern, place));
      }
    }
    if (steps.given) {
      script_->questions.push_back(&*steps.given);
      script_->given = reader_.condition(*steps.given);
      script_->given_at = steps.given->place;
    }
    std::ranges::copy(reader_.let_bodies(), std::back_inserter(script_->texts));
  }

 private:
  void add_draw(Step const& step, Script::Move& move) {
    Holding const pile{0, {hand_.step}, step.size ? step.size->fewest : 0, step.size ? step.size->most : left_};
    if (step.size) {
      if (pile.most > left_) step.place.fail(too_many(step.verb, pile.most, left_));
      left_ -= pile.most;
      move.needs.push_back(step.size->is_range ? Quantity{Quantity::Form::Swept, step.place}
                                               : constant(pile.most, step.place));
    }
    if (step.count) move.needs.push_back(reader_.number(*step.count));
    if (step.pile) reader_.add_pile(*step.pile, pile);
    if (step.verb == Verb::Draw) {
      hand_.fewest += pile.fewest;
      hand_.most += std::min(pile.most, all_ - hand_.most);
    }
    if (!step.condition) return;

    // The condition is judged all the way, from before the first card.
    reader_.judge(hand_);
    move.needs.push_back(reader_.stopping_condition(*step.condition));
    auto const reads_pile = [&](Quantity const& part) {
      return std::ranges::count(part.holding.piles, hand_.step) > 0;
    };
    if (step.verb == Verb::Deal && !any_node(move.needs.back(), reads_pile)) {
      step.place.fail("these cards do not go into the hand; ask about their pile, as in dealer.total >= 17");
    }
  }

  void add_item(Step::Item const& item, Script::Move& move) {
    Name const& name = item.cards;
    if (lets_->find(name) != nullptr) {
      name.place.fail(
          fmt::format("{} is a let; name cards or a group here, with no let of that name", quote(name.text)));
    }
    move.items.push_back(table_->members(name));
    move.needs.push_back(item.count ? reader_.number(*item.count) : constant(all_, name.place));
    script_->texts.push_back(&item.cards);
  }

  /// A count that is not a plain number could be any.
  static Int most_of(Quantity const& count) {
    return count.form == Quantity::Form::Number ? count.number : std::numeric_limits<std::int32_t>::max();
  }

  void add_to_hand(Script::Move const& move) {
    for (Quantity const& count : move.needs) hand_.most += std::min(most_of(count), all_ - hand_.most);
  }

  void add_gains(Script::Move const& move) {
    for (std::size_t i = 0; i < move.items.size(); ++i) {
      auto const& [count, cards] = move.step->items[i];
      if (!count) cards.place.fail("there is no end to the cards that can be gained; say how many");
      std::size_t const kind = table_->card(cards);
      if (table_->standard() && table_->kinds()[kind].copies == 0) {
        cards.place.fail(fmt::format("this deck has no {}, so none can be gained", quote(cards.text)));
      }
      for (std::size_t const printing : move.items[i]) reader_.bring_into_play(printing);
      all_ = checked_add(all_, most_of(move.needs[i]));
    }
  }

  void show(Quantity asked) {
    using enum Script::Shows;
    script_->shows = asked.is_condition ? Chance : Numbers;
    if (!asked.names.empty()) script_->shows = Names;
    if (asked.form == Quantity::Form::Shape) script_->shows = Shape;
    if (!asked.is_figure()) return script_->asked.push_back(std::move(asked));
    script_->shows = Mean;
    take_means(script_->figure.emplace(std::move(asked)));
  }

  /// Each mean is left with just the place of its quantity among those that are asked.
  void take_means(Quantity& figure) {
    if (figure.form != Quantity::Form::Mean) {
      for (Quantity& arg : figure.args) take_means(arg);
      return;
    }
    figure.number = std::ssize(script_->asked);
    script_->asked.push_back(std::move(figure.args.front()));
    figure.args.clear();
  }

  Table const* table_;
  Lets const* lets_;
  Script* script_;
  Reader reader_;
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
  return std::ranges::any_of(moves, [&](Move const& move) { return std::ranges::any_of(move.needs, within); }) ||
         std::ranges::any_of(asked, within) || (given && within(*given));
}

Script script_of(Steps const& steps, Table const& table, Lets const& lets) {
  Script script;
  ScriptWriter writer{table, lets, script, steps.list.size()};
  for (Step const& step : steps.list) writer.add(step);
  writer.ask(steps);
  bool const is_number = script.shows == Script::Shows::Chance || script.shows == Script::Shows::Mean;
  if (steps.list.front().verb == Verb::Keep && !is_number) {
    steps.list.front().place.fail("'keep best' needs a chance or a mean to compare, as in ': mean(pips)'");
  }

  if (std::ranges::count(steps.list, Verb::Mulligan, &Step::verb) == 0) {
    script.for_each_part([](Quantity const& part) {
      if (part.form == Quantity::Form::Mulligans) {
        part.place.fail("this line never starts again; add a step 'mulligan unless ...'");
      }
    });
  }
  return script;
}

}  // namespace cards
