// The built-in functions. A new one is a row here, and the function that the row names.
#include "dice/parse/parser.hpp"
#include "operations.hpp"

namespace dice {

/// For those that mean something only as a whole question, or in a form of their own.
Value misplaced(Expr const& expr, Env const& /*env*/, Demand /*demand*/) {
  if (expr.is(Role::Figure)) expr.place.fail(fmt::format(errors::figure_in_roll, expr.name));
  if (expr.is(Role::Whole)) expr.place.fail(fmt::format("{}(...) is a question; give it a line of its own", expr.name));
  if (expr.is("table")) expr.place.fail(fmt::format("a table needs rows, as in {}", expr.builtin->example));
  expr.place.fail(fmt::format("subsets gives the values of a loop, as in {}", expr.builtin->example));
}

std::span<Signature const> builtins() {
  using enum Role;
  constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
  constexpr bool reserved = true;
  static constexpr auto all = std::to_array<Signature>({
      {"chance", Figure, 1, 1, "chance(3d6 >= 16)", misplaced, reserved},
      {"mean", Figure, 1, 1, "mean(2d6)", misplaced, reserved},
      {"variance", Figure, 1, 1, "variance(2d6)", misplaced, reserved},
      {"median", Figure, 1, 1, "median(3d6)", misplaced},
      {"percentile", Figure, 2, 2, "percentile(3d6, 90)", misplaced},
      {"roll", Whole, 1, 2, "roll(d6) or roll(d6, 10)", misplaced, reserved},
      {"tally", Whole, 2, 2, "tally(d6, 10000)", misplaced, reserved},
      {"options", Whole, 1, 1, "options(choose_max(d12, 2d6))", misplaced},
      {"product", OnTotals, 2, any, "product(d4, d4)", multiplied, reserved},
      {"subst", OnTotals, 3, 3, "subst(0, 10, z10)", substituted, reserved},
      {"min", OnTotals, 2, any, "min(d8, d6); for one pool, lowest(3d6)", extreme, reserved},
      {"max", OnTotals, 2, any, "max(d8, d6); for one pool, highest(3d6)", extreme, reserved},
      {"abs", OnTotals, 1, 1, "abs(d6 - d6)", absolute, reserved},
      {"floor", OnTotals, 1, 1, "floor(d6 / 2)", rounded, reserved},
      {"ceil", OnTotals, 1, 1, "ceil(d6 / 2)", rounded, reserved},
      {"sum", OnTotals, 1, 1, "sum(3d6) or sum(d(n) for n in 1..4)", sum_of},
      {"table", OnTotals, 0, any, "table(2d6, 2..6 -> 0, else -> 1)", misplaced},
      {"pool", MakesDice, 2, 2, "pool(6, 4d6kh3)", like_dice, reserved},
      {"count", OnDice, 1, 1, "count(5d10 >= 7)", counted, reserved},
      {"highest", OnDice, 1, 2, "highest(4d6) or highest(4d6, 3)", kept_total, reserved},
      {"lowest", OnDice, 1, 2, "lowest(4d6) or lowest(4d6, 3)", kept_total, reserved},
      {"nth", OnDice, 2, 2, "nth(5d6, 2)", kept_total, reserved},
      {"largest_set", OnDice, 1, 1, "largest_set(5d6)", largest_set_of, reserved},
      {"longest_run", OnDice, 1, 1, "longest_run(5d6)", longest_run_of, reserved},
      {"size", OnDice, 1, 1, "size(3d6!)", size_of},
      {"sorted", OnDice, 1, 1, "sorted(3d6)", sorted},
      {"subsets", OnDice, 1, 1, "choose_max(f(k) for k in subsets(p))", misplaced},
      {"without", OnPools, 2, 2, "without(5d6, 3d6)", cancelled},
      {"duel", OnPools, 2, 2, "duel(3d6, 2d6)", duelled},
      {"fold_down", Folds, 3, any, "fold_down(step, 0, 5d6)", folded},
      {"fold_up", Folds, 3, any, "fold_up(step, 0, 5d6)", folded},
      {"choose_max", Chooses, 2, any, "choose_max(d12, 2d6) or choose_max(f(n) for n in 1..3)", chosen},
      {"choose_min", Chooses, 2, any, "choose_min(d12, 2d6) or choose_min(f(n) for n in 1..3)", chosen},
  });
  return all;
}

}  // namespace dice
