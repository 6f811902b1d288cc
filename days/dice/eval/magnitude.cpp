// Abstract interpretation: the tree is evaluated with a bound in place of each roll. In `x <- d6!; x * x` the die is at
// most 1,410 but for a negligible chance, and so the result is at most 1,410 squared.
//
// A loose bound costs little, since one that is ten times as large takes only one more digit of the cut-off.
#include "operations.hpp"

#include <tabletop/cost.hpp>

#include "calls.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Every roll is taken as a pool, of so many dice with faces so large. That bounds any keep, count or size too.
struct Bound {
  Magnitude dice, face;
  std::optional<Int> number{};  // if it is always that

  static Bound of_total(Magnitude total) { return {Magnitude{}, total}; }
  static Bound of_number(Int number) { return {Magnitude{}, Magnitude{std::abs(static_cast<double>(number))}, number}; }
  static Bound any() { return {Magnitude::any(), Magnitude::any()}; }

  [[nodiscard]] Magnitude total() const { return dice * face; }

  /// Of both together, and so also of their difference, or of either alone.
  friend Bound operator+(Bound a, Bound b) { return {a.dice + b.dice, a.face + b.face}; }
  auto operator<=>(Bound const&) const = default;
};

class BoundFinder {
 public:
  explicit BoundFinder(Env const& env) : memo_{&env.calls.memo} {
    for (Value const& local : env.locals) {
      locals_.push_back(local.fixed() != nullptr ? Bound::of_number(*local.fixed()) : Bound::any());
    }
  }

  Bound of(Expr const& expr) {
    cost::descend();
    switch (expr.kind) {
      case NodeKind::Number: return Bound::of_number(expr.number);
      case NodeKind::Compare:
      case NodeKind::In:
      case NodeKind::Contains:
      case NodeKind::Logic: return Bound::of_total(Magnitude{1});
      case NodeKind::Local: return locals_[static_cast<std::size_t>(expr.slot)];
      case NodeKind::Global:
      case NodeKind::Call: return of_call(expr);
      case NodeKind::Let: return with_names(expr, of(expr.args[0]));
      case NodeKind::Given: return of_given(expr);
      case NodeKind::Loop: return of_loop(expr);
      case NodeKind::Dice: return {of(expr.args[0]).total(), of(expr.args[1]).total()};
      case NodeKind::Members: return as_faces(of_all(expr.args));
      case NodeKind::Product: return of_product(expr);
      case NodeKind::Modified: return of_modified(expr);
      case NodeKind::Builtin: return of_builtin(expr);
      default: return of_all(expr.args);
    }
  }

 private:
  /// Where totals become single dice.
  static Bound as_faces(Bound totals) { return {totals.dice, totals.total()}; }

  Bound of_all(std::span<Expr const> exprs) {
    if (exprs.empty()) return Bound::of_total(Magnitude{1});
    Bound all = of(exprs.front());
    for (Expr const& expr : exprs.subspan(1)) all = all + of(expr);
    return {all.dice, all.face};
  }

  /// The body of a Let or a Loop.
  Bound with_names(Expr const& expr, Bound each) {
    locals_.insert(locals_.end(), expr.binds.size(), each);
    Bound const body = of(expr.args[1]);
    locals_.resize(locals_.size() - expr.binds.size());
    return body;
  }

  /// The condition may favour just the rolls that are too rare to have been allowed for.
  Bound of_given(Expr const& given) {
    double const chance = locals_.empty() ? memo_->chance_given(given) : 0;
    Bound const bound = of(given.args[0]);
    return chance > 0 ? Bound{bound.dice.given(chance), bound.face.given(chance)} : Bound::any();
  }

  Bound of_loop(Expr const& loop) {
    Expr const& over = loop.args[0];
    Bound const values = of(over);
    Magnitude terms = values.dice;
    if (over.kind == NodeKind::List) terms = Magnitude{3} * values.total();  // a range from -n to n has 2n + 1 values
    if (over.is(Gives::Subsets)) terms = Magnitude{std::exp2(values.dice.most())} * values.dice;
    Bound const term = with_names(
        loop, over.is(Gives::Subsets) || over.kind == NodeKind::List ? values : Bound::of_total(values.face));
    return {terms * term.dice, term.face};
  }

  Bound of_product(Expr const& expr) {
    Magnitude result = of(expr.args[0]).total();
    for (std::size_t i = 0; i < expr.ops.size(); ++i) {
      if (expr.ops[i] == Op::Multiply) result = result * of(expr.args[i + 1]).total();
      if (expr.ops[i] == Op::Remainder) result = of(expr.args[i + 1]).total();
    }
    return Bound::of_total(result);
  }

  Bound of_modified(Expr const& expr) {
    Bound pool = of(expr.args[0]);
    for (Expr const& step : std::span{expr.args}.subspan(1)) {
      if (step.modifier == Modifier::Min || step.modifier == Modifier::Max) {
        pool.face = pool.face + of_all(step.args).total();
      }
      Magnitude const rolls = Magnitude::of_tries(chance_to_stop(expr.plain_dice(), step));
      if (step.modifier == Modifier::Explode) pool.dice = pool.dice * rolls;
      if (step.modifier == Modifier::Compound) pool.face = pool.face * rolls;
    }
    return {pool.dice, pool.face};
  }

  /// At least how likely one of these dice is not to explode, since some face does not.
  double chance_to_stop(Expr const* dice, Expr const& explosion) {
    if (dice == nullptr) return 0;
    Expr const& die = dice->args[1];
    double const most = of(die).total().most();
    if (die.kind == NodeKind::List) return 1 / (3 * most * most);  // that is more than its weights can add up to
    if (die.kind != NodeKind::Sides && die.kind != NodeKind::ZeroSides) return 0;
    return explosion.args.empty() ? 0.5 : 1 / most;
  }

  Bound of_builtin(Expr const& call) {
    switch (call.builtin->growth) {
      case Growth::Sum: return of_all(call.args);
      case Growth::DiceTested: return Bound::of_total(of_all(call.args[0].args).dice);
      case Growth::Repeat:
        if (call.is_loop_over()) return as_faces(of_all(call.args));
        return {of(call.args[0]).total(), of(call.args[1]).total()};
      case Growth::Product: {
        Magnitude product;
        for (Expr const& factor : call.args) product = product * of(factor).total();
        return Bound::of_total(product);
      }
      case Growth::Unknown: break;
    }
    return Bound::any();
  }

  Bound of_call(Expr const& call) {
    if (call.definition == nullptr) {
      Int const* const swept = memo_->read(call.name);
      return swept != nullptr ? Bound::of_number(*swept) : Bound::any();
    }
    if (call.definition->recurs && !call.traits.large && !call.traits.pool) return Bound::of_total(Magnitude{1});
    std::vector<Bound> arguments;
    arguments.reserve(call.args.size());
    for (Expr const& argument : call.args) arguments.push_back(of(argument));
    auto const key = std::pair{call.definition, arguments};
    if (auto const known = calls_.find(key); known != calls_.end()) return known->second;
    if (call.definition->recurs && !call.traits.pool) {
      if (auto const exact = of_exact_result(*call.definition, arguments)) return *exact;
    }
    if (!open_.insert(call.definition).second) return Bound::any();  // nothing shows how often it comes back
    std::swap(locals_, arguments);
    Bound const body = of(call.definition->body);
    std::swap(locals_, arguments);
    open_.erase(call.definition);
    return calls_[key] = body;
  }

  /// What the call gave will do, if its arguments are numbers and it has been made and was exact.
  std::optional<Bound> of_exact_result(Definition const& function, std::span<Bound const> arguments) {
    Call call{&function.body, Demand::Total, {}, &function};
    for (Bound const& argument : arguments) {
      if (!argument.number) return std::nullopt;
      call.arguments.emplace_back(*argument.number);
    }
    OwnRisk const looking;
    Value const* const result = memo_->recall(call);
    bool const is_exact = result != nullptr && std::exchange(cutoff->risk, 0) == 0;
    if (!is_exact || result->type() != nullptr) return std::nullopt;
    return Bound::of_total(result->amount().magnitude());
  }

  Memo* memo_;
  std::vector<Bound> locals_;
  std::set<Definition const*> open_;
  std::map<std::pair<Definition const*, std::vector<Bound>>, Bound> calls_;
};

}  // namespace

Magnitude magnitude_of(Expr const& expr, Env const& env) { return BoundFinder{env}.of(expr).total(); }

}  // namespace dice
