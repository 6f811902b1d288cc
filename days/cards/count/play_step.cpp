#include "play_step.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/deal.hpp>

namespace cards {

using namespace tabletop;

namespace {

using Cards = Bag<std::size_t>;

Cards bag_of(Counts const& counts) {
  Cards bag;
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts[kind] > 0) bag.add(kind, counts[kind]);
  }
  cost::allocate(bag.counts().size());
  return bag;
}

Dist<Cards> hands_of(Counts const& deck, Int size) {
  return fold(bag_of(deck), size, Cards{}, [](Cards hand, std::size_t kind, Int count) {
    if (count > 0) hand.add(kind, count);
    return hand;
  });
}

void add_to(Counts& counts, Counts const& more) {
  counts.resize(std::max(counts.size(), more.size()));
  std::ranges::transform(more, counts, counts.begin(), [](Int a, Int b) { return checked_add(a, b); });
}

}  // namespace

StepPlayer::StepPlayer(Script const& script, std::size_t step, Counter const& counter,
                       std::vector<std::size_t> const& kinds)
    : step_{script.moves[step].step}, index_{step}, discards_{script.discards()}, counter_{&counter} {
  for (auto const& members : script.moves[step].items) {
    auto& places = items_.emplace_back();
    cost::visit(members.size());
    for (auto const kind : members) {
      auto const found = std::ranges::lower_bound(kinds, kind);
      if (found != kinds.end() && *found == kind) places.push_back(static_cast<std::size_t>(found - kinds.begin()));
    }
  }
}

Pile StepPlayer::pile(Position const& position, Int left) const {
  Int const size = counter_->judge(position).front();
  require_cards(*step_, size, left);
  return {index_, step_->verb == Verb::Draw, size};
}

Position StepPlayer::with(Position position, Cards const& drawn) const {
  cost::scan(cost::heap_bytes_of(position));
  Counts& pile = position.piles[index_];
  if (step_->pile) pile.resize(position.deck.size());
  for (auto const& [kind, count] : drawn.counts()) {
    position.deck[kind] -= count;
    if (step_->verb != Verb::Deal) position.hand[kind] += count;
    if (step_->pile) pile[kind] = count;
  }
  return position;
}

Counts StepPlayer::take_items(Position& position, Counts Position::*from) const {
  Values const wanted = counter_->judge(position);
  Counts removed(position.hand.size());
  for (std::size_t i = 0; i < items_.size(); ++i) {
    cost::scan(items_[i].size());
    Int to_go = std::max<Int>(wanted[i], 0);
    for (auto const kind : items_[i]) {
      Int const going = std::min(to_go, (position.*from)[kind]);
      to_go -= going;
      (position.*from)[kind] -= going;
      removed[kind] += going;
    }
  }
  return removed;
}

Position StepPlayer::after_certain_step(Position position) const {
  Counts& discards = position.piles[discards_];
  if (step_->verb == Verb::Discard) add_to(discards, take_items(position, &Position::hand));
  if (step_->verb == Verb::Search) add_to(position.hand, take_items(position, &Position::deck));
  if (step_->verb == Verb::Reshuffle) add_to(position.deck, std::exchange(discards, {}));
  if (step_->verb == Verb::Gain) {
    Values const wanted = counter_->judge(position);
    Counts gained(position.deck.size());
    for (std::size_t i = 0; i < items_.size(); ++i) {
      gained[items_[i].front()] = checked_add(gained[items_[i].front()], std::max<Int>(wanted[i], 0));
    }
    add_to(discards, gained);
  }
  return position;
}

void StepPlayer::play(Position const& position, Emit const& emit) const {
  auto const holds = [&](Position const& now) { return counter_->judge(now).front() != 0; };
  auto const emit_each = [&](Position const& from, Dist<Cards> const& draws) {
    for (auto const& [drawn, weight] : draws) emit(with(from, drawn), weight, draws.total());
  };
  Int const left = checked_sum(position.deck);
  if (step_->verb == Verb::Mulligan) return emit(holds(position) ? position : Position{}, 1, 1);
  if (step_->condition) {
    auto const done = [&](Cards const& drawn) { return holds(with(position, drawn)); };
    return emit_each(position, draw_until(bag_of(position.deck), done));
  }
  if (step_->takes_from_deck()) return emit_each(position, hands_of(position.deck, pile(position, left).size));
  if (step_->verb != Verb::Swap) return emit(after_certain_step(position), 1, 1);

  Position rest = position;
  Counts const removed = take_items(rest, &Position::hand);
  Int const size = checked_sum(removed);
  require_cards(*step_, size, left);
  add_to(rest.deck, removed);
  emit_each(rest, hands_of(position.deck, size));  // from the deck as it was, without them
}

}  // namespace cards
