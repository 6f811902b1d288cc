#include "formula.hpp"

namespace cards {

using namespace tabletop;

Int Formula::result_of(Action const& action, Int a, Int b, Int otherwise) const {
  using enum Action::Op;
  if (action.op == Choose) return a != 0 ? b : otherwise;
  if (action.op == And) return a != 0 ? b : 0;
  if (action.op == Or) return a != 0 ? 1 : b;
  if (is_fault(b)) return b;
  switch (action.op) {
    case Compare: return Int{where(action.relation, b)(a)};
    case Add: return checked_add(a, b);
    case Subtract: return checked_subtract(a, b);
    case Multiply: return checked_multiply(a, b);
    case Divide: return b == 0 ? action.by_zero : floor_divide(a, b);
    case Modulo: return b == 0 ? action.by_zero : floor_modulo(a, b);
    case Min: return std::min(a, b);
    default: return std::max(a, b);
  }
}

Int Formula::checked(Int value) const {
  if (!is_fault(value)) return value;
  auto const& [place, cause] = faults[static_cast<std::size_t>(value - std::numeric_limits<Int>::min())];
  place.fail(cause);
}

void Formula::run(Action const& action, Values& values) const {
  using enum Action::Op;
  Int& a = values[action.cell];
  if (action.op == Order) {
    Int& b = values[action.others.front()];
    if (!is_fault(a) && (a < b || is_fault(b))) std::swap(a, b);
    return;
  }

  Int const b = action.others.empty() ? action.constant : std::exchange(values[action.others.front()], 0);
  Int const otherwise = action.op == Choose ? std::exchange(values[action.others.back()], 0) : 0;
  if (!is_fault(a)) a = result_of(action, a, b, otherwise);
}

std::optional<Int> Formula::constant() const {
  return holdings.empty() && actions.empty() ? std::optional{cells[results.front()].start} : std::nullopt;
}

}  // namespace cards
