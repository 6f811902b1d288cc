// Operators, their operands, and lists of those.
#include <fmt/format.h>

#include <tabletop/text.hpp>

#include "grammar.hpp"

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
  expr.extent = {op.place, operand.extent.outer().end()};
  expr.ops.push_back(op);
  expr.args.push_back(std::move(operand));
  return expr;
}

Expr infix(std::vector<Expr> operands, std::vector<Operator> ops) {
  Expr expr{form_of(ops.front().symbol), operands.front().place};
  expr.extent = {operands.front().extent, operands.back().extent};
  expr.args = std::move(operands);
  expr.ops = std::move(ops);
  return expr;
}

}  // namespace

Parser::Parser(Statement const& whole)
    : statement{&whole},
      scanner{*whole.text, whole.body},
      logic{.levels = {{Fixity::Infix, {"or"}}, {Fixity::Infix, {"and"}}, {Fixity::Prefix, {"not"}}},
            .reserved = {},
            .operand = [this] { return comparison(*this); },
            .prefix = prefix,
            .infix = infix},
      arithmetic{.levels = {comparisons(),
                            {Fixity::Infix, {"++"}},
                            {Fixity::Infix, {"+", "-"}},
                            {Fixity::Infix, {"*", "/", "%"}},
                            {Fixity::Prefix, {"-", "+"}}},
                 .reserved = {"<-", "->"},
                 .operand = [this] { return operand(*this); },
                 .prefix = prefix,
                 .infix = infix} {}

Expr expression(Parser& in) {
  Place const start = in.scanner.place();
  if (in.scanner.sees("if")) return in.ending_here(conditional(in), start);
  return sees_binding(in) ? in.ending_here(binding(in), start) : parse_operators(in.scanner, in.logic);
}

Expr conditional(Parser& in) {
  Scanner::Nested const nested{in.scanner};
  Expr expr{Form::If, in.scanner.place()};
  while (in.scanner.accept("if")) {  // a long table of `else if` is not nesting
    expr.args.push_back(expression(in));
    in.expect("then");
    expr.args.push_back(expression(in));
    in.expect("else");
  }
  expr.args.push_back(expression(in));
  return expr;
}

Expr comparison(Parser& in) {
  Expr left = parse_operators(in.scanner, in.arithmetic);
  Place const word = in.scanner.place();
  if (!in.scanner.accept("in")) return left;

  Expr expr{Form::In, left.place};
  bool const chained = left.form == Form::Compare && !left.bracketed();
  expr.args.push_back(std::move(left));
  if (in.scanner.sees("{")) {
    expr.args.push_back(set_in_braces(in));
  } else {
    constexpr std::size_t sums = 2;  // the level of + and -
    Expr range{Form::Range, in.scanner.place()};
    range.args.push_back(parse_operators(in.scanner, in.arithmetic, sums));
    if (!in.scanner.accept("..")) range.place.fail("'in' takes a set such as {1, 2}, or a range such as 2..4");
    range.args.push_back(parse_operators(in.scanner, in.arithmetic, sums));
    expr.args.emplace_back(Form::Faces, range.place).args.push_back(std::move(range));
  }
  auto const follows = [&](std::string_view symbol) { return in.scanner.sees(symbol); };
  if (chained || follows("in") || std::ranges::any_of(in.arithmetic.levels.front().symbols, follows)) {
    word.fail("'in' does not chain with another comparison; join the two with 'and', or bracket one");
  }
  Place const start = expr.args[0].extent.outer().start();
  return in.ending_here(std::move(expr), start);
}

Expr operand(Parser& in) {
  Place const start = in.scanner.place();
  return in.ending_here(bare_operand(in), start);
}

Expr bare_operand(Parser& in) {
  Place const place = in.scanner.place();
  if (starts_with_die(in.scanner.rest())) return counted_dice(in, Expr{1, place});
  if (is_digit(in.scanner.peek())) {
    Expr number = in.ending_here({in.scanner.natural(), place}, place);
    return starts_with_die(in.scanner.rest()) ? counted_dice(in, std::move(number)) : std::move(number);
  }
  if (in.scanner.sees("(")) {
    Expr inner = in.ending_here(tuple_or_bracketed(in), place);
    return starts_with_die(in.scanner.rest()) ? counted_dice(in, std::move(inner))
                                              : with_modifiers(in, std::move(inner), After::Group);
  }
  if (in.scanner.sees("{")) {
    Expr members{Form::Members, place};
    members.args = list(in, "{", "}", expression);
    if (members.args.empty()) place.fail("these braces are empty; for a pool of no dice, write 0d6");
    return with_modifiers(in, in.ending_here(std::move(members), place), After::Die);
  }
  if (in.scanner.sees("\"")) return quoted(in);
  if (in.scanner.accept("true")) return {1, place};
  if (in.scanner.accept("false")) return {0, place};
  if (in.scanner.sees("if") || in.scanner.sees("not")) {
    place.fail(
        fmt::format("{} binds more loosely than what is before it; put it in brackets", quote(in.scanner.peek_word())));
  }
  if (in.scanner.peek_word().empty() || is_keyword(in.scanner.peek_word())) {
    in.scanner.fail_expecting("a number, a die or a name");
  }
  return name_or_call(in);
}

Expr bracketed(Parser& in) {
  Scanner::Nested const nested{in.scanner};
  Place const start = in.scanner.place();
  in.expect("(");
  Expr inner = expression(in);
  in.expect(")");
  inner.extent = inner.extent.within({start, in.scanner.here()});
  return inner;
}

Expr tuple_or_bracketed(Parser& in) {
  Expr tuple{Form::Tuple, in.scanner.place()};
  Scanner::Nested const nested{in.scanner};
  in.expect("(");
  do {
    tuple.args.push_back(expression(in));
  } while (in.scanner.accept(","));
  in.expect(")");
  if (tuple.args.size() > 1) return tuple;
  tuple.args.front().extent = tuple.args.front().extent.within({tuple.place, in.scanner.here()});
  return std::move(tuple.args.front());
}

Expr quoted(Parser& in) {
  Expr expr{Form::Quoted, in.scanner.place()};
  expr.name = in.scanner.quoted();
  if (expr.name.empty()) expr.place.fail("this name is empty; put a word between the quotes");
  if (expr.name.find(':') != std::string::npos) expr.place.fail("a name holds no colon, since that ends a label");
  return expr;
}

std::vector<Expr> list(Parser& in, std::string_view open, std::string_view close, Expr (*item)(Parser&)) {
  Scanner::Nested const nested{in.scanner};
  std::vector<Expr> items;
  in.expect(open);
  while (!in.scanner.accept(close)) {
    if (!items.empty() && !in.scanner.accept(",")) in.unexpected(fmt::format("',' or '{}'", close));
    items.push_back(item(in));
  }
  return items;
}

Expr set_in_braces(Parser& in) {
  Expr set{Form::Faces, in.scanner.place()};
  set.args = list(in, "{", "}", number_or_range);
  if (set.args.empty()) set.place.fail("this set is empty; put some numbers between the braces");
  set.extent = {set.place, in.scanner.here()};
  return set;
}

Expr face(Parser& in) {
  Expr first = number_or_range(in);
  if (first.form == Form::Range || !in.scanner.accept("of")) return first;
  Expr weighted{Form::Weighted, first.place};
  weighted.args.push_back(std::move(first));
  weighted.args.push_back(number_or_range(in));
  return weighted;
}

Expr number_or_range(Parser& in) {
  Expr first = expression(in);
  if (!in.scanner.accept("..")) return first;
  Expr range{Form::Range, first.place};
  range.args.push_back(std::move(first));
  range.args.push_back(expression(in));
  return range;
}

}  // namespace dice
