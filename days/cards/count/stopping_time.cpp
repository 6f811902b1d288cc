#include "stopping_time.hpp"

#include "cards/check/quantities.hpp"

namespace cards {

using namespace tabletop;

namespace {

void leave_out_last_card(Quantity& quantity) {
  quantity.holding.before_last_card = true;
  for (Quantity& arg : quantity.args) leave_out_last_card(arg);
}

/// That the condition holds, and did not before the last card.
Quantity just_met(Quantity const& condition) {
  Quantity before = condition;
  leave_out_last_card(before);
  Place const place = condition.place;
  return joined(joined(std::move(before), {Op::Equal, place}, constant(0, place)), {Op::And, place}, condition);
}

}  // namespace

StoppingTime::StoppingTime(Script const& script, std::size_t move, Situation const& situation)
    : script_{&script},
      move_{move},
      situation_{&situation},
      condition_{compile(std::span{script.moves[move].needs}.first(1), situation, {}, Sizes::Late), *situation.deck} {}

Dist<Int> StoppingTime::sizes(Position const& position) const {
  Int const left = cards_in(position, area::deck);
  Values const met{1};
  // The walk costs more the longer the hands, so they are doubled until all have stopped.
  Pile pile{move_, script_->moves[move_].take()->to, std::min<Int>(left, 32)};
  std::deque<Hands> by_size = condition_.count_each_size(position, {pile}, 0);
  while (pile.size < left && by_size.back().probability(met) < 1) {
    pile.size += std::min(pile.size, left - pile.size);
    by_size = condition_.count_each_size(position, {pile}, 0);
  }

  Mixture<Int> sizes;
  Rational stopped = 0;
  for (Int size = 0; stopped < 1; ++size) {
    Rational const within = size == left ? 1 : by_size[static_cast<std::size_t>(size)].probability(met);
    Rational const here = within - std::exchange(stopped, within);
    if (here > 0) sizes.add(size, here.numerator(), here.denominator());
  }
  return sizes.finish();
}

Hands StoppingTime::results(Position const& position, Dist<Int> const& sizes, std::vector<Pile> const& later,
                            Counter const& question) {
  Move const& move = script_->moves[move_];
  auto const piles_after = [&](std::vector<Pile> piles) {
    piles.insert(piles.end(), later.begin(), later.end());
    return piles;
  };
  auto const hands_of = [&](Int size) {
    return question.count(position, piles_after({{move_, move.take()->to, size}}));
  };
  if (sizes.max() == 0) return hands_of(0);

  // The deck's last card ends the draw, whatever the condition says.
  Mixture<Values> results;
  Int const left = cards_in(position, area::deck);
  if (sizes.max() == left) results.add(hands_of(left), std::prev(sizes.end())->weight, sizes.total());
  if (sizes.min() == left) return results.finish();

  if (!stopped_) {
    std::vector<Quantity> conditions = script_->conditions_from(move_ + 1);
    conditions.push_back(just_met(move.needs.front()));
    stopped_.emplace(compile(script_->asked, *situation_, conditions, Sizes::Late), *situation_->deck);
  }
  Pile const before{move_, move.take()->to, std::min(sizes.max(), left - 1) - 1};
  Pile const last{.move = move_, .to = before.to, .size = 1, .is_last_card = true};
  for (Hands const& hands : stopped_->count_each_size(position, piles_after({before, last}), sizes.min() - 1)) {
    for (auto const& [values, weight] : hands) {
      if (values.back() != 0) results.add({values.begin(), values.end() - 1}, weight, hands.total());
    }
  }
  return results.finish();
}

}  // namespace cards
