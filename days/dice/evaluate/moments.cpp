// The mean and variance of a question's roll, which for a plain sum follow from those of its terms.
#include "evaluator.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// Keeping and counting need a distribution anyway, and so are left to be remembered as one.
bool changes_only_each_die(Expr const& modified) {
  return std::ranges::all_of(std::span{modified.args}.subspan(1), changes_each_die, &Expr::modifier);
}

}  // namespace

Moments Evaluator::moments(Expr const& expr, bool with_variance) {
  KnownMoments known;
  return moments(expr, with_variance, known);
}

/// No local name is in reach here, so all the terms are independent.
Moments Evaluator::moments(Expr const& expr, bool with_variance, KnownMoments& known) {
  return expr.place.blame([&]() -> Moments {
    if (auto found = moments_by_parts(expr, with_variance, known)) return *found;
    if (expr.form == Form::Join || (expr.form == Form::Modified && changes_only_each_die(expr))) {
      Value const dice = evaluate(expr, Want::Dice);
      if (dice.pool() != nullptr && dice.shape() == nullptr) return moments_of(*dice.pool());
    }
    Endless const roll = whole(expr).amount();
    return {mean(roll), with_variance ? variance(roll) : 0};
  });
}

std::optional<Moments> Evaluator::moments_by_parts(Expr const& expr, bool with_variance, KnownMoments& known) {
  auto const part = [&](std::size_t i) { return moments(expr.args[i], with_variance, known); };
  if (expr.form == Form::Sum) {
    Moments sum = part(0);
    for (std::size_t i = 1; i < expr.args.size(); ++i) sum = sum + part(i) * (expr.ops[i - 1].symbol == "-" ? -1 : 1);
    return sum;
  }
  if (expr.form == Form::Prefix && expr.ops[0].symbol == "-") return part(0) * -1;
  if ((expr.form == Form::Dice || expr.is(Role::MakesDice)) && expr.args.size() == 2 && !expr.args[1].is_d1()) {
    return roll_n(whole(expr.args[0]).total(), part(1));
  }
  if (expr.form == Form::Product && expr.args.size() == 2 && expr.ops[0].symbol == "*") {
    Value const right = whole(expr.args[1]);
    if (right.fixed() != nullptr) return part(0) * *right.fixed();
    return roll_n(whole(expr.args[0]).total(), part(1));
  }
  if (expr.form == Form::Global && memo_.read(expr.name) == nullptr) {
    Definition const& recipe = definition_for(expr, std::nullopt);
    if (auto const found = known.find(&recipe); found != known.end()) return found->second;
    if (!recipe.recurs) return known[&recipe] = moments(recipe.body, with_variance, known);
  }
  if (expr.is(Builtin::Sum) && expr.args.size() == 1 && !expr.is_loop_over()) return part(0);
  return std::nullopt;
}

Value Evaluator::whole(Expr const& roll) {
  return memo_.remembered({&roll, Want::Total, {}}, [&] { return evaluate(roll); });
}

}  // namespace dice
