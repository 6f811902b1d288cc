// Marks on the tree for the evaluator: which parts are the steps of a rule, and which parts can be remembered.
#include "passes.hpp"

namespace dice {
namespace {

/// What an expression takes from around it.
struct Inputs {
  Int outermost;  // of the local names, or the scope if there is none
  NameSet locals = 0;
  NameSet swept = 0;
  bool has_dice = false;
};

bool is_reusable(Expr const& part, Inputs const& own, Inputs const& around, Int scope) {
  if (part.kind == NodeKind::Number || part.kind == NodeKind::Local) return false;
  bool const lacks_swept = own.swept != around.swept;
  if (own.outermost == scope) {
    return (lacks_swept || around.outermost < scope) && (own.swept == 0 || part.kind != NodeKind::Global);
  }
  // Calls are remembered anyway, and plain arithmetic is quicker to do again than to look up.
  return own.has_dice && (own.locals & late_names) == 0 && (lacks_swept || own.locals != around.locals);
}

/// In `(n)d6 >= t`, the dice are the same for every t. So a part is marked if it needs fewer names than its whole.
Inputs mark_reusable(Expr& expr, Int scope, std::span<Loop const> loops) {
  Inputs whole{scope, 0, 0, expr.kind == NodeKind::Dice || expr.kind == NodeKind::Modified};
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
             whole.swept | part.swept, whole.has_dice || part.has_dice};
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

/// A tail call that cannot lead back could also be made at once. It is a step if that saves working out the callee's
/// whole distribution, unless it would have a pool listed that the callee only counts.
bool is_followed(Expr const& call, std::set<Definition const*> const& cycle) {
  Definition const* const callee = call.definition;
  if (callee == nullptr) return false;
  // Recipes that use each other with no function between them are an error, which evaluating them finds.
  if (cycle.contains(callee)) {
    return std::ranges::any_of(cycle, [](auto* each) { return each->parameters.has_value(); });
  }
  bool const takes_pool = std::ranges::any_of(call.args, [](Expr const& argument) { return argument.traits.pool; });
  return (callee->chooses && (callee->parameters || !callee->recurs)) || (callee->is_rule && !takes_pool);
}

/// Gives whether any of the steps leads back.
bool mark_steps(Expr& expr, std::set<Definition const*> const& cycle, bool is_result) {
  expr.is_step = is_result && (expr.is(Takes::Options) || is_followed(expr, cycle));
  bool leads_back = expr.is_step && cycle.contains(expr.definition);
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    leads_back |= mark_steps(expr.args[i], cycle, is_result && expr.passes_on(i));
    expr.is_step |= expr.args[i].is_step;
  }
  expr.leads_back = leads_back;
  return leads_back;
}

}  // namespace

void annotate_definition(Definition& definition, std::set<Definition const*> const& cycle) {
  Expr& body = definition.body;
  Int const scope = definition.parameters ? std::ssize(*definition.parameters) : 0;
  definition.is_rule = mark_steps(body, cycle, true) && definition.parameters;
  body.reusable = mark_reusable(body, scope, {}).outermost == scope && scope > 0;
}

void annotate_question(Expr& body, std::span<Loop const> loops) { mark_reusable(body, 0, loops); }

}  // namespace dice
