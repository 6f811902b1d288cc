#include "play_line.hpp"

#include "line.hpp"
#include "monotone.hpp"
#include "stopping_time.hpp"

namespace cards {

using namespace tabletop;

namespace {

Dist<Int> after_move(Line& line, std::size_t move, Dist<Int> const& positions) {
  return line.script().moves[move].step->place.blame(
      [&] { return positions.and_then([&](Int number) { return line.after(move, number); }); });
}

/// Whether nothing after this move cares which cards it took, but only how many.
bool only_size_matters(Line& line, std::size_t move) {
  Layout const& next = line.layouts()[move + 1];
  auto const is_one_class = [&](Area area) { return next.classes_in(area) <= 1; };
  return is_one_class(area::deck) && std::ranges::all_of(line.script().moves[move].take()->to, is_one_class);
}

bool can_count_until(Line& line, std::size_t move) {
  Script const& script = line.script();
  Move const& own = script.moves[move];
  if (!own.stops(Take::Stop::AtCondition) || script.needs_whole_hands()) return false;
  // A walk that remembers the cards grows as the cube of the deck, which is no better than a graph of three classes.
  bool is_last = move + 1 == line.played() && line.layouts()[move].classes_in(area::deck) > 3;
  for (std::size_t i = move + 1; i < script.moves.size(); ++i) {
    is_last = is_last && (line.is_fixed(i) || script.moves[i].is_require());
  }
  return stays_true(own.needs.front(), own.take()->to) && (is_last || only_size_matters(line, move));
}

/// One graph serves all the positions, while counting takes a walk from each. So the graph is tried first, and given
/// up once it is the dearer. A walk costs about as much as a few hundred nodes, and grows as the square of the deck.
std::optional<Dist<Int>> through_small_graph(Line& line, std::size_t move, Dist<Int> const& positions) {
  auto const cards = static_cast<std::size_t>(std::min<Int>(line.situation().deck->left(), 1'000'000));
  line.player(move).allow_nodes((300 + cards * cards / 64) * positions.size());
  try {
    return after_move(line, move, positions);
  } catch (DrawGraph::TooLarge const&) {
    return std::nullopt;
  }
}

Dist<Int> after_any_cards(Line& line, std::size_t move, Dist<Int> const& positions) {
  StoppingTime const stop{line.script(), move, line.situation()};
  Destination& next = line.positions_before(move + 1);
  return positions.and_then([&](Int number) {
    if (number == thrown_back) return Dist{thrown_back};
    Position const position = line.position(move, number);
    next.start_from(position);
    return stop.sizes(position).transform([&](Int size) {
      std::vector<Lot> changes;
      for (auto const& [area, kind, count] : position) {
        if (area != area::deck || size == 0) continue;
        add_taken(*line.script().moves[move].take(), kind, std::min(size, count), changes);
        size -= std::min(size, count);
      }
      return next.number_of(changes);
    });
  });
}

Hands counted_to_the_end(Line& line, std::size_t move, Dist<Int> const& positions) {
  StoppingTime stop{line.script(), move, line.situation()};
  return positions.and_then([&](Int number) {
    if (number == thrown_back) return Hands{Values{}};
    Position const position = line.position(move, number);
    Dist<Int> const sizes = stop.sizes(position);
    auto const later = line.piles_to_walk(position, cards_in(position, area::deck) - sizes.max());
    return line.without_requirements(stop.results(position, sizes, later, line.question()));
  });
}

/// One pass through the moves.
Hands attempt(Line& line) {
  Dist<Int> positions{line.start()};
  for (std::size_t move = 0; move < line.played(); ++move) {
    if (!can_count_until(line, move)) {
      positions = after_move(line, move, positions);
    } else if (auto const next = through_small_graph(line, move, positions)) {
      positions = *next;
    } else if (only_size_matters(line, move)) {
      positions = after_any_cards(line, move, positions);
    } else {
      return counted_to_the_end(line, move, positions);
    }
  }
  return positions.and_then([&](Int number) { return line.finish(number); });
}

/// For a line of one step with a range, from its present count on. Patterns make a walk long, so the sizes share one.
/// Without them, sharing would only take more memory, and this gives nothing.
std::deque<Hands> each_size(Line const& line) {
  Script const& script = line.script();
  Situation const& situation = line.situation();
  Step const* const ranged = script.steps->ranged();
  if (script.moves.size() != 1 || ranged == nullptr || situation.swept == ranged->size->most) return {};
  if (script.needs_whole_hands() || line.question().formula().watches.empty()) return {};
  Counter const counter{compile(script.asked, situation, script.conditions_from(0), Sizes::Late), *situation.deck};
  Pile const pile{0, script.moves.front().take()->to, ranged->size->most};
  require_cards(*ranged, pile.size, cards_in(start_of(situation), area::deck));
  return counter.count_each_size(start_of(situation), {pile}, situation.swept);
}

/// Each attempt starts afresh. So if none can know how many came before, the answer is that of one, given that it is
/// kept. Otherwise each adds its share, until one is sure to be kept.
Hands with_mulligans(Script const& script, Situation situation) {
  std::size_t const step = *script.mulligan;
  Place const place = script.moves[step].step->place;
  auto const is_mulligans = [](Quantity const& part) { return part.kind == Quantity::Kind::Mulligans; };
  bool const counted = script.reads_mulligans();
  bool const can_change = std::ranges::any_of(std::span{script.moves}.first(step + 1), [&](Move const& move) {
    return std::ranges::any_of(move.needs, [&](Quantity const& need) { return any_node(need, is_mulligans); });
  });
  Mixture<Values> kept;
  Rational reached = 1;
  for (; situation.mulligans <= (can_change ? most_mulligans : 0); ++situation.mulligans) {
    Line line{script, situation};
    Hands const hands = attempt(line);
    for (auto const& [values, weight] : hands) {
      if (!values.empty()) kept.add(values, weight * reached.numerator(), hands.total() * reached.denominator());
    }
    reached *= hands.probability({});
    if (reached == 0 || (!counted && reached < 1)) return kept.finish();
  }
  if (reached == 1) place.fail("this condition can never hold, so no hand is kept; loosen it");
  refuse_more_mulligans(*script.moves[step].step);
}

}  // namespace

void check_items(Script const& script, Situation const& situation) {
  if (std::ranges::any_of(script.moves, &Move::transfer)) Line{script, situation}.layouts();
}

Hands meeting_given(Script const& script, Hands const& hands) {
  if (!script.given) return hands;
  auto const holds = [](Values const& values) { return values.back() != 0; };
  if (chance(hands, holds) == 0) script.given_at.fail("no hand meets this condition, so there are no odds given it");
  return hands.given(holds).transform([](Values const& values) { return Values{values.begin(), values.end() - 1}; });
}

Hands LinePlayer::play(Int swept) {
  situation_.swept = swept;
  if (script_->mulligan) return with_mulligans(*script_, situation_);
  if (ahead_.empty()) {
    Line line{*script_, situation_};
    ahead_ = each_size(line);
    if (ahead_.empty()) return attempt(line);
  }
  Hands const hands = ahead_.front();
  ahead_.pop_front();
  return hands;
}

}  // namespace cards
