#include "code_lowering.hpp"

#include <tabletop/cost.hpp>
#include <tabletop/plain.hpp>

namespace dice {

using namespace tabletop;

namespace {

Value as_condition(Expr const& expr, Env const& env, Demand /*demand*/) { return condition(expr, env); }

/// Whether it can only be 0 or 1.
bool gives_truth(Expr const& expr) {
  return expr.compares() || expr.kind == NodeKind::Logic || expr.kind == NodeKind::Contains;
}

/// Whether this argument is evaluated whenever the expression is.
bool is_strict(Expr const& expr, std::size_t index) {
  switch (expr.kind) {
    case NodeKind::If:
    case NodeKind::Logic:
    case NodeKind::Check:
    case NodeKind::Filter:
    case NodeKind::Loop: return index == 0;
    default: return !expr.is_branch(index);
  }
}

/// Whether the expression takes this argument's value, and not its form as `count` and `ceil` do.
bool takes_value_of(Expr const& expr, std::size_t index) {
  bool const takes_form = expr.is(Takes::TestOfDice) || expr.is(Takes::Division) || expr.is(Takes::FoldedPools);
  return !expr.args[index].is_piece() && (index > 0 || !takes_form);
}

/// Whether it mentions a name that is bound outside it but inside these first names.
bool needs_later_names(Expr const& expr, Int scope, Int depth) {
  std::vector<Int> const slots = slots_in(expr, depth);
  return !slots.empty() && slots.back() >= scope;
}

}  // namespace

std::vector<Int> slots_in(Expr const& expr, Int scope) {
  std::set<Int> slots;
  for_each_node(expr, [&](Expr const& part) {
    cost::visit();
    if (part.kind == NodeKind::Local && part.slot < scope) slots.insert(part.slot);
  });
  return {slots.begin(), slots.end()};
}

Code CodeLowering::constant(Int number) {
  return {.kind = Code::Kind::Constant, .number = number, .serial = ++serials_};
}

/// Should its operands not suit it, its result is remembered by all the names that it mentions.
Code CodeLowering::node(Code::Kind kind, Expr const& expr, Int scope, Demand demand, std::vector<Code> parts) {
  cost::allocate(3);
  return {.kind = kind,
          .demand = demand,
          .parts = std::move(parts),
          .expr = &expr,
          .slots = slots_in(expr, scope),
          .scope = scope,
          .names = slots_in(expr, scope),
          .serial = ++serials_};
}

Code CodeLowering::general(Expr const& expr, Int scope, Demand demand) {
  Code code = node(Code::Kind::General, expr, scope, demand, {});
  code.names.clear();
  add_inputs(code, expr, demand, scope);
  return code;
}

/// The inputs are the largest parts that are certain and are sure to be evaluated. Elsewhere, the names are.
void CodeLowering::add_inputs(Code& code, Expr const& expr, Demand demand, Int depth) {
  cost::descend();
  if (expr.kind == NodeKind::Local) return add_names(code, expr);
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Expr const& part = expr.args[i];
    Int const inner = i == 1 ? depth + std::ssize(expr.binds) : depth;
    if (slots_in(part, code.scope).empty()) continue;
    Demand const demanded = analysis_->demand_on_part(expr, i, demand);
    if (!is_strict(expr, i)) {
      add_names(code, part);
    } else if (takes_value_of(expr, i) && !part.traits.random && !part.traits.recurs && part.kind != NodeKind::Local &&
               !needs_later_names(part, code.scope, inner)) {
      code.inputs.push_back(lower(part, inner, demanded));
    } else {
      add_inputs(code, part, demanded, inner);
    }
  }
}

void CodeLowering::add_names(Code& code, Expr const& expr) {
  for (Int const slot : slots_in(expr, code.scope)) {
    if (std::ranges::count(code.names, slot) == 0) code.names.push_back(slot);
  }
}

std::vector<Code> CodeLowering::lower_each(std::span<Expr const> exprs, Int scope, Demand demand) {
  std::vector<Code> codes;
  codes.reserve(exprs.size());
  for (Expr const& expr : exprs) codes.push_back(lower(expr, scope, demand));
  return codes;
}

/// To `++` and `without`, one total in braces is a die like any other.
std::vector<Code> CodeLowering::lower_joined(std::span<Expr const> pools, Int scope) {
  auto const lower_pool = [&](Expr const& pool) {
    if (pool.kind != NodeKind::Members || pool.traits.random) return lower(pool, scope, Demand::Dice);
    return node(Code::Kind::Members, pool, scope, Demand::Dice, lower_each(pool.args, scope));
  };
  return pools | views::transform(lower_pool) | to_vector;
}

Code CodeLowering::arithmetic(Expr const& expr, Int scope, std::span<Expr const> operands, std::vector<OpToken> ops) {
  Code code = node(Code::Kind::Arithmetic, expr, scope, Demand::Total, lower_each(operands, scope));
  code.ops = std::move(ops);
  return code;
}

Code CodeLowering::lower(Expr const& expr, Int scope, Demand demand) {
  cost::descend();
  if (expr.kind == NodeKind::Number) return constant(expr.number);
  if (PlainMethods::only()) return node(Code::Kind::General, expr, scope, demand, {});
  if (expr.kind == NodeKind::Local) {
    Code code = node(Code::Kind::Local, expr, scope, demand, {});
    code.number = expr.slot;
    return code;
  }
  if (slots_in(expr, scope).empty() && expr.kind != NodeKind::Members) return general(expr, scope, demand);
  if (expr.kind == NodeKind::Join) {
    return node(Code::Kind::Join, expr, scope, demand, lower_joined(expr.args, scope));
  }
  if (!expr.traits.random) return lower_certain(expr, scope, demand);
  if (expr.kind == NodeKind::Sum && !expr.traits.tuple) return lower_random_sum(expr, scope);
  bool const is_extreme = expr.builtin != nullptr && expr.builtin->evaluate == extreme && expr.args.size() == 2;
  if (!is_extreme || expr.args[0].traits.random == expr.args[1].traits.random) return general(expr, scope, demand);
  Code code = node(Code::Kind::Clamp, expr, scope, demand, lower_each(expr.args, scope));
  if (expr.args[1].traits.random) std::ranges::reverse(code.parts);
  code.ops = {{*expr.builtin->op, expr.place}};
  return code;
}

Code CodeLowering::lower_certain(Expr const& expr, Int scope, Demand demand) {
  using Kind = Code::Kind;
  Code code;
  switch (expr.kind) {
    case NodeKind::Compare:
      if (expr.ops.size() > 1) return general(expr, scope, demand);
      code = node(Kind::Comparison, expr, scope, demand, lower_each(expr.args, scope));
      for (Int const left : {0, 1, 2}) code.number |= apply(left, expr.ops[0].kind, 1) << left;
      return code;
    case NodeKind::Sum:
    case NodeKind::Product: return arithmetic(expr, scope, expr.args, expr.ops);
    case NodeKind::Prefix:
      if (expr.ops[0] == Op::Not) return node(Kind::Not, expr, scope, demand, lower_each(expr.args, scope));
      code = arithmetic(expr, scope, expr.args, expr.ops);
      code.parts.insert(code.parts.begin(), constant(0));
      return code;
    case NodeKind::Logic:
      code = node(Kind::Logic, expr, scope, demand, lower_each(expr.args, scope));
      code.ops = expr.ops;
      return code;
    case NodeKind::If:
      code = node(Kind::If, expr, scope, demand, {});
      for (Expr const& arg : expr.args) {
        code.parts.push_back(lower(arg, scope, expr.is_branch(code.parts.size()) ? demand : Demand::Total));
      }
      return code;
    case NodeKind::Table:
      code = node(Kind::Table, expr, scope, demand, {lower_row(expr, scope)});
      for (std::size_t at = 2; at < expr.args.size(); at += 2) {
        code.parts.push_back(lower(expr.args[at], scope, demand));
      }
      return code;
    case NodeKind::Let:
      if (expr.binds.size() > 1) return general(expr, scope, demand);
      code =
          node(Kind::Let, expr, scope, demand, {lower(expr.args[0], scope, analysis_->usage_in(expr, demand).demand)});
      code.parts.push_back(lower(expr.args[1], scope + 1, demand));
      code.number = expr.slot;
      return code;
    case NodeKind::Members:
      if (expr.args.size() == 1 && expr.args[0].traits.pool) return general(expr, scope, demand);
      return node(Kind::Members, expr, scope, demand, lower_each(expr.args, scope));
    case NodeKind::Contains:
      return node(Kind::Contains, expr, scope, demand,
                  {lower(expr.args[1], scope, Demand::Dice), lower(expr.args[0], scope)});
    case NodeKind::Call: return lower_call(expr, scope, demand);
    case NodeKind::Builtin: return lower_builtin(expr, scope, demand);
    default: return general(expr, scope, demand);
  }
}

Code CodeLowering::lower_builtin(Expr const& call, Int scope, Demand demand) {
  using Kind = Code::Kind;
  Evaluation* const meaning = call.builtin->evaluate;
  if (call.args.empty()) return general(call, scope, demand);
  Expr const& first = call.args[0];
  if (call.is_loop_over()) {
    if (meaning != sum_of && meaning != extreme) return general(call, scope, demand);
    Code code = node(Kind::Gather, call, scope, Demand::Total, {lower_terms(first, scope)});
    code.ops = {{*call.builtin->op, call.place}};
    Expr const* term = &first;
    while (term->kind == NodeKind::Loop) term = &term_of(*term);
    code.number = meaning == extreme && gives_truth(*term) ? Int{call.is(Op::Max)} : lowest_word;
    return code;
  }
  if (meaning == sum_of) return lower(first, scope);
  if (meaning == extreme || meaning == multiplied) {
    OpToken const op{call.builtin->op.value_or(Op::Multiply), call.place};
    return arithmetic(call, scope, call.args, std::vector(call.args.size() - 1, op));
  }
  if (meaning == rounded && first.kind == NodeKind::Product && first.ops.size() == 1 && first.ops[0] == Op::Divide) {
    return arithmetic(call, scope, first.args, {{*call.builtin->op, first.ops[0].place}});
  }
  if (meaning == absolute) return node(Kind::Absolute, call, scope, demand, lower_each(call.args, scope));
  if (meaning == size_of) return node(Kind::Size, call, scope, demand, lower_each(call.args, scope, Demand::Dice));
  if (meaning == largest_set_of) {
    return node(Kind::LargestSet, call, scope, demand, {lower(first, scope, Demand::Dice)});
  }
  if (meaning == kept_total || meaning == nth_die) {
    Kind const end = call.is(Op::Max) ? Kind::Highest : Kind::Lowest;
    return node(meaning == nth_die ? Kind::Nth : end, call, scope, demand,
                {lower(first, scope, Demand::Dice), call.args.size() > 1 ? lower(call.args[1], scope) : constant(1)});
  }
  if (meaning == cancelled) return node(Kind::Without, call, scope, demand, lower_joined(call.args, scope));
  if (meaning == counted && first.kind == NodeKind::Compare && first.ops.size() == 1) {
    Code code = node(Kind::Count, call, scope, demand,
                     {lower(first.args[0], scope, Demand::Dice), lower(first.args[1], scope)});
    code.ops = first.ops;
    return code;
  }
  return general(call, scope, demand);
}

Code CodeLowering::lower_terms(Expr const& expr, Int scope) {
  if (expr.kind != NodeKind::Loop) return lower(expr, scope);
  return {.kind = Code::Kind::Terms, .parts = {lower_loop(expr, scope), lower_terms(term_of(expr), scope + 1)}};
}

bool CodeLowering::is_sound_call(Expr const& call) {
  auto const is_for_builtin = [](Expr const& arg) { return arg.kind == NodeKind::Loop || arg.kind == NodeKind::Given; };
  return call.definition != nullptr && std::ranges::none_of(call.args, is_for_builtin);
}

/// A recursion is left to Calls, which knows what is open.
Code CodeLowering::lower_call(Expr const& call, Int scope, Demand demand) {
  if (!is_sound_call(call) || call.definition->recurs) return general(call, scope, demand);
  Definition const& function = *call.definition;
  Code code = node(Code::Kind::Call, call, scope, demand, {});
  for (Usage const& usage : analysis_->parameters(function, demand)) {
    code.parts.push_back(lower(call.args[code.parts.size()], scope, usage.demand));
  }
  std::pair const key{&function, demand};
  if (!functions_.contains(key)) functions_.emplace(key, lower(function.body, std::ssize(call.args), demand));
  code.callee = &functions_.at(key);
  return code;
}

/// In `hp - d6 + 1`, the roll is the same whatever `hp` is. So the terms are regrouped as `(hp + 1) + (0 - d6)`.
Code CodeLowering::lower_random_sum(Expr const& sum, Int scope) {
  Expr& certain = regrouped_.emplace_back(NodeKind::Sum, sum.place);
  Expr& random = regrouped_.emplace_back(NodeKind::Sum, sum.place);
  certain.args = random.args = {Expr{0, sum.place}};
  random.traits = sum.traits;
  for (std::size_t i = 0; i < sum.args.size(); ++i) {
    Expr& group = sum.args[i].traits.random ? random : certain;
    group.args.push_back(sum.args[i]);
    group.ops.push_back(i > 0 ? sum.ops[i - 1] : OpToken{Op::Add, sum.place});
  }
  if (slots_in(certain, scope).empty()) return general(sum, scope, Demand::Total);
  return node(Code::Kind::Shift, sum, scope, Demand::Total,
              {lower(certain, scope), general(random, scope, Demand::Total)});
}

Code CodeLowering::lower_condition(Expr const& expr, Int scope) {
  Code code = node(Code::Kind::Condition, expr, scope, Demand::Total, {lower(expr, scope)});
  // No check is needed of what can only be 0 or 1, and the general evaluator makes its own.
  if (gives_truth(expr) || code.parts[0].kind == Code::Kind::General) code = Code{std::move(code.parts[0])};
  code.evaluation = as_condition;
  return code;
}

Code CodeLowering::lower_row(Expr const& table, Int scope) {
  Expr& rows = regrouped_.emplace_back(table);
  for (std::size_t at = 2; at < rows.args.size(); at += 2) rows.args[at] = Expr{0, table.place};
  Code code = general(rows, scope, Demand::Total);
  code.evaluation = row_taken;
  return code;
}

Code CodeLowering::lower_values(Expr const& over, Int scope) {
  bool const takes_subsets = over.is(Gives::Subsets);
  Code code = general(over, scope, Demand::Dice);
  code.kind = takes_subsets ? Code::Kind::Subsets : Code::Kind::Values;
  if (over.kind != NodeKind::List) {
    code.parts.push_back(lower(takes_subsets ? over.args[0] : over, scope, Demand::Dice));
  }
  return code;
}

Code CodeLowering::lower_loop(Expr const& loop, Int scope) {
  Code code{.kind = Code::Kind::Loop, .number = loop.slot, .expr = &loop, .serial = ++serials_};
  code.parts.push_back(lower_values(loop.args[0], scope));
  if (loop.args[1].kind == NodeKind::Filter) code.parts.push_back(lower_condition(loop.args[1].args[0], scope + 1));
  std::set<Int> slots;
  for (Code const& part : code.parts) slots.insert(part.slots.begin(), part.slots.end());
  code.names = code.slots = {slots.begin(), slots.lower_bound(scope)};
  return code;
}

}  // namespace dice
