// Type inference: what each expression may be, before anything is rolled. It may be random, a pool, a tuple and so on.
#include "passes.hpp"

#include <tabletop/cost.hpp>

namespace dice {

using namespace tabletop;

namespace {

Traits operator|(Traits a, Traits b) {
  return {.random = a.random || b.random,
          .large = a.large || b.large,
          .tuple = a.tuple || b.tuple,
          .pool = a.pool || b.pool,
          .endless = a.endless || b.endless,
          .recurs = a.recurs || b.recurs};
}

/// Of the same thing, once it has been rolled.
Traits certain(Traits traits) { return {.large = traits.large, .tuple = traits.tuple, .pool = traits.pool}; }
Traits total(Traits traits) { return {.random = traits.random, .large = traits.large, .tuple = traits.tuple}; }

/// Definitions can use each other in a cycle, so it goes over them all until it learns nothing new.
class TraitFinder {
 public:
  TraitFinder(std::span<Loop> sweep, std::span<Definition* const> used) : sweep_{sweep}, used_{used} {
    for (Definition const* const definition : used) {
      std::size_t const parameters = definition->parameters ? definition->parameters->size() : 0;
      known_[definition->name].parameters.resize(parameters);
    }
  }

  void settle(Expr& root) {
    for (Loop& loop : sweep_) known_[loop.name] = {certain(visit(loop.values)), {}, true};
    while (std::exchange(changed_, false)) {
      locals_.clear();
      visit(root);
      // Arguments pass from the question towards the last definitions, and results come back the other way.
      for (Definition* const definition : used_) visit(*definition);
      for (std::size_t i = used_.size(); i-- > 0;) visit(*used_[i]);
    }
  }

 private:
  struct Inferred {
    Traits result;
    std::vector<Traits> parameters;
    bool swept = false;
  };

  void learn(Traits& known, Traits more) { changed_ |= std::exchange(known, known | more) != (known | more); }

  void visit(Definition& definition) {
    Inferred& known = known_.at(definition.name);
    locals_ = known.parameters;
    locals_.resize(definition.parameters ? definition.parameters->size() : 0);
    for (std::size_t i = 0; i < locals_.size(); ++i) locals_[i].random &= (*definition.parameters)[i].recipe;
    Traits const result = visit(definition.body);
    if (!known.swept) learn(known.result, result);
  }

  Traits visit(Expr& expr) {
    cost::descend();
    Traits all;
    for (Expr& arg : expr.args) {
      if (!expr.binds.empty() && &arg == &expr.args.back()) {
        bool const each_die = expr.kind == NodeKind::Loop && !expr.args[0].is(Gives::Subsets);
        locals_.resize(static_cast<std::size_t>(expr.slot));
        locals_.insert(locals_.end(), expr.binds.size(),
                       expr.binds.size() > 1 ? Traits{.large = true} : certain(each_die ? total(all) : all));
      }
      all = all | visit(arg);
    }
    expr.traits = of(expr, all);
    bool const explodes =
        expr.kind == NodeKind::Modifier && (expr.modifier == Modifier::Explode || expr.modifier == Modifier::Compound);
    expr.traits.recurs = all.recurs || (expr.definition != nullptr && expr.definition->recurs);
    expr.traits.endless |= all.endless || explodes || expr.traits.recurs;
    return expr.traits;
  }

  /// `all` is what any of its arguments may be.
  Traits of(Expr const& expr, Traits all) {
    Traits const number{.random = all.random, .large = true};
    switch (expr.kind) {
      case NodeKind::Number: return {.large = expr.number > 1};
      case NodeKind::Decimal: return {.large = true};
      case NodeKind::Tuple: return {.random = all.random, .large = true, .tuple = true};
      case NodeKind::Local: {
        auto const slot = static_cast<std::size_t>(expr.slot);
        return slot < locals_.size() ? locals_[slot] : Traits{};
      }
      case NodeKind::Global:
      case NodeKind::Call: return of_use(expr);
      case NodeKind::Builtin: return of_builtin(expr, all);
      case NodeKind::Sum: return {.random = all.random, .large = true, .tuple = all.tuple};
      case NodeKind::Prefix:
      case NodeKind::Product:
      case NodeKind::Range: return total(all);
      case NodeKind::Compare:
      case NodeKind::Logic:
      case NodeKind::Contains:
      case NodeKind::In: return {.random = all.random};
      case NodeKind::If:
      case NodeKind::Table:
      case NodeKind::Filter:
      case NodeKind::Let:
      case NodeKind::Given:
      case NodeKind::Check:
      case NodeKind::Loop: return of_branches(expr, all);
      case NodeKind::Dice:
        return {.random = all.random || !expr.args[1].is_d1(),
                .large = all.large,
                .tuple = all.tuple,
                .pool = expr.args[0].traits.large};
      case NodeKind::ZeroSides: return {.large = expr.args[0].kind != NodeKind::Number || expr.args[0].number > 2};
      case NodeKind::Weighted: return expr.args[1].traits;
      case NodeKind::Sides:
      case NodeKind::List: return total(all);
      case NodeKind::Join:
      case NodeKind::Members:
        return {.random = all.random, .large = true, .tuple = all.tuple, .pool = expr.args.size() > 1};
      case NodeKind::Modifier:
        return {.random = rolls_again(expr.modifier), .large = true, .pool = expr.modifier == Modifier::Explode};
      case NodeKind::Modified:
        if (expr.counts_successes()) return {.random = all.random, .large = all.pool};
        return all;
      default: return number;
    }
  }

  static Traits of_branches(Expr const& expr, Traits all) {
    Traits result = expr.args.back().traits;
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      result = expr.is_branch(i) ? result | expr.args[i].traits : result;
    }
    return result | Traits{.random = all.random};
  }

  Traits of_use(Expr const& expr) {
    auto const found = known_.find(expr.name);
    if (found == known_.end()) return {};
    Inferred& known = found->second;
    Traits result = known.result;
    for (std::size_t i = 0; i < std::min(expr.args.size(), known.parameters.size()); ++i) {
      learn(known.parameters[i], expr.args[i].traits);
      result.random |= expr.args[i].traits.random;
    }
    return result;
  }

  Traits of_builtin(Expr const& expr, Traits all) {
    if (expr.is(Takes::FoldedPools)) return of_fold(expr, all);
    switch (expr.builtin->gives) {
      case Gives::Argument:
      case Gives::Subsets: return all;
      case Gives::NewPool: return {.random = all.random, .large = true, .tuple = all.tuple, .pool = true};
      case Gives::Total: return total(all) | Traits{.large = expr.is(Op::Add) && expr.is_loop_over()};
      default: return {.random = all.random, .large = true, .tuple = expr.is(Gives::Tuple)};
    }
  }

  Traits of_fold(Expr const& fold, Traits all) {
    Traits const state{.large = true, .tuple = fold.args[1].traits.tuple};
    if (auto const step = known_.find(fold.args[0].name); step != known_.end()) {
      std::vector<Traits>& parameters = step->second.parameters;
      for (Traits& each : parameters) learn(each, &each == &parameters.front() ? state : Traits{.large = true});
    }
    return state | Traits{.random = all.random};
  }

  std::span<Loop> sweep_;
  std::span<Definition* const> used_;
  std::map<std::string, Inferred, std::less<>> known_;
  std::vector<Traits> locals_;
  bool changed_ = true;
};

}  // namespace

void find_traits(Expr& root, std::span<Loop> sweep, std::span<Definition* const> used) {
  TraitFinder{sweep, used}.settle(root);
}

}  // namespace dice
