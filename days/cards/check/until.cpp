// The condition of `draw until`. A hand that gets past the 3 of `until land == 3` would draw the whole deck.
//
// Whether any hand does is known only once the cards are played, so the condition is given a branch that fails there.
#include "quantities.hpp"
#include "resolver.hpp"

namespace cards {

using namespace tabletop;

namespace {

bool reads_cards(Quantity const& quantity) {
  return any_node(quantity, [](Quantity const& part) {
    using enum Quantity::Kind;
    return part.kind != Number && part.kind != Chain && part.kind != Swept && part.kind != Mulligans;
  });
}

/// Whether one more card may bring it down again, as in `hearts - spades`.
bool can_fall(Quantity const& quantity) {
  return any_node(quantity, [](Quantity const& part) {
    auto const lowers = [](Operator const& op) { return op.symbol == "-" || op.symbol == "%"; };
    return part.kind == Quantity::Kind::Lowest || std::ranges::any_of(part.ops, lowers);
  });
}

}  // namespace

Quantity Resolver::stopping_condition(Expr const& expr) {
  Quantity result{Quantity::Kind::If, expr.place};
  result.is_condition = true;
  result.args = {condition(expr), constant(1, expr.place)};
  add_overshoots({&expr}, result.args);
  if (result.args.size() == 2) return std::move(result.args.front());
  result.args.push_back(constant(0, expr.place));
  return result;
}

void Resolver::add_overshoots(Bound test, std::vector<Quantity>& branches) {
  if (auto const meant = scopes_.expand(test)) return add_overshoots(*meant, branches);
  Expr const& expr = *test.expr;
  if (is_operation(expr, {"and", "or"})) {
    for (std::size_t i = 0; i < expr.args.size(); ++i) add_overshoots(test.arg(i), branches);
    return;
  }
  bool const is_range = expr.kind == Expr::Kind::In && expr.args[1].args.size() == 1;
  bool const is_equality = is_operation(expr, {"=="}) && expr.args.size() == 2;
  if (!is_range && !is_equality) return;
  Bound value = test.arg(0);
  Bound target = is_range ? test.arg(1).arg(0) : test.arg(1);
  if (value.expr->kind == Expr::Kind::Number) std::swap(value, target);
  Bound const low = target.expr->kind == Expr::Kind::Range ? target.arg(0) : target;
  Bound const high = target.expr->kind == Expr::Kind::Range ? target.arg(1) : target;
  if (scopes_.quoted(value) != nullptr && !deck_->knows(scopes_.quoted(value)->text)) return;
  if (scopes_.quoted(high) != nullptr) return;
  Quantity counted = anything(value);
  Quantity most = anything(high);
  if (!counted.names.empty() || !reads_cards(counted) || can_fall(counted) || reads_cards(most)) return;

  std::string const name = value.expr->extent.text();
  std::string const least = low.expr->extent.text();
  Quantity fault{Quantity::Kind::Fault, expr.place};
  fault.cause = ambiguity_message(
      expr.extent,
      {{fmt::format("{} >= {}", name, least), "to stop there too"},
       {fmt::format("{} <= {} <= {}", least, name, high.expr->extent.text()), "to go on, even to the end of the deck"}},
      "is ambiguous, since a hand can get past that without stopping");
  branches.push_back(joined(std::move(counted), {">", expr.place}, std::move(most)));
  branches.push_back(std::move(fault));
}

}  // namespace cards
