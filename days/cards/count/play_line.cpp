#include "play_line.hpp"

#include <numeric>

#include "card_classes.hpp"
#include "cards/simulate/dealer.hpp"
#include "play_step.hpp"

namespace cards {

using namespace tabletop;

namespace {

/// One pass through the steps, with a known number of mulligans before it. A hand that is thrown back has no results,
/// and any other has those of the question and then, if there is one, of `given`.
class Attempt {
 public:
  Attempt(Script const& script, Situation const& situation)
      : script_{&script}, situation_{&situation}, start_{start_of(script, situation)} {
    kinds_.resize(start_.deck.size());
    std::iota(kinds_.begin(), kinds_.end(), 0);

    for (auto const& move : script.moves) add_counter(move.needs, {});
    find_walked_steps();
    std::vector<Quantity const*> conditions;
    if (script.given) conditions.push_back(&*script.given);
    for (auto const& move : std::span{script.moves}.subspan(first_walked_)) {
      if (move.step->verb == Verb::Mulligan) conditions.push_back(&move.needs.front());
    }
    walks_mulligan_ = conditions.size() > (script.given ? 1 : 0);
    add_counter(script.asked, conditions);
  }

  /// Fails if the line leaves open which cards an item moves, and that matters.
  void check_items() const {
    if (first_walked_ > 0) CardClasses{*script_, counters_, start_};
  }

  Hands play() {
    if (script_->needs_whole_hands()) {
      check_items();
      return Dealer{*script_, *situation_}.list_every_deal();
    }
    if (first_walked_ == 0) return finish(start_);
    CardClasses const classes{*script_, counters_, start_};
    kinds_ = classes.kinds();
    for (Counter& counter : counters_) counter.follow_only(kinds_);

    Dist<Position> positions{classes.merged(start_)};
    for (std::size_t step = 0; step < first_walked_; ++step) positions = after_step(positions, step, classes);
    return positions.and_then([&](Position const& at) { return at.is_thrown_back() ? Hands{Values{}} : finish(at); });
  }

  /// For a line of one step with a range, from its present count on. Patterns make a walk long, so the sizes share
  /// one. Without them, sharing would only take more memory, and this gives nothing.
  std::deque<Hands> play_each_size() {
    Step const& step = *script_->moves.front().step;
    Counter const& counter = counters_.back();
    auto const reads_size = [](Formula::Score const& cell) { return !cell.for_any_card.empty(); };
    bool const has_more = step.size && step.size->is_range && situation_->swept < step.size->most;
    if (script_->moves.size() > 1 || step.verb != Verb::Draw || !has_more) return {};
    if (script_->needs_whole_hands() || !situation_->deck->piles().empty()) return {};
    if (counter.formula().watches.empty() || std::ranges::any_of(counter.formula().cells, reads_size)) return {};
    return counter.count_each_size(start_, {0, true, step.size->most}, situation_->swept);
  }

  /// Throws a fault that matters, and leaves out the results that do not.
  [[nodiscard]] Hands settled(Hands const& hands) const {
    Formula const& formula = counters_.back().formula();
    if (!walks_mulligan_ && formula.faults.empty()) return hands;
    return hands.transform([&](Values values) {
      if (walks_mulligan_ && formula.checked(values.back()) == 0) return Values{};
      if (walks_mulligan_) values.pop_back();
      if (script_->given && formula.checked(values.back()) == 0) return Values(values.size());
      for (Int const value : values) formula.checked(value);
      return values;
    });
  }

 private:
  void add_counter(std::vector<Quantity> const& quantities, std::vector<Quantity const*> const& more) {
    std::vector<Quantity const*> all(quantities.size());
    std::ranges::transform(quantities, all.begin(), [](Quantity const& quantity) { return &quantity; });
    all.insert(all.end(), more.begin(), more.end());
    counters_.emplace_back(compile(all, *situation_), *situation_->deck);
  }

  /// The walk takes the last draws and deals, of which only the first may have a count that depends on the cards. If it
  /// takes the whole line, a mulligan in it is just one more condition.
  void find_walked_steps() {
    auto const has_count = [&](std::size_t i) { return step(i).takes_from_deck() && !step(i).condition; };
    auto const is_fixed = [&](std::size_t i) { return has_count(i) && counters_[i].formula().constant(); };
    bool whole = has_count(0);
    for (std::size_t i = 1; i < counters_.size(); ++i) whole = whole && (is_fixed(i) || step(i).verb == Verb::Mulligan);
    first_walked_ = whole ? 0 : counters_.size();
    while (first_walked_ > 0 && is_fixed(first_walked_ - 1)) --first_walked_;
    if (first_walked_ > 0 && has_count(first_walked_ - 1)) --first_walked_;
  }

  [[nodiscard]] Step const& step(std::size_t i) const { return *script_->moves[i].step; }
  [[nodiscard]] StepPlayer step_player(std::size_t i) const { return {*script_, i, counters_[i], kinds_}; }

  [[nodiscard]] Dist<Position> after_step(Dist<Position> const& positions, std::size_t i,
                                          CardClasses const& classes) const {
    return step(i).place.blame([&] {
      StepPlayer const moves = step_player(i);
      Mixture<Position> next;
      for (auto const& entry : positions) {
        auto const add = [&](Position position, BigInt const& weight, BigInt const& total) {
          if (!position.is_thrown_back()) classes.forget(position, i);
          next.add(position, entry.weight * weight, total);
        };
        if (entry.outcome.is_thrown_back()) {
          add({}, 1, 1);
        } else {
          moves.play(entry.outcome, add);
        }
      }
      return next.finish();
    });
  }

  [[nodiscard]] Hands finish(Position const& position) const {
    std::vector<Pile> piles;
    Int left = checked_sum(position.deck);
    for (std::size_t i = first_walked_; i < script_->moves.size(); ++i) {
      if (step(i).takes_from_deck()) left -= piles.emplace_back(step_player(i).pile(position, left)).size;
    }
    return settled(counters_.back().count(position, piles));
  }

  Script const* script_;
  Situation const* situation_;
  Position start_;
  std::vector<std::size_t> kinds_;
  std::vector<Counter> counters_;  // one for each step, and then one for the question
  std::size_t first_walked_ = 0;
  bool walks_mulligan_ = false;
};

/// Each attempt starts afresh. So if none can know how many came before, the answer is that of one, given that it is
/// kept. Otherwise each adds its share, until one is sure to be kept.
Hands with_mulligans(Script const& script, Situation situation, std::size_t step) {
  Place const place = script.moves[step].step->place;
  auto const is_mulligans = [](Quantity const& part) { return part.kind == Quantity::Kind::Mulligans; };
  bool const counted = script.reads_mulligans();
  bool const can_change =
      std::ranges::any_of(std::span{script.moves}.first(step + 1), [&](Script::ResolvedStep const& move) {
        return std::ranges::any_of(move.needs, [&](Quantity const& need) { return any_node(need, is_mulligans); });
      });
  Mixture<Values> kept;
  Rational reached = 1;
  for (; situation.mulligans <= (can_change ? most_mulligans : 0); ++situation.mulligans) {
    Hands const hands = Attempt{script, situation}.play();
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
  auto const has_items = [](Script::ResolvedStep const& move) { return !move.items.empty(); };
  if (std::ranges::any_of(script.moves, has_items)) Attempt{script, situation}.check_items();
}

Hands meeting_given(Script const& script, Hands const& hands) {
  if (!script.given) return hands;
  auto const holds = [](Values const& values) { return values.back() != 0; };
  if (chance(hands, holds) == 0) script.given_at.fail("no hand meets this condition, so there are no odds given it");
  return hands.given(holds).transform([](Values const& values) { return Values{values.begin(), values.end() - 1}; });
}

Hands LinePlayer::play(Int swept) {
  situation_.swept = swept;
  auto const& moves = script_->moves;
  auto const mulligan = std::ranges::find(moves, Verb::Mulligan, [](auto const& move) { return move.step->verb; });
  auto const step = static_cast<std::size_t>(mulligan - moves.begin());
  if (step < moves.size()) return with_mulligans(*script_, situation_, step);

  Attempt attempt{*script_, situation_};
  if (ahead_.empty()) ahead_ = attempt.play_each_size();
  if (ahead_.empty()) return attempt.play();
  Hands const hands = ahead_.front();
  ahead_.pop_front();
  return attempt.settled(hands);
}

}  // namespace cards
