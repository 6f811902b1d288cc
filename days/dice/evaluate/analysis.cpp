#include "analysis.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// Gives the outermost local that the expression needs from around it, or `scope` if there is none.
Int mark_reusable(Expr& expr, Int scope) {
  Int outermost = expr.form == Form::Local ? expr.slot : scope;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Int const inner = expr.form == Form::Let && i == 1 ? scope + 1 : scope;
    Int const needs = mark_reusable(expr.args[i], inner);
    expr.args[i].reusable = inner > 0 && needs == inner && expr.args[i].form != Form::Number;
    outermost = std::min(outermost, needs);
  }
  if (outermost == scope) {  // the whole will be kept, so its parts need not be
    for (auto& arg : expr.args) arg.reusable = false;
  }
  return outermost;
}

struct Mentions {
  int count = 0;
  std::vector<Expr*> compared;
};

void collect_globals(Expr& expr, bool compared, std::map<std::string_view, Mentions>& found) {
  if (expr.form == Form::Global) {
    ++found[expr.name].count;
    if (compared) found[expr.name].compared.push_back(&expr);
  }
  bool const compares = compared || expr.form == Form::Compare || expr.form == Form::In;
  for (auto& arg : expr.args) collect_globals(arg, compares, found);
}

}  // namespace

void annotate(Expr& body, std::size_t parameters, bool compares_distributions) {
  auto const scope = static_cast<Int>(parameters);
  body.reusable = mark_reusable(body, scope) == scope && scope > 0;

  for (Expr& part : compares_distributions ? std::span{body.args} : std::span{&body, 1}) {
    std::map<std::string_view, Mentions> found;
    collect_globals(part, false, found);
    for (auto const& [name, mentions] : found) {
      for (Expr* const mention : mentions.compared) mention->rolled_twice = mentions.count > 1;
    }
  }
}

bool mark_unswept(Expr& expr, std::span<Loop const> loops) {
  if (expr.form == Form::Global) return std::ranges::count(loops, expr.name, &Loop::name) > 0;
  if (expr.form == Form::Local) return true;
  std::vector<Expr*> unswept;
  for (auto& arg : expr.args) {
    if (!mark_unswept(arg, loops)) unswept.push_back(&arg);
  }
  if (unswept.size() == expr.args.size()) return false;
  for (Expr* const part : unswept) part->reusable = part->form != Form::Number;
  return true;
}

Usage Analysis::usage(Expr const& body, Int local, Want want) {
  Key const key{&body, local, want};
  if (auto const found = known_.find(key); found != known_.end()) return found->second;

  // Functions may call each other in a circle, so go round until nothing new is learnt.
  Want wanted{};
  for (std::size_t before = std::string::npos; before != with_dice_.size();) {
    before = with_dice_.size();
    visited_.clear();
    wanted = wanted_of_local(key);
  }
  return known_[key] = {uses(body, local) > 1, wanted};
}

Want Analysis::wanted_of_local(Key key) {
  cost::allocate(2);
  auto const [body, local, want] = key;
  if (!with_dice_.contains(key) && visited_.insert(key).second && reaches_dice(*body, local, want)) {
    with_dice_.insert(key);
  }
  return with_dice_.contains(key) ? Want::Dice : Want::Total;
}

bool Analysis::reaches_dice(Expr const& expr, Int local, Want want) {
  cost::descend();
  if (expr.form == Form::Local) return expr.slot == local && want == Want::Dice;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (reaches_dice(expr.args[i], local, wanted_of_argument(expr, i, want))) return true;
  }
  return false;
}

Want Analysis::wanted_of_argument(Expr const& expr, std::size_t index, Want want) {
  auto const dice_if = [](bool wanted) { return wanted ? Want::Dice : Want::Total; };
  switch (expr.form) {
    case Form::Join: return Want::Dice;
    case Form::Modified: return dice_if(index == 0);
    case Form::Dice: return dice_if(index == 0 && expr.args[1].is_d1());
    case Form::Builtin: return dice_if(index == 0 && expr.is(Role::OnDice));
    case Form::In:
    case Form::Compare: return dice_if(want == Want::Dice && index + 2 == expr.args.size());  // inside count
    case Form::If: return index % 2 == 1 || index + 1 == expr.args.size() ? want : Want::Total;
    case Form::Let: return index == 1 ? want : wanted_of_local({&expr.args[1], expr.slot, want});
    case Form::Call: {
      auto const* const function = callee(expr);
      return function == nullptr ? Want::Total : wanted_of_local({&function->body, static_cast<Int>(index), want});
    }
    default: return Want::Total;
  }
}

/// How often one evaluation can use the local: 0, 1, or 2 for more. `if c then r else -r` uses r once, since only one
/// branch is taken. A use that must not be random, or that may be rolled many times, counts as two.
int Analysis::uses(Expr const& expr, Int local) const {
  cost::visit();
  if (expr.form == Form::Local) return expr.slot == local ? 1 : 0;
  int total = 0;
  for (std::size_t i = expr.args.size(); i-- > 0;) {
    int const here = uses(expr.args[i], local) * (needs_fixed(expr, i) ? 2 : 1);
    total = std::min(expr.form == Form::If && i % 2 == 1 ? std::max(total, here) : total + here, 2);
  }
  return total;
}

bool Analysis::needs_fixed(Expr const& expr, std::size_t index) const {
  switch (expr.form) {
    case Form::In:
    case Form::Dice:
    case Form::Modified: return index > 0;
    case Form::Members: return true;
    case Form::Product: return index > 0 && expr.ops[index - 1].symbol == "*";
    case Form::Builtin: return expr.is(Builtin::Pool) && index > 0;
    case Form::Call: {
      auto const* const function = callee(expr);
      return function != nullptr && function->parameters && (*function->parameters)[index].recipe;
    }
    default: return false;
  }
}

/// Nothing for a call that will fail if it is ever reached.
Definition const* Analysis::callee(Expr const& call) const {
  auto const found = names_->find(call.name);
  if (found == names_->end()) return nullptr;
  auto const& definition = found->second.definition;
  return definition && definition->parameters && definition->parameters->size() == call.args.size() ? &*definition
                                                                                                    : nullptr;
}

}  // namespace dice
