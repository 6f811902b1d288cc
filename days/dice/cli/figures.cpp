// Questions whose answer is one number: figures, and arithmetic on them.

#include "answers.hpp"
#include "dice/check/ambiguity/node_context.hpp"
#include "dice/eval/operations.hpp"
#include "dice/parse/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// What it risks goes into its bound, and is not left in the cut-off.
Approximation figure(Expr const& call, Env const& env) {
  ranges::scope_exit const spend{[] { cutoff->risk = 0; }};
  return call.builtin->figure(call, env);
}

/// Arithmetic on figures and whole numbers, in which nothing is rounded.
Approximation fraction(Expr const& expr, Env const& env) {
  if (expr.is(Gives::Figure)) return expr.place.blame([&] { return figure(expr, env); });
  if (expr.kind == NodeKind::Decimal) return Rational{expr.decimal.numerator, expr.decimal.denominator};
  if (expr.kind == NodeKind::Global && expr.definition != nullptr &&
      is_fraction(expr.definition->body, [](Expr const&) { return nullptr; })) {
    return fraction(expr.definition->body, env);
  }
  if (!expr.can_join_figures()) {
    Value const value =
        expr.kind == NodeKind::Number || expr.kind == NodeKind::Global ? evaluate(expr, env) : Value{d6};
    if (value.fixed() != nullptr && value.risk == 0) return *value.fixed();
    expr.place.fail(
        "only figures and written numbers can stand beside a figure; move this inside its brackets, or pick a roll by "
        "its mean with choose_max");
  }
  for (OpToken const& op : expr.ops) {
    if (works_on_fractions(op.kind)) continue;
    op.place.fail("fractions and figures take only + - * /, brackets, and one comparison around it all");
  }
  Approximation result = fraction(expr.args[0], env);
  if (expr.kind == NodeKind::Prefix) return apply(0, expr.ops[0], result);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    result = apply(result, expr.ops[i - 1], fraction(expr.args[i], env));
  }
  return result;
}

}  // namespace

Answer figure_of(Expr const& body, Asker& asker) {
  if (body.kind == NodeKind::Compare && body.ops.size() == 1) {
    int const lead = settled_sign([&](Cutoff& where) {
      return asker.at(where, [&](Env const& env) {
        Approximation const left = fraction(body.args[0], env);
        return left - fraction(body.args[1], env);
      });
    });
    return {"", apply(lead, body.ops[0].kind, 0) != 0};
  }
  auto const [value, within] =
      settled([&](Cutoff& where) { return asker.at(where, [&](Env const& env) { return fraction(body, env); }); });
  return {.label = "", .value = body.is(Takes::Condition) ? AnswerValue{Chance{value}} : value, .within = within};
}

}  // namespace dice
