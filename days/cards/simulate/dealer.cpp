#include "dealer.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

namespace {

constexpr Int most_restarts = 1'000'000;

void add_copies(CardStack& cards, std::size_t kind, Int count) {
  cost::outcomes(static_cast<double>(cards.size()) + static_cast<double>(count));
  cost::scan(count);
  for (; count > 0; --count) cards.add(static_cast<std::uint32_t>(kind));
}

CardStack one_by_one(Counts const& counts) {
  CardStack cards;
  for (std::size_t kind = 0; kind < counts.size(); ++kind) add_copies(cards, kind, counts[kind]);
  return cards;
}

void add_to(CardStack& cards, Dealt const& more) {
  for (auto const kind : more) cards.add(kind);
}

}  // namespace

Dealer::Dealer(Script const& script, Situation const& situation) : script_{&script}, situation_{situation} {
  Position const start = start_of(script, situation);
  dealt_ = {one_by_one(start.deck), one_by_one(start.hand), {}};
  std::ranges::transform(start.piles, std::back_inserter(dealt_.piles), one_by_one);
}

/// Where a line ends with piles that are only ever judged together, as a flop, a turn and a river often are, the first
/// takes the cards of them all. That lists 20 times fewer deals. A pile that is never judged takes none.
void Dealer::join_last_piles() {
  std::size_t first = script_->moves.size();
  while (first > 0 && script_->moves[first - 1].step->size) --first;
  std::map<std::pair<bool, std::set<Holding>>, std::size_t> takers;
  Int cards = 0;
  for (std::size_t step = first; step < script_->moves.size(); ++step) {
    std::set<Holding> judged_in;
    script_->for_each_part([&](Quantity const& part) {
      if (std::ranges::count(part.holding.piles, step) > 0) judged_in.insert(part.holding);
    });
    bool const to_hand = script_->moves[step].step->verb == Verb::Draw;
    Int const size = evaluator_.value(script_->moves[step].needs.front());
    sizes_[step] = 0;
    sizes_[takers.try_emplace({to_hand, judged_in}, step).first->second] += to_hand || !judged_in.empty() ? size : 0;
    cards += size;
  }
  if (first < script_->moves.size()) last_piles_ = {first, cards};
}

Hands Dealer::list_every_deal() {
  join_last_piles();
  play(0);
  return hands();
}

Hands Dealer::hands() const {
  Mixture<Values> all;
  for (auto const& [ways, tally] : tallies_) {
    for (auto const& [results, count] : tally) all.add(results, big(count), ways);
  }
  return all.finish();
}

Int Dealer::deal_at_random(Random& random, Int deals) {
  random_ = &random;
  bool const reads_mulligans = script_->reads_mulligans();
  Int met = 0;
  for (; deals > 0; --deals) {
    situation_.mulligans = 0;
    for (play(0); results_.empty(); play(0)) {
      if (reads_mulligans && situation_.mulligans == most_mulligans) {
        auto const verb_of = [](Script::ResolvedStep const& move) { return move.step->verb; };
        refuse_more_mulligans(*std::ranges::find(script_->moves, Verb::Mulligan, verb_of)->step);
      }
      if (++situation_.mulligans == most_restarts) {
        throw std::domain_error{"no hand was kept after a million mulligans; loosen the condition"};
      }
    }
    cost::visit(std::bit_width(tally_->second.size()));
    ++tally_->second[results_];
    met += script_->given ? results_.back() : 1;
  }
  return met;
}

void Dealer::play(std::size_t step) {
  if (step == script_->moves.size()) return finish(true);
  Script::ResolvedStep const& move = script_->moves[step];
  Verb const verb = move.step->verb;
  if (verb == Verb::Swap) return play_swap(step);
  if (move.needs.empty() || !move.items.empty()) return play_certain_step(step);

  if (last_piles_ && step == last_piles_->first) {
    require_cards(*move.step, last_piles_->second, std::ssize(dealt_.deck));
  }
  if (verb != Verb::Mulligan && move.step->condition) return play_until(step);
  Int const value = sizes_.contains(step) ? sizes_[step] : evaluator_.value(move.needs.front());
  if (verb == Verb::Mulligan && value == 0) return finish(false);
  if (verb == Verb::Mulligan) return play(step + 1);
  take(step, value, [&] { play(step + 1); });
}

void Dealer::play_until(std::size_t step) {
  auto const wants_more = [&](std::size_t /*taken*/) {
    cost::scan(evaluator_.take_work());
    return evaluator_.value(script_->moves[step].needs.front()) == 0 && dealt_.deck.size() > 0;
  };
  if (random_ != nullptr) return take_at_random(step, wants_more, [&] { play(step + 1); });
  if (!wants_more(0)) return play(step + 1);
  take(step, 1, [&] { play_until(step); });
}

void Dealer::play_certain_step(std::size_t step) {
  Script::ResolvedStep const& move = script_->moves[step];
  Verb const verb = move.step->verb;
  cost::allocate(3);
  cost::scan(dealt_.deck.size());
  DealtCards before = dealt_;
  CardStack& discards = dealt_.piles[script_->discards()];
  if (verb == Verb::Discard) add_to(discards, take_items(move, dealt_.hand));
  if (verb == Verb::Search) add_to(dealt_.hand, take_items(move, dealt_.deck));
  if (verb == Verb::Reshuffle) add_to(dealt_.deck, std::exchange(discards, {}).cards());
  for (std::size_t i = 0; verb == Verb::Gain && i < move.items.size(); ++i) {
    add_copies(discards, move.items[i].front(), std::max<Int>(evaluator_.value(move.needs[i]), 0));
  }
  play(step + 1);
  dealt_ = std::move(before);
}

void Dealer::play_swap(std::size_t step) {
  cost::allocate(2);
  CardStack before = dealt_.hand;
  Dealt const aside = take_items(script_->moves[step], dealt_.hand);
  take(step, std::ssize(aside), [&] {
    add_to(dealt_.deck, aside);
    play(step + 1);
    for (std::size_t i = 0; i < aside.size(); ++i) dealt_.deck.remove_last();
  });
  dealt_.hand = std::move(before);
}

template <class Then>
void Dealer::take(std::size_t step, Int count, Then const& then) {
  std::size_t const left = dealt_.deck.size();
  require_cards(*script_->moves[step].step, count, static_cast<Int>(left));
  auto const size = static_cast<std::size_t>(count);
  if (size == 0) return then();
  if (random_ != nullptr) {
    return take_at_random(
        step, [&](std::size_t taken) { return taken < size; }, then);
  }

  cost::allocate(1 + size);
  BigInt ways;
  mpz_bin_uiui(ways.get_mpz_t(), left, size);
  auto const outer = std::exchange(tally_, tallies_.try_emplace(ways * tally_->first).first);
  take_each_way(step, size, left, then);
  tally_ = outer;
}

/// To list each set of cards once, each card is taken from below the place of the one before it.
template <class Then>
void Dealer::take_each_way(std::size_t step, std::size_t count, std::size_t below, Then const& then) {
  if (count == 0) return then();
  cost::descend();
  for (std::size_t place = count - 1; place < below; ++place) {
    take_card(step, place);
    take_each_way(step, count - 1, place, then);
    put_back(step, place);
  }
}

template <class Wants, class Then>
void Dealer::take_at_random(std::size_t step, Wants const& wants_more, Then const& then) {
  std::size_t taken = 0;
  for (; wants_more(taken); ++taken) {
    // The remainder favours no place by as much as one part in 10^12.
    take_card(step, places_.emplace_back((*random_)() % dealt_.deck.size()));
  }
  cost::visit(taken);
  then();
  for (; taken > 0; --taken) {
    put_back(step, places_.back());
    places_.pop_back();
  }
}

void Dealer::take_card(std::size_t step, std::size_t place) {
  std::uint32_t const card = dealt_.deck.remove_at(place);
  dealt_.piles[step].add(card);
  if (script_->moves[step].step->verb != Verb::Deal) dealt_.hand.add(card);
}

void Dealer::put_back(std::size_t step, std::size_t place) {
  if (script_->moves[step].step->verb != Verb::Deal) dealt_.hand.remove_last();
  dealt_.deck.insert_at(place, dealt_.piles[step].remove_last());
}

/// The language has made sure that it does not matter which of an item's cards go.
Dealt Dealer::take_items(Script::ResolvedStep const& move, CardStack& from) {
  Values wanted =
      move.needs | views::transform([&](Quantity const& count) { return evaluator_.value(count); }) | to_vector;
  Dealt taken;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    cost::scan(3 * from.size());
    for (std::size_t place = from.size(); place-- > 0 && wanted[i] > 0;) {
      if (!std::ranges::binary_search(move.items[i], from.cards()[place])) continue;
      taken.push_back(from.remove_at(place));
      --wanted[i];
    }
  }
  return taken;
}

void Dealer::finish(bool is_kept) {
  results_.clear();
  if (is_kept) {
    bool const is_given = !script_->given || evaluator_.value(*script_->given) != 0;
    for (std::size_t i = 0; is_given && i < script_->asked.size(); ++i) {
      evaluator_.add_results(script_->asked[i], results_);
    }
    if (script_->given) results_.push_back(Int{is_given});
  }
  if (random_ == nullptr) ++tally_->second[results_];
  cost::scan(10 + evaluator_.take_work());
}

}  // namespace cards
