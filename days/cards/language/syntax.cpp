#include "syntax.hpp"

namespace cards {

using namespace tabletop;

namespace {

Expr operation(Expr::Form form, Place place, std::vector<Expr> args, std::vector<Operator> ops) {
  Expr expr{form, {"", place}};
  expr.args = std::move(args);
  expr.ops = std::move(ops);
  return expr;
}

void expect_end(Scanner& scanner, bool in_brackets) {
  if (in_brackets ? scanner.accept(")") : scanner.at_end()) return;
  if (scanner.sees("=")) scanner.here().fail("to compare, write '=='");
  if (scanner.sees("given")) {
    scanner.here().fail("'given' comes once, outside all brackets; join its conditions with 'and'");
  }
  scanner.fail_expecting(fmt::format("an operator or {} (a name of several words goes in quotes)",
                                     in_brackets ? "')'" : "the end of the line"));
}

Expr operand(Scanner& scanner, Grammar<Expr> const& grammar) {
  Place const place = scanner.place();
  if (scanner.sees("(")) {
    Scanner::Nested const nested{scanner};
    scanner.expect("(");
    Expr inner = parse_operators(scanner, grammar);
    expect_end(scanner, true);
    return inner;
  }
  if (sees_number(scanner)) {
    Expr number{Expr::Form::Number, {"", place}};
    number.number = scanner.natural();
    return number;
  }
  Expr::Form const form = scanner.sees("\"") ? Expr::Form::Quoted : Expr::Form::Word;
  return {form, parse_name(scanner)};
}

}  // namespace

bool sees_number(Scanner& scanner) {
  std::string_view const word = scanner.peek_word();
  return !word.empty() && std::ranges::all_of(word, is_digit);
}

Name parse_name(Scanner& scanner) {
  Place const place = scanner.place();
  if (scanner.sees("\"")) {
    std::string text = scanner.quoted();
    if (key_of(text).empty()) place.fail("this name is empty");
    return {std::move(text), place};
  }
  std::string_view const word = scanner.peek_word();
  if (word.empty() || sees_number(scanner) || word == "and" || word == "or" || word == "not" || word == "given") {
    scanner.fail_expecting("a name (in quotes, unless it is one plain word)");
  }
  scanner.word();
  return {scanner.written_since(place), place};
}

Question parse_question(Scanner& scanner) {
  Grammar<Expr> const grammar{
      .levels = {{Fixity::Infix, {"or"}},
                 {Fixity::Infix, {"and"}},
                 {Fixity::Prefix, {"not"}},
                 comparisons(),
                 {Fixity::Infix, {"+", "-"}},
                 {Fixity::Infix, {"*"}},
                 {Fixity::Prefix, {"-", "+"}}},
      .reserved = {},
      .operand = [&] { return operand(scanner, grammar); },
      .prefix =
          [](Operator op, Expr arg) {
            Expr expr = operation(Expr::Form::Prefix, op.place, {}, {op});
            expr.args.push_back(std::move(arg));
            return expr;
          },
      .infix =
          [](std::vector<Expr> args, std::vector<Operator> ops) {
            Place const place = args.front().name.place;
            return operation(Expr::Form::Infix, place, std::move(args), std::move(ops));
          },
  };
  Question question{parse_operators(scanner, grammar), std::nullopt};
  if (scanner.accept("given")) question.given = parse_operators(scanner, grammar);
  expect_end(scanner, false);
  return question;
}

}  // namespace cards
