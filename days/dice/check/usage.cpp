#include "usage.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/plain.hpp>

namespace dice {

using namespace tabletop;

namespace {

/// `count(p == f)`, where `f` is the name of the loop.
bool counts_face(Expr const& expr, Int pool, Expr const& loop) {
  if (!expr.is(Takes::TestOfDice)) return false;
  Expr const& test = expr.args[0];
  auto const is_local = [](Expr const& side, Int slot) { return side.kind == NodeKind::Local && side.slot == slot; };
  return test.kind == NodeKind::Compare && test.ops.size() == 1 && test.ops[0] == Op::Equal &&
         is_local(test.args[0], pool) && is_local(test.args[1], loop.slot);
}

/// Sorts the outer local names in a term by whether they are seen only through `counts_face`.
void sort_locals(Expr const& expr, Expr const& loop, LoopUse& use) {
  cost::visit();
  Expr const& pool = expr.is(Takes::TestOfDice) && !expr.args[0].args.empty() ? expr.args[0].args[0] : expr;
  if (pool.slot < loop.slot && !pool.is_recipe && counts_face(expr, pool.slot, loop)) {
    use.counted.insert(pool.slot);
    return;
  }
  if (expr.kind == NodeKind::Local && expr.slot < loop.slot) use.others.insert(expr.slot);
  if (expr.kind == NodeKind::Local && expr.slot == loop.slot) use.faces_differ = true;
  for (Expr const& arg : expr.args) sort_locals(arg, loop, use);
}

}  // namespace

LoopUse const& UsageAnalysis::use_of(Expr const& call) {
  Expr const& loop = call.args[0];
  auto const [entry, is_new] = loops_.try_emplace(&loop);
  LoopUse& use = entry->second;
  if (!is_new) return use;
  sort_locals(loop.args[1], loop, use);
  NodeKind const term = loop.args[1].kind;
  bool const goes_by_face = loop.args[0].kind == NodeKind::List && term != NodeKind::Loop &&
                            (call.is(Op::Add) || (term != NodeKind::Filter && call.is(Gives::Total)));
  if (!goes_by_face) use.others.merge(std::exchange(use.counted, {}));
  for (Int const local : use.others) use.faces_differ |= use.counted.erase(local) > 0;
  return use;
}

bool UsageAnalysis::maps_dice(Expr const& call) const {
  if (call.kind != NodeKind::Builtin || !call.is_loop_over() || PlainMethods::only()) return false;
  Expr const& over = call.args[0].args[0];
  Expr const& term = call.args[0].args[1];
  if (over.kind != NodeKind::Local || over.is_recipe || term.kind == NodeKind::Loop) return false;
  if (term.traits.tuple || (term.traits.endless && term.traits.random)) return false;
  // A die that is rolled anew would be rolled as the whole mapping, and not as its own term.
  return call.is(Op::Add) || (call.is(Gives::NewPool) && term.kind != NodeKind::Filter && !rerolls_named_dice_);
}

Usage UsageAnalysis::usage(Expr const& body, Int local, Demand demand) {
  Key const key{&body, local, demand};
  if (auto const found = known_.find(key); found != known_.end()) return found->second;
  return known_[key] = {uses(body, local) > 1, settled([&] { return demand_on_local(key); })};
}

std::vector<Usage> const& UsageAnalysis::parameters(Definition const& function, Demand demand) {
  auto const [entry, is_new] = parameters_.try_emplace({&function, demand});
  std::vector<Usage>& all = entry->second;
  while (function.parameters && all.size() < function.parameters->size()) {
    all.push_back(usage(function.body, std::ssize(all), demand));
  }
  return all;
}

Demand UsageAnalysis::demand_on_part(Expr const& expr, std::size_t index, Demand demand) {
  return settled([&] { return demand_on_argument(expr, index, demand); });
}

/// Functions may call each other in a circle, so this goes round until nothing new is learnt.
Demand UsageAnalysis::settled(std::function<Demand()> const& look) {
  Demand demanded{};
  for (std::size_t before = std::string::npos; before != with_dice_.size();) {
    before = with_dice_.size();
    visited_.clear();
    demanded = look();
  }
  return demanded;
}

Demand UsageAnalysis::demand_on_local(Key key) {
  cost::allocate(2);
  auto const [body, local, demand] = key;
  if (!with_dice_.contains(key) && visited_.insert(key).second && reaches_dice(*body, local, demand)) {
    with_dice_.insert(key);
  }
  return with_dice_.contains(key) ? Demand::Dice : Demand::Total;
}

bool UsageAnalysis::reaches_dice(Expr const& expr, Int local, Demand demand) {
  cost::descend();
  if (expr.kind == NodeKind::Local) return expr.slot == local && demand == Demand::Dice;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (reaches_dice(expr.args[i], local, demand_on_argument(expr, i, demand))) return true;
  }
  return false;
}

Demand UsageAnalysis::demand_on_argument(Expr const& expr, std::size_t index, Demand demand) {
  auto const dice_if = [](bool demanded) { return demanded ? Demand::Dice : Demand::Total; };
  switch (expr.kind) {
    case NodeKind::Join: return Demand::Dice;
    case NodeKind::Modified: return dice_if(index == 0);
    case NodeKind::Contains: return dice_if(index == 1);
    case NodeKind::Dice: return dice_if(index == 0 && expr.args[1].is_d1());
    case NodeKind::Builtin:
      if (expr.is(Takes::Options)) return demand;
      return dice_if(expr.looks_at_dice_of(index));
    case NodeKind::Given:
    case NodeKind::Check:
    case NodeKind::Filter: return index + 1 == expr.args.size() ? demand : Demand::Total;
    case NodeKind::Loop: return index == 1 ? demand : dice_if(expr.args[0].kind != NodeKind::List);
    case NodeKind::In:
    case NodeKind::Compare: return dice_if(demand == Demand::Dice && index + 2 == expr.args.size());  // inside count
    case NodeKind::If:
    case NodeKind::Table: return expr.is_branch(index) ? demand : Demand::Total;
    case NodeKind::Let:
      if (index == 1) return demand;
      return expr.binds.size() > 1 ? Demand::Total : demand_on_local({&expr.args[1], expr.slot, demand});
    case NodeKind::Call: {
      auto const* const function = expr.definition;
      return function == nullptr ? Demand::Total : demand_on_local({&function->body, static_cast<Int>(index), demand});
    }
    default: return Demand::Total;
  }
}

/// How often one evaluation can use the local: 0, 1, or 2 for more. `if c then r else -r` uses r once, since only one
/// branch is taken. A use that must not be random, or that may be rolled many times, counts as two. So does one that a
/// chooser must know, or that a `given` must not make again.
int UsageAnalysis::uses(Expr const& expr, Int local) {
  cost::visit();
  if (expr.kind == NodeKind::Local) return expr.slot == local ? 1 : 0;
  if (expr.kind == NodeKind::Builtin && expr.is_loop_over() && use_of(expr).counted.contains(local)) {
    return uses(expr.args[0].args[0], local) > 0 ? 2 : 1;
  }
  if (maps_dice(expr) && expr.args[0].args[0].slot == local) return uses(expr.args[0].args[1], local) > 0 ? 2 : 1;
  int total = 0;
  int in_a_branch = 0;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    int const here = uses(expr.args[i], local) * (needs_fixed(expr, i) ? 2 : 1);
    if (expr.is_branch(i)) {
      in_a_branch = std::max(in_a_branch, here);
    } else {
      total += here;
    }
  }
  return std::min(total + in_a_branch, 2);
}

bool UsageAnalysis::needs_fixed(Expr const& expr, std::size_t index) {
  switch (expr.kind) {
    case NodeKind::In:
    case NodeKind::Dice:
    case NodeKind::Modified: return index > 0;
    case NodeKind::Table: return index % 2 == 1;
    case NodeKind::Given:
    case NodeKind::Loop:
    case NodeKind::Members: return true;
    case NodeKind::Product: return index > 0 && expr.ops[index - 1] == Op::Multiply;
    case NodeKind::Builtin: return expr.is(Takes::Options) || (expr.is(Gives::NewPool) && index > 0);
    case NodeKind::Call: {
      auto const* const function = expr.definition;
      return function != nullptr && function->parameters && (*function->parameters)[index].recipe;
    }
    default: return false;
  }
}

}  // namespace dice
