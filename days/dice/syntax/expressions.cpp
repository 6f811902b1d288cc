#include <fmt/format.h>

#include <tabletop/text.hpp>

#include "parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

Form form_of(std::string_view symbol) {
  if (symbol == "and" || symbol == "or") return Form::Logic;
  if (symbol == "++") return Form::Join;
  if (symbol == "+" || symbol == "-") return Form::Sum;
  return symbol == "*" || symbol == "/" || symbol == "%" ? Form::Product : Form::Compare;
}

Expr prefix(Operator op, Expr operand) {
  Expr expr{Form::Prefix, op.place};
  expr.ops.push_back(op);
  expr.args.push_back(std::move(operand));
  return expr;
}

Expr infix(std::vector<Expr> operands, std::vector<Operator> ops) {
  Expr expr{form_of(ops.front().symbol), operands.front().place};
  expr.args = std::move(operands);
  expr.ops = std::move(ops);
  return expr;
}

}  // namespace

Parser::Parser(Statement const& statement)
    : statement_{&statement},
      scanner_{*statement.text, statement.body},
      logic_{.levels = {{Fixity::Infix, {"or"}}, {Fixity::Infix, {"and"}}, {Fixity::Prefix, {"not"}}},
             .reserved = {},
             .operand = [this] { return comparison(); },
             .prefix = prefix,
             .infix = infix},
      arithmetic_{.levels = {comparisons(),
                             {Fixity::Infix, {"++"}},
                             {Fixity::Infix, {"+", "-"}},
                             {Fixity::Infix, {"*", "/", "%"}},
                             {Fixity::Prefix, {"-", "+"}}},
                  .reserved = {"<-"},
                  .operand = [this] { return operand(); },
                  .prefix = prefix,
                  .infix = infix} {}

Expr Parser::expression() {
  if (scanner_.sees("if")) return conditional();
  Scanner ahead = scanner_;
  std::string_view const word = ahead.word();
  bool const binds = !word.empty() && !is_digit(word.front()) && !starts_with_die(word) && ahead.sees("<-");
  return binds ? binding() : parse_operators(scanner_, logic_);
}

Expr Parser::conditional() {
  Scanner::Nested const nested{scanner_};
  Expr expr{Form::If, scanner_.place()};
  while (scanner_.accept("if")) {  // a long table of `else if` is not nesting
    expr.args.push_back(expression());
    expect("then");
    expr.args.push_back(expression());
    expect("else");
  }
  expr.args.push_back(expression());
  return expr;
}

Expr Parser::binding() {
  Scanner::Nested const nested{scanner_};
  Expr expr{Form::Let, scanner_.place()};
  expr.slot = std::ssize(locals_);
  expr.name = new_name("a name");
  expect("<-");
  expr.args.push_back(expression());
  if (!scanner_.accept(";")) {
    unexpected("';' and then a use of the roll (to compare with a negative number, write '< -')");
  }
  locals_.push_back(expr.name);
  expr.args.push_back(expression());
  locals_.pop_back();
  return expr;
}

Expr Parser::comparison() {
  Expr left = parse_operators(scanner_, arithmetic_);
  Place const word = scanner_.place();
  if (!scanner_.accept("in")) return left;

  Expr expr{Form::In, left.place};
  bool const chained = left.form == Form::Compare && !left.bracketed;
  expr.args.push_back(std::move(left));
  if (scanner_.sees("{")) {
    expr.args.push_back(set_in_braces());
  } else {
    constexpr std::size_t sums = 2;  // the level of + and -
    Expr range{Form::Range, scanner_.place()};
    range.args.push_back(parse_operators(scanner_, arithmetic_, sums));
    if (!scanner_.accept("..")) range.place.fail("'in' takes a set such as {1, 2}, or a range such as 2..4");
    range.args.push_back(parse_operators(scanner_, arithmetic_, sums));
    expr.args.emplace_back(Form::Faces, range.place).args.push_back(std::move(range));
  }
  auto const follows = [&](std::string_view symbol) { return scanner_.sees(symbol); };
  if (chained || follows("in") || std::ranges::any_of(arithmetic_.levels.front().symbols, follows)) {
    word.fail("'in' does not chain with another comparison; join the two with 'and', or bracket one");
  }
  return expr;
}

Expr Parser::operand() {
  Place const place = scanner_.place();
  if (starts_with_die(scanner_.rest())) return dice(Expr{1, place});
  if (is_digit(scanner_.peek())) {
    Expr number{scanner_.natural(), place};
    return starts_with_die(scanner_.rest()) ? dice(std::move(number)) : std::move(number);
  }
  if (scanner_.sees("(")) {
    Expr inner = bracketed();
    return starts_with_die(scanner_.rest()) ? dice(std::move(inner)) : with_modifiers(std::move(inner), After::Group);
  }
  if (scanner_.sees("{")) {
    Expr members{Form::Members, place};
    members.args = list("{", "}", &Parser::expression);
    if (members.args.empty()) place.fail("these braces are empty; for a pool of no dice, write 0d6");
    return with_modifiers(std::move(members), After::Die);
  }
  if (scanner_.accept("true")) return {1, place};
  if (scanner_.accept("false")) return {0, place};
  if (scanner_.sees("if") || scanner_.sees("not")) {
    place.fail(
        fmt::format("{} binds more loosely than what is before it; put it in brackets", quote(scanner_.peek_word())));
  }
  if (scanner_.peek_word().empty() || is_keyword(scanner_.peek_word())) {
    scanner_.fail_expecting("a number, a die or a name");
  }
  return name_or_call();
}

Expr Parser::bracketed() {
  Scanner::Nested const nested{scanner_};
  expect("(");
  Expr inner = expression();
  expect(")");
  inner.bracketed = true;
  return inner;
}

Expr Parser::name_or_call() {
  Expr expr{Form::Global, scanner_.place()};
  expr.name = scanner_.word();
  if (!Scanner{scanner_}.sees("(")) {
    if (auto const local = std::find(locals_.rbegin(), locals_.rend(), expr.name); local != locals_.rend()) {
      expr.form = Form::Local;
      expr.slot = locals_.rend() - local - 1;
    }
    return with_modifiers(std::move(expr), After::Name);
  }

  expr.form = Form::Call;
  expr.args = list("(", ")", &Parser::expression);
  if (auto const* const found = find_builtin(expr.name)) {
    if (expr.args.size() < found->fewest || expr.args.size() > found->most) {
      expr.place.fail(fmt::format("wrong number of arguments; write it like {}", found->example));
    }
    expr.form = Form::Builtin;
    expr.builtin = found;
  }
  if (!starts_with_die(scanner_.rest())) return with_modifiers(std::move(expr), After::Name);
  if (expr.is(Builtin::Pool)) {
    scanner_.here().fail(
        "a die after a bracket is a count of dice; to drop the lowest write dl1, or else bracket the whole count");
  }
  return dice(std::move(expr));
}

std::vector<Expr> Parser::list(std::string_view open, std::string_view close, Expr (Parser::*item)()) {
  Scanner::Nested const nested{scanner_};
  std::vector<Expr> items;
  expect(open);
  while (!scanner_.accept(close)) {
    if (!items.empty() && !scanner_.accept(",")) unexpected(fmt::format("',' or '{}'", close));
    items.push_back((this->*item)());
  }
  return items;
}

Expr Parser::set_in_braces() {
  Expr set{Form::Faces, scanner_.place()};
  set.args = list("{", "}", &Parser::number_or_range);
  if (set.args.empty()) set.place.fail("this set is empty; put some numbers between the braces");
  return set;
}

Expr Parser::number_or_range() {
  Expr first = expression();
  if (!scanner_.accept("..")) return first;
  Expr range{Form::Range, first.place};
  range.args.push_back(std::move(first));
  range.args.push_back(expression());
  return range;
}

}  // namespace dice
