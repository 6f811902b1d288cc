// Names and calls, with what may stand between a call's brackets.
#include <fmt/format.h>

#include "grammar.hpp"

namespace dice {

using namespace tabletop;

namespace {

bool takes_loop(Signature const& builtin) {
  return builtin.name == "sum" || builtin.name == "max" || builtin.name == "min" || builtin.name == "pool" ||
         builtin.role == Role::Chooses;
}

/// A user's own function may be named `table`, and then has no arrows.
bool sees_row(Parser const& in) {
  int depth = 0;
  for (std::string_view rest = in.scanner.rest(); !rest.empty() && depth >= 0; rest.remove_prefix(1)) {
    if (depth == 0 && rest.starts_with("->")) return true;
    if (depth == 0 && rest.front() == ',') break;
    if (rest.front() == '"') rest.remove_prefix(std::min(rest.find('"', 1), rest.size() - 1));
    depth += rest.front() == '(' || rest.front() == '{' ? 1 : rest.front() == ')' || rest.front() == '}' ? -1 : 0;
  }
  return false;
}

void add_row(Parser& in, std::vector<Expr>& table) {
  Expr keys{Form::Faces, in.scanner.place()};
  if (table.size() > 1 && table[table.size() - 2].args.empty()) {
    keys.place.fail("'else' is the last row of a table; move this before it");
  }
  if (in.scanner.sees("{")) {
    keys = set_in_braces(in);
  } else if (!in.scanner.accept("else")) {
    keys.args.push_back(number_or_range(in));
  }
  Place const start = keys.place;
  table.push_back(in.ending_here(std::move(keys), start));
  in.expect("->");
  table.push_back(expression(in));
}

std::vector<Expr> arguments(Parser& in, Signature const* builtin) {
  bool const asks = builtin != nullptr && (builtin->role == Role::Figure || builtin->role == Role::Whole);
  Scanner::Nested const nested{in.scanner};
  std::vector<Expr> args;
  in.expect("(");
  while (!in.scanner.accept(")")) {
    if (!args.empty() && !in.scanner.accept(",")) in.unexpected("',' or ')'");
    if (builtin != nullptr && builtin->name == "table" && !args.empty() &&
        (args.size() == 1 ? sees_row(in) : args[1].form == Form::Faces)) {
      add_row(in, args);
      continue;
    }
    args.push_back(asks && args.empty() ? with_given(in, expression(in)) : expression(in));
    if (!in.scanner.sees("for")) continue;
    if (args.size() > 1 || builtin == nullptr || !takes_loop(*builtin)) in.scanner.place().fail(errors::stray_loop);
    args.back() = with_loop(in, std::move(args.back()));
    if (!in.scanner.sees(")")) in.unexpected("',' and another name, 'if' or ')'");
  }
  return args;
}

}  // namespace

void check_arguments(Expr const& call) {
  Signature const& builtin = *call.builtin;
  if (call.is_loop_over() || (builtin.fewest <= call.args.size() && call.args.size() <= builtin.most)) return;
  call.place.fail(fmt::format("wrong number of arguments; write it like {}", builtin.example));
}

Expr name_or_call(Parser& in) {
  Expr expr{Form::Global, in.scanner.place()};
  expr.name = in.scanner.word();
  expr.extent = {expr.place, in.scanner.here()};
  if (!Scanner{in.scanner}.sees("(")) {
    auto const local = std::ranges::find(in.locals.rbegin(), in.locals.rend(), expr.name, &Parameter::name);
    if (local != in.locals.rend()) {
      expr.form = Form::Local;
      expr.is_recipe = local->recipe;
      expr.slot = in.locals.rend() - local - 1;
    }
    return with_modifiers(in, std::move(expr), After::Name);
  }

  expr.form = Form::Call;
  Signature const* const builtin = find_builtin(expr.name);
  expr.args = arguments(in, builtin);
  expr.extent = {expr.place, in.scanner.here()};
  if (expr.name == "table" && expr.args.size() > 2 && expr.args[1].form == Form::Faces) {
    expr.form = Form::Table;
  } else if (builtin != nullptr && builtin->reserved) {  // the others wait until the question is asked
    expr.form = Form::Builtin;
    expr.builtin = builtin;
    check_arguments(expr);
  }
  if (!starts_with_die(in.scanner.rest())) return with_modifiers(in, std::move(expr), After::Name);
  if (expr.is("pool")) {
    in.scanner.here().fail(
        "a die after a bracket is a count of dice; to drop the lowest write dl1, or else bracket the whole count");
  }
  return counted_dice(in, std::move(expr));
}

}  // namespace dice
