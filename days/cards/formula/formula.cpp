#include "formula.hpp"

namespace cards {

using namespace tabletop;

Int Formula::checked(Int value) const {
  if (!is_fault(value)) return value;
  auto const& [place, cause] = faults[static_cast<std::size_t>(value - std::numeric_limits<Int>::min())];
  place.fail(cause);
}

/// A fault in another operand passes on only if that operand has a say.
Int Formula::result_of(Action const& action, Int a, Int b, Int otherwise) const {
  if (is_fault(a)) return a;
  if (action.kind == Action::Kind::Choose) return a != 0 ? b : otherwise;
  if (action.op == Op::And) return a != 0 ? b : 0;
  if (action.op == Op::Or) return a != 0 ? 1 : b;
  if (is_fault(b)) return b;
  return b == 0 && action.by_zero != 0 ? action.by_zero : apply(a, action.op, b);
}

void Formula::run(Action const& action, std::span<Int> values) const {
  Int& a = values[action.cell];
  if (action.kind == Action::Kind::Order) {
    Int& b = values[action.others.front()];
    if (!is_fault(a) && (a < b || is_fault(b))) std::swap(a, b);
    return;
  }
  Int const b = action.others.empty() ? action.constant : std::exchange(values[action.others.front()], 0);
  Int const otherwise = action.others.size() > 1 ? std::exchange(values[action.others.back()], 0) : 0;
  a = result_of(action, a, b, otherwise);
}

void Formula::settle(std::span<Int> values) const {
  for (std::size_t i = values.size(); i-- > values.size() - conditions;) {
    if (checked(values[i]) != 0) continue;
    std::ranges::fill(values.first(i), 0);
    return;
  }
  for (Int const value : values) checked(value);
}

std::optional<Int> Formula::constant() const {
  return holdings.empty() && actions.empty() ? std::optional{cells[results.front()].start} : std::nullopt;
}

}  // namespace cards
