#include "formula.hpp"

namespace cards {

using namespace tabletop;

Int Formula::checked(Int value) const {
  if (!is_fault(value)) return value;
  auto const& [place, cause] = faults[static_cast<std::size_t>(value - std::numeric_limits<Int>::min())];
  place.fail(cause);
}

void Formula::run(Action const& action, Values& values) const {
  Int& a = values[action.cell];
  if (action.kind == Action::Kind::Order) {
    Int& b = values[action.others.front()];
    if (!is_fault(a) && (a < b || is_fault(b))) std::swap(a, b);
    return;
  }
  Int const b = action.others.empty() ? action.constant : std::exchange(values[action.others.front()], 0);
  Int const otherwise = action.others.size() > 1 ? std::exchange(values[action.others.back()], 0) : 0;
  if (is_fault(a)) return;
  // A fault in another operand passes on only if that operand has a say.
  if (action.kind == Action::Kind::Choose || action.op == Op::And) {
    a = a != 0 ? b : otherwise;
  } else if (action.op == Op::Or) {
    a = a != 0 ? 1 : b;
  } else if (is_fault(b)) {
    a = b;
  } else {
    a = b == 0 && action.by_zero != 0 ? action.by_zero : apply(a, action.op, b);
  }
}

std::optional<Int> Formula::constant() const {
  return holdings.empty() && actions.empty() ? std::optional{cells[results.front()].start} : std::nullopt;
}

}  // namespace cards
