// Marks on the tree for the evaluator: which calls are tail calls, and which parts can be remembered.
#include "passes.hpp"

namespace dice {
namespace {

/// What an expression takes from around it.
struct Inputs {
  Int outermost;  // of the local names, or the scope if there is none
  NameSet locals = 0;
  NameSet swept = 0;
  bool has_dice = false;
  bool has_tail = false;
};

bool is_reusable(Expr const& part, Inputs const& own, Inputs const& around, Int scope) {
  if (part.kind == NodeKind::Number || part.kind == NodeKind::Local) return false;
  bool const lacks_swept = own.swept != around.swept;
  if (own.outermost == scope) {
    return (lacks_swept || around.outermost < scope) && (own.swept == 0 || part.kind != NodeKind::Global);
  }
  // Calls are remembered anyway, and plain arithmetic is quicker to do again than to look up.
  return own.has_dice && !own.has_tail && (own.locals & late_names) == 0 &&
         (lacks_swept || own.locals != around.locals);
}

/// In `(n)d6 >= t`, the dice are the same for every t. So a part is marked if it needs fewer names than its whole.
Inputs mark_reusable(Expr& expr, Int scope, std::span<Loop const> loops) {
  Inputs whole{scope, 0, 0, expr.kind == NodeKind::Dice || expr.kind == NodeKind::Modified, expr.is_tail};
  if (expr.kind == NodeKind::Local) whole = {expr.slot, name_at(expr.slot)};
  auto const loop = expr.kind == NodeKind::Global ? std::ranges::find(loops, expr.name, &Loop::name) : loops.end();
  if (loop != loops.end()) whole.swept = name_at(loop - loops.begin());

  auto const scope_of = [&](std::size_t i) { return i == 1 ? scope + std::ssize(expr.binds) : scope; };
  auto const first_names = [](Int count) { return count > 63 ? ~NameSet{0} : name_at(count) - 1; };
  std::vector<Inputs> parts;
  parts.reserve(expr.args.size());
  for (Expr& arg : expr.args) {
    Inputs const& part = parts.emplace_back(mark_reusable(arg, scope_of(parts.size()), loops));
    whole = {std::min(whole.outermost, part.outermost), whole.locals | (part.locals & first_names(scope)),
             whole.swept | part.swept, whole.has_dice || part.has_dice, whole.has_tail || part.has_tail};
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Inputs around = whole;
    around.locals |= first_names(scope_of(i)) & ~first_names(scope);
    expr.args[i].reusable = is_reusable(expr.args[i], parts[i], around, scope_of(i));
    expr.args[i].needs = parts[i].locals;
  }
  if (expr.kind == NodeKind::Let && expr.binds.size() > 1 && name_at(scope_of(1)) != late_names) {
    expr.args[0].places_read = parts[1].locals >> scope;
  }
  return whole;
}

bool gives_result(Expr const& expr, std::size_t index) {
  switch (expr.kind) {
    case NodeKind::Let:
    case NodeKind::Given:
    case NodeKind::Check:
    case NodeKind::Loop:
    case NodeKind::Filter:
    case NodeKind::Logic: return index + 1 == expr.args.size();
    case NodeKind::Sum:
    case NodeKind::Prefix: return true;
    case NodeKind::Product: return index == 0 && expr.ops.size() == 1 && expr.ops[0] == Op::Multiply;
    default: return expr.is_branch(index) || expr.is(Takes::Options);
  }
}

/// In an option of a choice, a call is deferred only if it may lead back. Any other is best worked out at once.
void mark_tails(Expr& expr, std::set<Definition const*> const& cycle, bool is_result = true, bool in_option = false) {
  bool const is_call = expr.kind == NodeKind::Call || expr.kind == NodeKind::Global;
  expr.is_tail = is_result && is_call && (!in_option || cycle.contains(expr.definition));
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    mark_tails(expr.args[i], cycle, is_result && gives_result(expr, i), in_option || expr.is(Takes::Options));
  }
}

}  // namespace

void annotate_definition(Definition& definition, std::set<Definition const*> const& cycle) {
  Expr& body = definition.body;
  Int const scope = definition.parameters ? std::ssize(*definition.parameters) : 0;
  mark_tails(body, cycle);
  body.reusable = mark_reusable(body, scope, {}).outermost == scope && scope > 0;
}

void annotate_question(Expr& body, std::span<Loop const> loops) { mark_reusable(body, 0, loops); }

}  // namespace dice
