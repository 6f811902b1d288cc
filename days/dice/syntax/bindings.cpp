// What brings in a local name, or reaches back to one: `<-`, loops and `given`.
#include <fmt/format.h>

#include "parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A loop names its value only after its term has been read. So the name is put into the term afterwards, and the
/// term's own local names each move up a place.
void bind_in(Expr& expr, std::string const& name, Int slot) {
  bool const is_inner = (expr.form == Form::Local || !expr.binds.empty()) && expr.slot >= slot;
  if (is_inner) {
    ++expr.slot;
  } else if ((expr.form == Form::Global || expr.form == Form::Local) && expr.name == name) {
    expr.form = Form::Local;
    expr.slot = slot;
    expr.is_recipe = false;
  }
  for (Expr& arg : expr.args) bind_in(arg, name, slot);
}

bool reads_any(Expr const& expr, Condition slots) {
  auto const reads = [&](Expr const& arg) { return reads_any(arg, slots); };
  return (expr.form == Form::Local && slots(expr.slot)) || std::ranges::any_of(expr.args, reads);
}

}  // namespace

bool Parser::sees_binding() const {
  Scanner ahead = scanner_;
  bool const tuple = ahead.accept("(");
  int names = 0;
  do {
    std::string_view const word = ahead.word();
    if (word.empty() || is_digit(word.front()) || starts_with_die(word)) return false;
    ++names;
  } while (tuple && ahead.accept(","));
  return (!tuple || (names > 1 && ahead.accept(")"))) && ahead.sees("<-");
}

Expr Parser::binding() {
  Scanner::Nested const nested{scanner_};
  Expr expr{Form::Let, scanner_.place()};
  expr.slot = std::ssize(locals_);
  bool const tuple = scanner_.accept("(");
  do {
    Place const place = scanner_.place();
    if (expr.binds.size() == limits::nesting) {
      place.fail(fmt::format("this is past the limit of {} names for one roll", limits::nesting));
    }
    std::string const& name = expr.binds.emplace_back(new_name("a name"));
    if (name != "_" && std::ranges::count(expr.binds, name) > 1) place.fail("two places have this name; rename one");
  } while (tuple && scanner_.accept(","));
  if (tuple) expect(")");
  expect("<-");
  expr.args.push_back(expression());
  if (!scanner_.accept(";")) {
    unexpected("';' and then a use of the roll (to compare with a negative number, write '< -')");
  }
  // A `_` that stands for several places names none of them.
  for (auto const& name : expr.binds) locals_.push_back({std::ranges::count(expr.binds, name) > 1 ? "" : name, false});
  expr.args.push_back(expression());
  locals_.resize(static_cast<std::size_t>(expr.slot));
  return expr;
}

/// `r <- d6; r given r > 4` becomes Given{Let{d6, Check{r > 4, r}}}.
Expr Parser::with_given(Expr value) {
  Expr given{Form::Given, scanner_.place()};
  if (!scanner_.accept("given")) return value;
  Place const start = value.extent.outer().start();
  Int const outer = std::ssize(locals_);
  Expr* body = &given.args.emplace_back(std::move(value));
  for (; body->form == Form::Let && !body->bracketed(); body = &body->args.back()) {
    for (auto const& name : body->binds) locals_.push_back({name, false});
  }
  Expr check{Form::Check, given.place};
  if (!reads_any(check.args.emplace_back(expression()), between(outer, std::ssize(locals_) - 1))) {
    check.args.front().place.fail(
        "this condition reads no roll that <- names at the start, so it would change nothing; write it as in "
        "r <- d20; r >= 15 given r >= 10");
  }
  check.args.push_back(std::move(*body));
  *body = std::move(check);
  locals_.resize(static_cast<std::size_t>(outer));
  return ending_here(std::move(given), start);
}

/// `for x in a, y in b if c` becomes Loop{a, Loop{b, Filter{c, term}}}.
Expr Parser::with_loop(Expr term) {
  Scanner::Nested const nested{scanner_};
  Expr loop{Form::Loop, scanner_.place()};
  loop.slot = std::ssize(locals_);
  scanner_.accept("for");
  loop.binds.push_back(new_name("a name"));
  expect("in");
  Expr values = scanner_.sees("{") ? range_or_list("loop") : number_or_range();
  if (values.form == Form::Range) {
    loop.args.emplace_back(Form::Faces, values.place).args.push_back(std::move(values));
  } else {
    loop.args.push_back(std::move(values));
  }
  bind_in(term, loop.binds.front(), loop.slot);
  locals_.push_back({loop.binds.front(), false});
  if (scanner_.accept(",")) {
    term = with_loop(std::move(term));
  } else if (Expr filter{Form::Filter, scanner_.place()}; scanner_.accept("if")) {
    filter.args.push_back(expression());
    filter.args.push_back(std::move(term));
    term = std::move(filter);
  }
  locals_.pop_back();
  loop.args.push_back(std::move(term));
  return loop;
}

Expr Parser::range_or_list(std::string_view owner) {
  Expr values{Form::Faces, scanner_.place()};
  if (scanner_.sees("{")) {
    values.args = list("{", "}", &Parser::number_or_range);
  } else if (values.args.emplace_back(number_or_range()).form != Form::Range) {
    values.place.fail(fmt::format("a {} takes a range such as 1..6, or a list such as {{2, 5}}", owner));
  }
  if (values.args.empty()) values.place.fail(fmt::format("this {} has no values; put some between the braces", owner));
  return values;
}

}  // namespace dice
