// Looking through names, calls and branches for the expression that they stand for.
#include "operations.hpp"

namespace dice {

using namespace tabletop;

namespace {

bool is_known(Value const& value) {
  return value.certain() != nullptr || (value.pool() != nullptr && is_rolled(*value.pool()));
}

Expr const* follow(Goal is_goal, Expr const& expr, Env const& env, int depth, AtGoal const& visit) {
  if (is_goal(expr)) {
    visit(expr, env);
    return nullptr;
  }
  if (depth == limits::recursion) {
    expr.place.fail("this is past the recursion limit before it comes to what is asked for");
  }
  if (expr.kind == NodeKind::Call || (expr.kind == NodeKind::Global && expr.definition != nullptr)) {
    Call call = env.calls.prepare(expr, env, Demand::Total);
    bool known = true;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      known &= (*call.function->parameters)[i].recipe || is_known(call.arguments[i]);
    }
    if (known) return follow(is_goal, *call.expr, {env.calls, call.arguments}, depth + 1, visit);
  } else if (expr.kind == NodeKind::If || expr.kind == NodeKind::Table) {
    if (Expr const* const branch = certain_branch(expr, env)) return follow(is_goal, *branch, env, depth + 1, visit);
  } else if (expr.kind == NodeKind::Let && expr.binds.size() == 1) {
    Value const value = evaluate(expr.args[0], env, env.calls.analysis.usage_in(expr, Demand::Total).demand);
    Scope const scope{env, {&value, 1}};
    if (is_known(value)) return follow(is_goal, expr.args[1], env, depth + 1, visit);
  }
  return &expr;
}

}  // namespace

Expr const* follow_to(Goal is_goal, Expr const& expr, Env const& env, AtGoal const& visit) {
  return follow(is_goal, expr, env, 0, visit);
}

}  // namespace dice
