#include "annotations.hpp"

namespace dice {
namespace {

/// Gives the outermost local that the expression needs from around it, or `scope` if there is none.
Int mark_reusable(Expr& expr, Int scope) {
  Int outermost = expr.form == Form::Local ? expr.slot : scope;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    Int const inner = i == 1 ? scope + std::ssize(expr.binds) : scope;
    Int const needs = mark_reusable(expr.args[i], inner);
    expr.args[i].reusable = inner > 0 && needs == inner && expr.args[i].form != Form::Number;
    outermost = std::min(outermost, needs);
  }
  if (outermost == scope) {  // the whole will be kept, so its parts need not be
    for (auto& arg : expr.args) arg.reusable = false;
  }
  return outermost;
}

struct Mentions {
  int count = 0;
  std::vector<Expr*> compared;
};

void collect_globals(Expr& expr, bool compared, std::map<std::string_view, Mentions>& found) {
  if (expr.form == Form::Global) {
    ++found[expr.name].count;
    if (compared) found[expr.name].compared.push_back(&expr);
  }
  bool const compares = compared || expr.form == Form::Compare || expr.form == Form::In;
  for (auto& arg : expr.args) collect_globals(arg, compares, found);
}

void mark_rolled_twice(Expr& expr) {
  std::map<std::string_view, Mentions> found;
  collect_globals(expr, false, found);
  for (auto const& [name, mentions] : found) {
    for (Expr* const mention : mentions.compared) mention->rolled_twice = mentions.count > 1;
  }
}

/// By name, since it is not yet known whether a user's function hides one.
bool names_figure(Expr const& expr) {
  if (expr.can_join_figures()) return std::ranges::any_of(expr.args, names_figure);
  auto const* const builtin = expr.form == Form::Call ? find_builtin(expr.name) : expr.builtin;
  return builtin != nullptr && builtin->role == Role::Figure;
}

/// Each figure is a question of its own, so nobody expects two of them to share a roll.
void mark_each_figure(Expr& expr) {
  if (!expr.can_join_figures()) return mark_rolled_twice(expr);
  std::ranges::for_each(expr.args, mark_each_figure);
}

/// Says whether the expression mentions a swept or local name.
bool mark_unswept(Expr& expr, std::span<Loop const> loops) {
  if (expr.form == Form::Global) return std::ranges::count(loops, expr.name, &Loop::name) > 0;
  if (expr.form == Form::Local) return true;
  std::vector<Expr*> unswept;
  for (auto& arg : expr.args) {
    if (!mark_unswept(arg, loops)) unswept.push_back(&arg);
  }
  if (unswept.size() == expr.args.size()) return false;
  for (Expr* const part : unswept) part->reusable = part->form != Form::Number;
  return true;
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
  body.reusable = mark_reusable(body, scope) == scope && scope > 0;
  mark_rolled_twice(body);
  mark_results(body);
}

void annotate_question(Expr& body, std::span<Loop const> loops) {
  mark_reusable(body, 0);
  if (names_figure(body)) {
    mark_each_figure(body);
  } else {
    std::ranges::for_each(body.is_equality() ? std::span{body.args} : std::span{&body, 1}, mark_rolled_twice);
  }
  if (!loops.empty()) mark_unswept(body, loops);
}

}  // namespace dice
