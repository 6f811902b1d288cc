#include "annotations.hpp"

namespace dice {
namespace {

/// What an expression takes from around it.
struct Inputs {
  Int outermost;  // of the local names, or the scope if there is none
  NameSet locals = 0;
  NameSet swept = 0;
  bool has_dice = false;
  bool has_result = false;
};

bool is_reusable(Expr const& part, Inputs const& own, Inputs const& around, Int scope) {
  if (part.form == Form::Number || part.form == Form::Local) return false;
  bool const lacks_swept = own.swept != around.swept;
  if (own.outermost == scope) {
    return (lacks_swept || around.outermost < scope) && (own.swept == 0 || part.form != Form::Global);
  }
  // Calls are remembered anyway, and plain arithmetic is quicker to do again than to look up.
  return own.has_dice && !own.has_result && (own.locals & late_names) == 0 &&
         (lacks_swept || own.locals != around.locals);
}

/// In `(n)d6 >= t`, the dice are the same for every t. So a part is marked if it needs fewer names than its whole.
Inputs mark_reusable(Expr& expr, Int scope, std::span<Loop const> loops) {
  Inputs whole{scope, 0, 0, expr.form == Form::Dice || expr.form == Form::Modified, expr.is_result};
  if (expr.form == Form::Local) whole = {expr.slot, name_at(expr.slot)};
  auto const loop = expr.form == Form::Global ? std::ranges::find(loops, expr.name, &Loop::name) : loops.end();
  if (loop != loops.end()) whole.swept = name_at(loop - loops.begin());

  auto const scope_of = [&](std::size_t i) { return i == 1 ? scope + std::ssize(expr.binds) : scope; };
  auto const first_names = [](Int count) { return count > 63 ? ~NameSet{0} : name_at(count) - 1; };
  std::vector<Inputs> parts;
  parts.reserve(expr.args.size());
  for (Expr& arg : expr.args) {
    Inputs const& part = parts.emplace_back(mark_reusable(arg, scope_of(parts.size()), loops));
    whole = {std::min(whole.outermost, part.outermost), whole.locals | (part.locals & first_names(scope)),
             whole.swept | part.swept, whole.has_dice || part.has_dice, whole.has_result || part.has_result};
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Inputs around = whole;
    around.locals |= first_names(scope_of(i)) & ~first_names(scope);
    expr.args[i].reusable = is_reusable(expr.args[i], parts[i], around, scope_of(i));
    expr.args[i].needs = parts[i].locals;
  }
  if (expr.form == Form::Let && expr.binds.size() > 1 && name_at(scope_of(1)) != late_names) {
    expr.args[0].places_read = parts[1].locals >> scope;
  }
  return whole;
}

bool gives_result(Expr const& expr, std::size_t index) {
  bool const last = index + 1 == expr.args.size();
  switch (expr.form) {
    case Form::Let:
    case Form::Given:
    case Form::Check:
    case Form::Logic: return last;
    case Form::If: return last || index % 2 == 1;
    case Form::Sum: return index == 0 || expr.ops[index - 1].symbol == "+";
    default: return false;
  }
}

void mark_results(Expr& expr) {
  expr.is_result = expr.form == Form::Call || expr.form == Form::Global;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (gives_result(expr, i)) mark_results(expr.args[i]);
  }
}

}  // namespace

void annotate_definition(Expr& body, std::size_t parameters) {
  auto const scope = static_cast<Int>(parameters);
  mark_results(body);
  body.reusable = mark_reusable(body, scope, {}).outermost == scope && scope > 0;
}

void annotate_question(Expr& body, std::span<Loop const> loops) { mark_reusable(body, 0, loops); }

}  // namespace dice
