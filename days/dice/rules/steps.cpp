#include "steps.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/plain.hpp>

#include <numeric>

namespace dice {

using namespace tabletop;

Step& StepLowering::add(Step::Kind kind, Expr const& expr, Around around, std::vector<Code> codes,
                        std::vector<Step const*> next) {
  cost::allocate(4);
  std::set<Int> live;
  for (Code const& code : codes) live.insert(code.slots.begin(), code.slots.end());
  for (Step const* const step : kind == Step::Kind::Call ? std::span<Step const*>{} : next) {
    live.insert(step->live.begin(), step->live.end());
  }
  Word const number = std::ssize(steps_);
  return steps_.emplace_back(Step{.kind = kind,
                                  .expr = &expr,
                                  .scope = around.scope,
                                  .demand = around.demand,
                                  .codes = std::move(codes),
                                  .next = std::move(next),
                                  .slot = around.scope,
                                  .live = {live.begin(), live.lower_bound(around.scope)},
                                  .number = number});
}

Step& StepLowering::declare(Definition const& function, Demand demand) {
  Step*& entry = entries_[{&function, demand}];
  if (entry != nullptr) return *entry;
  std::size_t const parameters = function.parameters ? function.parameters->size() : 0;
  entry = &add(Step::Kind::Entry, function.body, {static_cast<Int>(parameters), demand}, {}, {});
  entry->function = &function;
  entry->live.resize(parameters);
  std::iota(entry->live.begin(), entry->live.end(), 0);
  without_body_.push_back(entry);
  return *entry;
}

/// From a list, since functions may lead to each other in a long line.
void StepLowering::lower_bodies() {
  while (!without_body_.empty()) {
    std::size_t const place = without_body_.size() - 1;
    Step& entry = *without_body_[place];
    entry.next = {lower(*entry.expr, {entry.scope, entry.demand})};
    without_body_.erase(without_body_.begin() + static_cast<std::ptrdiff_t>(place));
  }
}

Step const& StepLowering::entry_of(Definition const& function, Demand demand) {
  Step const& entry = declare(function, demand);
  lower_bodies();
  return entry;
}

std::function<Step const*()> StepLowering::lazily(std::function<Step const*()> make) {
  return [this, make = std::move(make), made = static_cast<Step const*>(nullptr)]() mutable {
    if (made == nullptr) made = make();
    lower_bodies();
    return made;
  };
}

Step const* StepLowering::lower(Expr const& expr, Around around) {
  using Kind = Step::Kind;
  cost::descend();
  Int const scope = around.scope;
  if (!expr.is_step && !expr.is_piece()) {
    return &add(Kind::End, expr, around, {codes_.lower(expr, scope, around.demand)}, {});
  }
  switch (expr.kind) {
    case NodeKind::Global:
    case NodeKind::Call: return lower_call(expr, around);
    case NodeKind::Let: return lower_let(expr, around);
    case NodeKind::Given: return lower_given(expr, around);
    case NodeKind::Check:
      return &add(Kind::Branch, expr, around, {codes_.lower_condition(expr.args[0], scope)},
                  {around.again, lower(expr.args[1], around)});
    case NodeKind::If: return lower_if(expr, around);
    case NodeKind::Table: {
      std::vector<Step const*> results;
      for (std::size_t at = 2; at < expr.args.size(); at += 2) results.push_back(lower(expr.args[at], around));
      return &add(Kind::Branch, expr, around, {codes_.lower_row(expr, scope)}, std::move(results));
    }
    case NodeKind::Logic: return lower_logic(expr, around);
    case NodeKind::Sum: return lower_sum(expr, around, expr.args.size());
    case NodeKind::Product:
      return &add(Kind::Multiply, expr, around, {codes_.lower(expr.args[1], scope)},
                  {lower(expr.args[0], around.as_total())});
    case NodeKind::Prefix: {
      if (expr.ops[0] == Op::Add) return lower(expr.args[0], around.as_total());
      if (expr.ops[0] == Op::Subtract) return negated(expr, around, lower(expr.args[0], around.as_total()));
      Step const* const operand = negated(expr, around, lower_operand_of_logic(expr.args[0], around));
      Step& from_one = add(Kind::Add, expr, around, {codes_.constant(1)}, {operand});
      from_one.ops = {Op::Add};
      return &from_one;
    }
    case NodeKind::Loop:
      return &add(Kind::Loop, expr, around, {codes_.lower_loop(expr, scope)},
                  {lower(term_of(expr), around.with_names(expr))});
    default: {
      auto const option = [&](Expr const& arg) { return lower(arg, around); };
      return &add(Kind::Choice, expr, around, {}, expr.args | views::transform(option) | to_vector);
    }
  }
}

Step const* StepLowering::negated(Expr const& expr, Around around, Step const* step) {
  return &add(Step::Kind::Multiply, expr, around, {codes_.constant(-1)}, {step});
}

Step const* StepLowering::lower_call(Expr const& call, Around around) {
  if (!CodeLowering::is_sound_call(call)) {  // then evaluating it says why
    return &add(Step::Kind::End, call, around, {codes_.general(call, around.scope, around.demand)}, {});
  }
  std::vector<Code> arguments;
  for (Usage const& usage : analysis_->parameters(*call.definition, around.demand)) {
    arguments.push_back(codes_.lower(call.args[arguments.size()], around.scope, usage.demand));
  }
  return &add(Step::Kind::Call, call, around, std::move(arguments), {&declare(*call.definition, around.demand)});
}

Step& StepLowering::lower_plain_let(Expr const& let, Around around, Code value) {
  Step& step = add(Step::Kind::Let, let, around, {std::move(value)}, {lower(let.args[1], around.with_names(let))});
  step.must_roll = analysis_->usage_in(let, around.demand).must_roll;
  return step;
}

/// A pool is listed only if its dice are needed as they are. Otherwise the answers to the questions about it are
/// rolled, of which there are far fewer. One of those may fail that the rule would never have come to ask, and then the
/// pool is listed after all.
Step* StepLowering::lower_hoisted(Expr const& let, Around around) {
  auto hoisting = PlainMethods::only() ? std::nullopt : hoist(let, around.demand, *analysis_, Asking::Anything);
  if (!hoisting) return nullptr;
  Expr const& hoisted = rewritten_.emplace_back(std::move(hoisting->let));
  Step& step = lower_plain_let(hoisted, around, codes_.general(hoisted.args[0], around.scope, Demand::Total));
  step.instead = lazily([this, &let, around] {
    return &lower_plain_let(let, around, codes_.lower(let.args[0], around.scope, Demand::Dice));
  });
  return &step;
}

Step const* StepLowering::lower_let(Expr const& let, Around around) {
  Usage const usage = analysis_->usage_in(let, around.demand);
  bool const rolls_pool = usage.demand == Demand::Dice && usage.must_roll && let.args[0].traits.random;
  Step const* const hoisted = rolls_pool ? lower_hoisted(let, around) : nullptr;
  return hoisted != nullptr ? hoisted
                            : &lower_plain_let(let, around, codes_.lower(let.args[0], around.scope, usage.demand));
}

Step const* StepLowering::rolling_pools(Step const& entry, std::vector<Int> const& slots) {
  std::pair const key{&entry, slots};
  if (auto const known = rolling_pools_.find(key); known != rolling_pools_.end()) return known->second;
  Expr const& body = rewritten_.emplace_back(with_names_bound(*entry.expr, entry.scope, slots));
  Step const* const step = lower_hoisted(body, {entry.scope, entry.demand});
  lower_bodies();
  return rolling_pools_[key] = step;
}

Step const* StepLowering::lower_if(Expr const& expr, Around around) {
  Step const* rest = lower(expr.args.back(), around);
  for (std::size_t at = expr.args.size() - 1; at > 0; at -= 2) {
    rest = &add(Step::Kind::Branch, expr, around, {codes_.lower_condition(expr.args[at - 2], around.scope)},
                {rest, lower(expr.args[at - 1], around)});
  }
  return rest;
}

Step const* StepLowering::lower_operand_of_logic(Expr const& operand, Around around) {
  Step const* const step = lower(operand, around.as_total());
  bool const checks_itself =
      operand.kind == NodeKind::Logic || (operand.kind == NodeKind::Prefix && operand.ops[0] == Op::Not);
  return checks_itself ? step : &add(Step::Kind::Require, operand, around, {}, {step});
}

/// `a and b` is `if a then b else false`.
Step const* StepLowering::lower_logic(Expr const& expr, Around around) {
  bool const all = expr.ops[0] == Op::And;
  Step const* const decided = &add(Step::Kind::End, expr, around, {codes_.constant(all ? 0 : 1)}, {});
  Step const* rest = lower_operand_of_logic(expr.args.back(), around);
  for (std::size_t at = expr.args.size() - 1; at-- > 0;) {
    rest = &add(Step::Kind::Branch, expr, around, {codes_.lower_condition(expr.args[at], around.scope)},
                {all ? decided : rest, all ? rest : decided});
  }
  return rest;
}

/// One term is followed, and the others are worked out at once. That is the last before `end` which can lead back. If
/// another then turns out to come back too, that one is followed instead.
Step const* StepLowering::lower_sum(Expr const& sum, Around around, std::size_t end) {
  auto const last_before = [&](std::size_t place, bool Expr::*mark) -> std::optional<std::size_t> {
    while (place > 0 && !(sum.args[place - 1].*mark)) --place;
    return place > 0 ? std::optional{place - 1} : std::nullopt;
  };
  auto const sign_of = [&](std::size_t term) { return term > 0 ? sum.ops[term - 1].kind : Op::Add; };
  std::size_t const followed = last_before(end, sum.leads_back ? &Expr::leads_back : &Expr::is_step).value();
  Step const* rest = lower(sum.args[followed], around.as_total());
  if (sign_of(followed) == Op::Subtract) rest = negated(sum, around, rest);
  std::vector<Code> terms;
  std::vector<Op> signs;
  for (std::size_t term = 0; term < sum.args.size(); ++term) {
    if (term == followed) continue;
    terms.push_back(codes_.lower(sum.args[term], around.scope));
    signs.push_back(sign_of(term));
  }
  Step& step = add(Step::Kind::Add, sum, around, std::move(terms), {rest});
  step.ops = std::move(signs);
  if (last_before(followed, &Expr::leads_back)) {
    step.instead = lazily([this, &sum, around, followed] { return lower_sum(sum, around, followed); });
  }
  return &step;
}

/// Rejection sampling: where the condition fails, the rule goes back to the first of the rolls.
Step const* StepLowering::lower_given(Expr const& given, Around around) {
  Step& again = add(Step::Kind::Again, given, around, {}, {});
  again.live = slots_in(given, around.scope);
  again.next = {lower(given.args[0], {around.scope, around.demand, &again})};
  return again.next.front();
}

}  // namespace dice
