// What brings in a local name, or reaches back to one: `<-`, loops and `given`.

#include "grammar.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A loop names its value only after its term has been read. So the name is put into the term afterwards, and the
/// term's own local names each move up a place.
void bind_in(Expr& expr, std::string const& name, Int slot) {
  bool const is_inner = (expr.kind == NodeKind::Local || !expr.binds.empty()) && expr.slot >= slot;
  if (is_inner) {
    ++expr.slot;
  } else if ((expr.kind == NodeKind::Global || expr.kind == NodeKind::Local) && expr.name == name) {
    expr.kind = NodeKind::Local;
    expr.slot = slot;
    expr.is_recipe = false;
  }
  for (Expr& arg : expr.args) bind_in(arg, name, slot);
}

}  // namespace

bool sees_binding(Parser const& in) {
  Scanner ahead = in.scanner;
  bool const tuple = ahead.accept("(");
  int names = 0;
  do {
    std::string_view const word = ahead.word();
    if (word.empty() || is_digit(word.front()) || starts_with_die(word)) return false;
    ++names;
  } while (tuple && ahead.accept(","));
  return (!tuple || (names > 1 && ahead.accept(")"))) && ahead.sees("<-");
}

Expr binding(Parser& in) {
  Scanner::Nested const nested{in.scanner};
  Expr expr{NodeKind::Let, in.scanner.place()};
  expr.slot = std::ssize(in.locals);
  bool const tuple = in.scanner.accept("(");
  do {
    Place const place = in.scanner.place();
    if (expr.binds.size() == limits::nesting) {
      place.fail(fmt::format("this is past the limit of {} names for one roll", limits::nesting));
    }
    std::string const& name = expr.binds.emplace_back(in.new_name("a name"));
    expr.declared.emplace_back(place, in.scanner.here());
    if (name != "_" && std::ranges::count(expr.binds, name) > 1) {
      place.fail("two places have this name, whatever its letter case; rename one");
    }
  } while (tuple && in.scanner.accept(","));
  if (tuple) in.expect(")");
  in.expect("<-");
  expr.args.push_back(in.expression());
  if (!in.scanner.accept(";")) {
    in.unexpected("';' and then a use of the roll (to compare with a negative number, write '< -')");
  }
  // A `_` that stands for several places names none of them.
  for (auto const& name : expr.binds) {
    in.locals.push_back({std::ranges::count(expr.binds, name) > 1 ? "" : name, false});
  }
  expr.args.push_back(in.expression());
  in.locals.resize(static_cast<std::size_t>(expr.slot));
  return expr;
}

/// `r <- d6; r given r > 4` becomes Given{Let{d6, Check{r > 4, r}}}.
Expr with_given(Parser& in, Expr value) {
  Expr given{NodeKind::Given, in.scanner.place()};
  if (!in.scanner.accept("given")) return value;
  Place const start = value.extent.outer().start();
  Int const outer = std::ssize(in.locals);
  Expr* body = &given.args.emplace_back(std::move(value));
  for (; body->kind == NodeKind::Let && !body->bracketed(); body = &body->args.back()) {
    for (auto const& name : body->binds) in.locals.push_back({name, false});
  }
  Expr check{NodeKind::Check, given.place};
  auto const is_named_roll = [&](Expr const& node) {
    return node.kind == NodeKind::Local && between(outer, std::ssize(in.locals) - 1)(node.slot);
  };
  if (!any_node(check.args.emplace_back(in.expression()), is_named_roll)) {
    check.args.front().place.fail(
        "this condition reads no roll that <- names at the start, so it would change nothing; write it as in "
        "r <- d20; r >= 15 given r >= 10");
  }
  check.args.push_back(std::move(*body));
  *body = std::move(check);
  in.locals.resize(static_cast<std::size_t>(outer));
  return in.ending_here(std::move(given), start);
}

/// `for x in a, y in b if c` becomes Loop{a, Loop{b, Filter{c, term}}}.
Expr with_loop(Parser& in, Expr term) {
  Scanner::Nested const nested{in.scanner};
  Expr loop{NodeKind::Loop, in.scanner.place()};
  loop.slot = std::ssize(in.locals);
  in.scanner.accept("for");
  Place const name = in.scanner.place();
  loop.binds.push_back(in.new_name("a name"));
  loop.declared.emplace_back(name, in.scanner.here());
  in.expect("in");
  bool const is_listed = in.scanner.sees("{");
  Expr values = in.members();
  bool const is_pool = !is_listed && values.args[0].kind != NodeKind::Range;
  loop.args.push_back(std::move(is_pool ? values.args[0] : values));
  bind_in(term, loop.binds.front(), loop.slot);
  in.locals.push_back({loop.binds.front(), false});
  if (in.scanner.accept(",")) {
    term = with_loop(in, std::move(term));
  } else if (Expr filter{NodeKind::Filter, in.scanner.place()}; in.scanner.accept("if")) {
    filter.args.push_back(in.expression());
    filter.args.push_back(std::move(term));
    term = std::move(filter);
  }
  in.locals.pop_back();
  loop.args.push_back(std::move(term));
  return loop;
}

}  // namespace dice
