#include "moves.hpp"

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

}  // namespace

Mover::Mover(Script const& script, std::size_t step, Counter const& counter, std::vector<std::size_t> const& kinds)
    : step_{script.moves[step].step}, index_{step}, counter_{&counter} {
  for (auto const& members : script.moves[step].items) {
    auto& places = items_.emplace_back();
    cost::visit(members.size());
    for (auto const kind : members) {
      auto const found = std::ranges::lower_bound(kinds, kind);
      if (found != kinds.end() && *found == kind) places.push_back(static_cast<std::size_t>(found - kinds.begin()));
    }
  }
}

Pile Mover::pile(Position const& position, Int left) const {
  Int const size = counter_->judge(position).front();
  if (size < 0) step_->place.fail(fmt::format("this count can be {}; to take none instead, write max(..., 0)", size));
  if (size > left) {
    step_->place.fail(too_many(step_->verb, size, left) + " for some hands, so take fewer here or before");
  }
  return {index_, step_->verb == Verb::Draw, size};
}

Position Mover::with(Position position, Cards const& drawn) const {
  cost::scan(position.heap_bytes());
  Counts& pile = position.piles[index_];
  if (step_->pile) pile.resize(position.deck.size());
  for (auto const& [kind, count] : drawn.counts()) {
    position.deck[kind] -= count;
    if (step_->verb != Verb::Deal) position.hand[kind] += count;
    if (step_->pile) pile[kind] = count;
  }
  return position;
}

Counts Mover::remove_items(Position& position) const {
  Values const wanted = counter_->judge(position);
  Counts removed(position.hand.size());
  for (std::size_t i = 0; i < items_.size(); ++i) {
    cost::scan(items_[i].size());
    Int to_go = std::max<Int>(wanted[i], 0);
    for (auto const kind : items_[i]) {
      Int const going = std::min(to_go, position.hand[kind]);
      to_go -= going;
      position.hand[kind] -= going;
      removed[kind] += going;
    }
  }
  return removed;
}

void Mover::play(Position const& position, Emit const& emit) const {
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

  Position rest = position;
  Counts const removed = remove_items(rest);
  if (step_->verb == Verb::Discard) return emit(std::move(rest), 1, 1);
  Int const size = checked_sum(removed);
  if (size > left) step_->place.fail(too_many(Verb::Swap, size, left) + " for some hands, so swap fewer");
  std::ranges::transform(rest.deck, removed, rest.deck.begin(), std::plus{});
  emit_each(rest, hands_of(position.deck, size));  // from the deck as it was, without them
}

}  // namespace cards
