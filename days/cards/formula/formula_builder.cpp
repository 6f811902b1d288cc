#include "formula_builder.hpp"

namespace cards {

using namespace tabletop;

namespace {

using Action = Formula::Action;

constexpr Int uncapped = std::numeric_limits<Int>::max();

}  // namespace

void Linear::add(Linear const& other, Int factor) {
  constant = checked_add(constant, checked_multiply(other.constant, factor));
  auto const add_all = [&](auto& own, auto const& others) {
    for (auto const& [key, each] : others) {
      own[key] = checked_add(own[key], checked_multiply(each, factor));
      if (own[key] == 0) own.erase(key);
    }
  };
  add_all(points, other.points);
  add_all(for_any_card, other.for_any_card);
}

std::optional<Int> constant_in(Operand const& operand) {
  auto const* const linear = std::get_if<Linear>(&operand);
  bool const is_constant = linear != nullptr && linear->points.empty() && linear->for_any_card.empty();
  return is_constant ? std::optional{linear->constant} : std::nullopt;
}

Operand FormulaBuilder::apply(Operand a, OpToken op, Operand b) {
  Op const symbol = op.kind;
  if (is_comparison(symbol)) return compare(std::move(a), symbol, std::move(b));
  bool const commutes = symbol == Op::Add || symbol == Op::Multiply || symbol == Op::Min || symbol == Op::Max;
  if (commutes && constant_in(a)) std::swap(a, b);

  auto* const left = std::get_if<Linear>(&a);
  auto const* const right = std::get_if<Linear>(&b);
  if (left != nullptr && right != nullptr && (symbol == Op::Add || symbol == Op::Subtract)) {
    left->add(*right, symbol == Op::Add ? 1 : -1);
    return a;
  }
  if (left != nullptr && constant_in(b) && symbol == Op::Multiply) {
    Linear scaled;
    scaled.add(*left, right->constant);
    return scaled;
  }
  Action action{Action::Kind::Apply, symbol};
  if (has_divisor(symbol) && constant_in(b).value_or(0) == 0) action.by_zero = fault(op.place, divisor_is_zero);
  return act(std::move(action), a, b, symbol == Op::Min ? constant_in(b).value_or(uncapped) : uncapped);
}

Operand FormulaBuilder::compare(Operand a, Op symbol, Operand b) {
  if (constant_in(a) && !constant_in(b)) {
    std::swap(a, b);
    symbol = mirrored(symbol);
  }
  if (!constant_in(b) && std::holds_alternative<Linear>(a) && std::holds_alternative<Linear>(b)) {
    std::get<Linear>(a).add(std::get<Linear>(std::exchange(b, Linear{})), -1);
  }
  Int const target = constant_in(b).value_or(uncapped);
  bool const settled_at_target = symbol == Op::AtLeast || symbol == Op::Less || target == uncapped;
  return act({Action::Kind::Apply, symbol}, a, b, target + (settled_at_target ? 0 : 1));
}

Operand FormulaBuilder::act(Action action, Operand const& a, Operand const& b, Int cap) {
  action.constant = constant_in(b).value_or(0);
  if (constant_in(a) && constant_in(b) && action.by_zero == 0) {
    Values value{*constant_in(a)};
    formula_->run(action, value);
    return Linear{value.front()};
  }
  action.cell = cell_for(a, cap);
  if (!constant_in(b)) action.others = {cell_for(b)};
  return add(std::move(action));
}

Operand FormulaBuilder::choose(Operand const& condition, Operand const& then, Operand const& otherwise) {
  std::size_t const cell = cell_for(condition);
  return add(Action{Action::Kind::Choose, {}, cell, {cell_for(then), cell_for(otherwise)}});
}

/// Each is moved into its place as soon as it is known, so that the walk forgets which was which.
std::vector<Operand> FormulaBuilder::sorted(std::vector<Operand> operands, Int cap) {
  if (std::ranges::all_of(operands, [](Operand const& operand) { return constant_in(operand).has_value(); })) {
    std::ranges::sort(operands, std::greater{}, constant_in);
    return operands;
  }
  auto const cell = [&](std::size_t i) { return std::get<std::size_t>(operands[i]); };
  for (std::size_t i = 0; i < operands.size(); ++i) {
    operands[i] = cell_for(operands[i], cap);
    for (std::size_t j = i; j > 0; --j) add(Action{Action::Kind::Order, {}, cell(j - 1), {cell(j)}});
  }
  return operands;
}

Operand FormulaBuilder::failure(Place place, std::string_view cause) {
  Formula::Score score;
  score.start = fault(place, cause);
  return add(std::move(score));
}

std::size_t FormulaBuilder::cell_for(Operand const& operand, Int cap) {
  if (auto const* cell = std::get_if<std::size_t>(&operand)) return *cell;
  if (auto const* pattern = std::get_if<Quantity const*>(&operand)) return read(**pattern, cap);
  auto const& linear = std::get<Linear>(operand);
  Formula::Score score;
  for (auto const& [key, each] : linear.points) score.points[{place_of(key.first), key.second}] = each;
  for (auto const& [holding, each] : linear.for_any_card) score.for_any_card[place_of(holding)] = each;
  score.start = linear.constant;
  if (std::ranges::all_of(linear.points, [](auto const& entry) { return entry.second > 0; })) score.cap = cap;
  return add(std::move(score));
}

Operand FormulaBuilder::late_size(Holding const& holding) {
  return formula_->readings.emplace_back(Formula::Reading{add(Formula::Score{}), watch_of(holding), Pattern::Size})
      .cell;
}

std::size_t FormulaBuilder::watch_of(Holding const& holding) {
  auto& watches = formula_->watches;
  std::size_t const place = place_of(holding);
  auto watch = std::ranges::find(watches, place, &Formula::Watch::holding);
  if (watch == watches.end()) watch = watches.insert(watch, {place, needs_});
  return static_cast<std::size_t>(watch - watches.begin());
}

std::size_t FormulaBuilder::read(Quantity const& pattern, Int cap) {
  Formula::Reading reading{add(Formula::Score{}), watch_of(pattern.holding), pattern.pattern};
  if (pattern.is(Pattern::Cribbage)) {
    reading.starter = watch_of(pattern.args.front().holding);
    formula_->watches[reading.starter].needs.poker = PokerWalk::Both;
    reading.wrong_size = fault(pattern.place, wrong_size_for_cribbage);
  }
  if ((pattern.is(Pattern::Poker) || pattern.is(Pattern::Strength)) && pattern.holding.fewest < 5) {
    reading.wrong_size = fault(pattern.place, too_few_for_poker);
  }

  Needs& needs = formula_->watches[reading.watch].needs;
  auto const raise = [](Int& known, Int wanted) { known = std::max(known, wanted); };
  switch (pattern.pattern) {
    case Pattern::LargestSet: raise(needs.set_cap, cap); break;
    case Pattern::LongestRun: raise(needs.run_cap, cap); break;
    case Pattern::Straight: raise(needs.run_cap, pattern.holding.fewest <= needs.ranks ? needs.ranks : 0); break;
    case Pattern::Flush: raise(needs.suit_cap, 1); break;
    case Pattern::Strength:  // These two are never counted. Their formula only says that they tell all cards apart.
    case Pattern::Cribbage:
    case Pattern::Poker: needs.poker = PokerWalk::Both; break;
    default: raise(needs.suit_cap, cap);
  }
  return formula_->readings.emplace_back(reading).cell;
}

std::size_t FormulaBuilder::add(Action action) { return formula_->actions.emplace_back(std::move(action)).cell; }

std::size_t FormulaBuilder::add(Formula::Score score) {
  formula_->cells.push_back(std::move(score));
  return formula_->cells.size() - 1;
}

std::size_t FormulaBuilder::place_of(Holding const& holding) {
  auto& holdings = formula_->holdings;
  auto found = std::ranges::find(holdings, holding);
  if (found == holdings.end()) found = holdings.insert(found, holding);
  return static_cast<std::size_t>(found - holdings.begin());
}

Int FormulaBuilder::fault(Place place, std::string_view cause) {
  formula_->faults.push_back({place, std::string{cause}});
  return std::numeric_limits<Int>::min() + std::ssize(formula_->faults) - 1;
}

}  // namespace cards
