#include "usage.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// `count(p == f)`, where `f` is the name of the loop.
bool counts_face(Expr const& expr, Int pool, Expr const& loop) {
  if (!expr.is("count")) return false;
  Expr const& test = expr.args[0];
  auto const is_local = [](Expr const& side, Int slot) { return side.form == Form::Local && side.slot == slot; };
  return test.form == Form::Compare && test.ops.size() == 1 && test.ops[0].symbol == "==" &&
         is_local(test.args[0], pool) && is_local(test.args[1], loop.slot);
}

/// Sorts the outer local names in a term by whether they are seen only through `counts_face`.
void sort_locals(Expr const& expr, Expr const& loop, LoopUse& use) {
  cost::visit();
  Expr const& pool = expr.is("count") && !expr.args[0].args.empty() ? expr.args[0].args[0] : expr;
  if (pool.slot < loop.slot && !pool.is_recipe && counts_face(expr, pool.slot, loop)) {
    use.counted.insert(pool.slot);
    return;
  }
  if (expr.form == Form::Local && expr.slot < loop.slot) use.others.insert(expr.slot);
  if (expr.form == Form::Local && expr.slot == loop.slot) use.faces_differ = true;
  for (Expr const& arg : expr.args) sort_locals(arg, loop, use);
}

}  // namespace

LoopUse const& Analysis::use_of(Expr const& call) {
  Expr const& loop = call.args[0];
  auto const [entry, is_new] = loops_.try_emplace(&loop);
  LoopUse& use = entry->second;
  if (!is_new) return use;
  sort_locals(loop.args[1], loop, use);
  Form const term = loop.args[1].form;
  bool const goes_by_face = loop.args[0].form == Form::List && term != Form::Loop &&
                            (call.is("sum") || (term != Form::Filter && (call.is("max") || call.is("min"))));
  if (!goes_by_face) use.others.merge(std::exchange(use.counted, {}));
  for (Int const local : use.others) use.faces_differ |= use.counted.erase(local) > 0;
  return use;
}

Usage Analysis::usage(Expr const& body, Int local, Want want) {
  Key const key{&body, local, want};
  if (auto const found = known_.find(key); found != known_.end()) return found->second;
  return known_[key] = {uses(body, local) > 1, settled([&] { return wanted_of_local(key); })};
}

std::vector<Usage> const& Analysis::parameters(Definition const& function, Want want) {
  auto const [entry, is_new] = parameters_.try_emplace({&function, want});
  std::vector<Usage>& all = entry->second;
  while (function.parameters && all.size() < function.parameters->size()) {
    all.push_back(usage(function.body, std::ssize(all), want));
  }
  return all;
}

Want Analysis::wanted_of_part(Expr const& expr, std::size_t index, Want want) {
  return settled([&] { return wanted_of_argument(expr, index, want); });
}

/// Functions may call each other in a circle, so this goes round until nothing new is learnt.
Want Analysis::settled(std::function<Want()> const& look) {
  Want wanted{};
  for (std::size_t before = std::string::npos; before != with_dice_.size();) {
    before = with_dice_.size();
    visited_.clear();
    wanted = look();
  }
  return wanted;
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
    case Form::Builtin:
      if (expr.is(Role::Chooses)) return want;
      return dice_if(expr.is(Role::OnPools) || (expr.is(Role::OnDice) && index == 0) ||
                     (expr.is(Role::Folds) && index > 1));
    case Form::Given:
    case Form::Check:
    case Form::Filter: return index + 1 == expr.args.size() ? want : Want::Total;
    case Form::Loop: return index == 1 ? want : dice_if(expr.args[0].form != Form::List);
    case Form::In:
    case Form::Compare: return dice_if(want == Want::Dice && index + 2 == expr.args.size());  // inside count
    case Form::If:
    case Form::Table: return expr.is_branch(index) ? want : Want::Total;
    case Form::Let:
      if (index == 1) return want;
      return expr.binds.size() > 1 ? Want::Total : wanted_of_local({&expr.args[1], expr.slot, want});
    case Form::Call: {
      auto const* const function = expr.definition;
      return function == nullptr ? Want::Total : wanted_of_local({&function->body, static_cast<Int>(index), want});
    }
    default: return Want::Total;
  }
}

/// How often one evaluation can use the local: 0, 1, or 2 for more. `if c then r else -r` uses r once, since only one
/// branch is taken. A use that must not be random, or that may be rolled many times, counts as two. So does one that a
/// chooser must know, or that a `given` must not make again.
int Analysis::uses(Expr const& expr, Int local) {
  cost::visit();
  if (expr.form == Form::Local) return expr.slot == local ? 1 : 0;
  if (expr.form == Form::Builtin && expr.is_loop_over() && use_of(expr).counted.contains(local)) {
    return uses(expr.args[0].args[0], local) > 0 ? 2 : 1;
  }
  int total = 0;
  int in_a_branch = 0;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    int const here = uses(expr.args[i], local) * (needs_fixed(expr, i) ? 2 : 1);
    expr.is_branch(i) ? in_a_branch = std::max(in_a_branch, here) : total += here;
  }
  return std::min(total + in_a_branch, 2);
}

bool Analysis::needs_fixed(Expr const& expr, std::size_t index) {
  switch (expr.form) {
    case Form::In:
    case Form::Dice:
    case Form::Modified: return index > 0;
    case Form::Table: return index % 2 == 1;
    case Form::Given:
    case Form::Loop:
    case Form::Members: return true;
    case Form::Product: return index > 0 && expr.ops[index - 1].symbol == "*";
    case Form::Builtin: return expr.is(Role::Chooses) || (expr.is("pool") && index > 0);
    case Form::Call: {
      auto const* const function = expr.definition;
      return function != nullptr && function->parameters && (*function->parameters)[index].recipe;
    }
    default: return false;
  }
}

}  // namespace dice
