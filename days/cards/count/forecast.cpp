#include "forecast.hpp"

#include <tabletop/cost.hpp>

namespace cards {

using namespace tabletop;

Forecast::Forecast(Formula const& formula, Stages const& stages, std::span<Interval const> cards)
    : formula_{&formula}, rests_(stages.list.size()), bounds_(formula.cells.size()), results_(formula.results.size()) {
  Rest rest{std::vector<std::optional<Interval>>(formula.cells.size()),
            std::vector<std::array<Int, 4>>(formula.watches.size())};
  for (std::size_t stage = stages.list.size(); stage-- > 0;) {
    cost::scan(50 + 2 * formula.cells.size());
    rests_[stage] = rest;
    EquivalenceClass const& own = stages.list[stage].cards;
    auto const counts = cards.subspan(stage * formula.holdings.size());
    for (auto const& [cell, holding, each] : own.points) {
      Interval const points = applied(counts[holding], Op::Multiply, {each, each});
      rest.points[cell] = applied(rest.points[cell].value_or(Interval{0, 0}), Op::Add, points);
    }
    for (std::size_t i = 0; i < formula.watches.size(); ++i) {
      for (Suit const suit : all_suits) {
        if (suit == own.card.suit || !own.is_natural) {
          rest.suits[i].at(static_cast<std::size_t>(suit)) += counts[formula.watches[i].holding].high;
        }
      }
    }
  }
  for (std::size_t stage = 0; stage < rests_.size(); ++stage) {
    actions_.insert(actions_.end(), stages.list[stage].actions.begin(), stages.list[stage].actions.end());
    rests_[stage].first_action = actions_.size();
  }
  actions_.insert(actions_.end(), stages.last_actions.begin(), stages.last_actions.end());
}

Interval Forecast::bounds_of(Formula::Reading const& reading, Patterns const& hand, std::array<Int, 4> const& to_come) {
  auto const suit = [&](std::size_t place) { return Interval{hand.shape()[place], hand.shape(to_come)[place]}; };
  if (reading.wrong_size != 0) return {};
  switch (reading.pattern) {
    case Pattern::LargestSet: return {.low = hand.largest_set()};
    case Pattern::LongestRun: return {.low = hand.longest_run()};
    case Pattern::LongestSuit: return suit(0);
    case Pattern::Suit2: return suit(1);
    case Pattern::Suit3: return suit(2);
    case Pattern::Suit4: return suit(3);
    case Pattern::Flush: return {0, Int{suit(1).low == 0}};
    case Pattern::Straight: return {0, 1};
    default: return {.low = 0};
  }
}

/// Whatever may be a fault may be anything.
void Forecast::run(Formula::Action const& action) {
  using Kind = Formula::Action::Kind;
  Interval& a = bounds_[action.cell];
  Interval const b =
      action.others.empty() ? Interval{action.constant, action.constant} : bounds_[action.others.front()];
  bool const chooses = action.kind == Kind::Choose || (action.kind == Kind::Apply && is_logic(action.op));
  if (formula_->is_fault(a.low) || (!chooses && formula_->is_fault(b.low)) || (action.by_zero != 0 && b.has(0))) {
    a = {};
    if (action.kind == Kind::Order) bounds_[action.others.front()] = {};
  } else if (action.kind == Kind::Order) {
    bounds_[action.others.front()] = applied(a, Op::Min, b);
    a = applied(a, Op::Max, b);
  } else if (chooses) {
    Interval then = b;
    Interval otherwise = action.kind == Kind::Choose ? bounds_[action.others.back()] : Interval{0, 0};
    if (action.kind == Kind::Apply && action.op == Op::Or) otherwise = std::exchange(then, {1, 1});
    if (!a.has(0)) otherwise = then;
    a = a.is_point() ? otherwise : hull(then, otherwise);
  } else {
    a = applied(a, action.op, b);
  }
}

Values const* Forecast::certain_results(std::size_t stage, Values const& cells, std::span<Patterns const> hands) {
  Rest const& rest = rests_[stage];
  cost::scan(cells.size() + 10 * formula_->readings.size() + 4 * (actions_.size() - rest.first_action));
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    bounds_[cell] = {cells[cell], cells[cell]};
    if (!rest.points[cell]) continue;
    Interval const sum = applied(bounds_[cell], Op::Add, *rest.points[cell]);
    bounds_[cell] = {std::min(sum.low, formula_->cells[cell].cap), std::min(sum.high, formula_->cells[cell].cap)};
  }
  for (Formula::Reading const& reading : formula_->readings) {
    bounds_[reading.cell] = bounds_of(reading, hands[reading.watch], rest.suits[reading.watch]);
  }
  for (std::size_t const action : std::span{actions_}.subspan(rest.first_action)) run(formula_->actions[action]);

  std::ranges::fill(results_, 0);
  for (std::size_t i = results_.size(); i-- > 0;) {
    Interval const result = bounds_[formula_->results[i]];
    if (!result.is_point()) return nullptr;
    results_[i] = result.low;
    if (result.low == 0 && i + formula_->conditions >= results_.size()) break;
  }
  return &results_;
}

}  // namespace cards
