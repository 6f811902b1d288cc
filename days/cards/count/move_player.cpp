#include "move_player.hpp"

namespace cards {

using namespace tabletop;

MovePlayer::MovePlayer(Script const& script, Move const& move, Layout const& layout, Counter const& counter,
                       Counter const* question, Situation const& situation)
    : move_{&move}, evaluator_{{&counter.formula()}, situation} {
  if (move.stops(Take::Stop::AtCondition)) {
    for (Lot const& slot : layout.slots) {
      if (slot.area == move.take()->from) kinds_.push_back(slot.kind);
    }
    condition_view_.emplace(layout, std::span{&counter, 1});
    if (question != nullptr) question_view_.emplace(layout, std::span{question, 1});
  } else if (move.take() != nullptr) {
    lister_.emplace(script, *move.take(), layout, *situation.deck);
  }
}

std::span<Int const> MovePlayer::needs(Position const& position) {
  evaluator_.set(position);
  cost::scan(evaluator_.work_of_run(0));
  return evaluator_.run(0);
}

Dist<Int> MovePlayer::play(Position const& position, Destination& destination) {
  if (move_->stops(Take::Stop::AtCondition)) return take_until(position, destination);
  if (Take const* const what = move_->take()) {
    Int const count = needs(position).front();
    require_cards(*move_->step, checked_add(count, what->unseen), cards_in(position, what->from));
    return take(position, count, destination);
  }
  if (move_->is_require() && needs(position).front() == 0) return Dist{thrown_back};
  destination.start_from(position);
  if (move_->is_require()) return Dist{destination.number_of({})};
  return Dist{destination.number_of(transferred(position, *move_->transfer()))};
}

Dist<Int> MovePlayer::take(Position const& position, Int count, Destination& destination) {
  destination.start_from(position);
  lister_->for_each_hand(position, count, [&](std::span<Lot const> changes, BigInt const& ways, Int copies) {
    shares_.add(destination.number_of(changes), ways, copies);
  });
  return shares_.finish();
}

Dist<Int> MovePlayer::take_until(Position const& position, Destination& destination) {
  std::size_t const graph = condition_view_->number_of(position);
  if (graph == graphs_.size()) graphs_.emplace_back(*move_->take(), kinds_, evaluator_, nodes_allowed_);
  std::vector<Int> just_here;
  std::vector<Int>& known = question_view_ ? endings_[{graph, question_view_->number_of(position)}] : just_here;
  destination.start_from(position);
  graphs_[graph].play(position, destination, known, shares_);
  return shares_.finish();
}

/// The changes that the transfer makes.
std::vector<Lot> MovePlayer::transferred(Position position, Transfer const& transfer) {
  cost::allocate(2);
  std::vector<Lot> changes;
  auto const counts = needs(position);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    auto const& kinds = transfer.items[i].kinds;
    Int wanted = std::max<Int>(counts[i], 0);
    if (!transfer.from) changes.push_back({transfer.to, kinds.front(), wanted});
    cost::scan(2 * position.size());
    for (Lot& lot : position) {
      if (lot.area != transfer.from || !std::ranges::binary_search(kinds, lot.kind)) continue;
      Int const going = std::min(wanted, lot.count);
      wanted -= going;
      lot.count -= going;
      changes.push_back({lot.area, lot.kind, -going});
      changes.push_back({transfer.to, lot.kind, going});
    }
  }
  std::erase_if(changes, [](Lot const& lot) { return lot.count == 0; });
  return changes;
}

}  // namespace cards
