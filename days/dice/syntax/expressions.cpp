#include <array>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
#include <tabletop/text.hpp>

#include "parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

constexpr std::size_t any = std::numeric_limits<std::size_t>::max();

struct Signature {
  std::string_view name;
  std::size_t fewest, most;
  std::string_view example;
};

// In the order of Builtin.
constexpr auto signatures = std::to_array<Signature>({
    {"chance", 1, 1, "chance(3d6 >= 16)"},
    {"mean", 1, 1, "mean(2d6)"},
    {"variance", 1, 1, "variance(2d6)"},
    {"roll", 1, 2, "roll(d6) or roll(d6, 10)"},
    {"tally", 2, 2, "tally(d6, 10000)"},
    {"product", 2, any, "product(d4, d4)"},
    {"subst", 3, 3, "subst(0, 10, z10)"},
    {"min", 2, any, "min(d8, d6); for one pool, lowest(3d6)"},
    {"max", 2, any, "max(d8, d6); for one pool, highest(3d6)"},
    {"abs", 1, 1, "abs(d6 - d6)"},
    {"floor", 1, 1, "floor(d6 / 2)"},
    {"ceil", 1, 1, "ceil(d6 / 2)"},
    {"pool", 2, 2, "pool(6, 4d6kh3)"},
    {"count", 1, 1, "count(5d10 >= 7)"},
    {"highest", 1, 2, "highest(4d6) or highest(4d6, 3)"},
    {"lowest", 1, 2, "lowest(4d6) or lowest(4d6, 3)"},
    {"nth", 2, 2, "nth(5d6, 2)"},
    {"largest_set", 1, 1, "largest_set(5d6)"},
    {"longest_run", 1, 1, "longest_run(5d6)"},
});
static_assert(signatures[static_cast<std::size_t>(Builtin::LongestRun)].name == "longest_run");

Kind kind_of(std::string_view symbol) {
  if (symbol == "and" || symbol == "or") return Kind::Logic;
  if (symbol == "++") return Kind::Join;
  if (symbol == "+" || symbol == "-") return Kind::Sum;
  return symbol == "*" || symbol == "/" || symbol == "%" ? Kind::Product : Kind::Compare;
}

Expr prefix(Operator op, Expr operand) {
  Expr expr{Kind::Prefix, op.place};
  expr.ops.push_back(op);
  expr.args.push_back(std::move(operand));
  return expr;
}

Expr infix(std::vector<Expr> operands, std::vector<Operator> ops) {
  Expr expr{kind_of(ops.front().symbol), operands.front().place};
  expr.args = std::move(operands);
  expr.ops = std::move(ops);
  return expr;
}

}  // namespace

std::vector<std::string> builtin_names() {
  return signatures | ranges::views::transform([](Signature const& s) { return std::string{s.name}; }) |
         ranges::to_vector;
}

bool is_keyword(std::string_view word) {
  constexpr auto keywords =
      std::to_array<std::string_view>({"if", "then", "else", "and", "or", "not", "for", "in", "true", "false"});
  return std::ranges::find(keywords, word) != keywords.end();
}

Parser::Parser(Statement const& statement)
    : statement_{&statement},
      scanner_{*statement.text, statement.body},
      grammar_{.levels = {{Fixity::Infix, {"or"}},
                          {Fixity::Infix, {"and"}},
                          {Fixity::Prefix, {"not"}},
                          comparisons(),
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
  return binds ? binding() : parse_operators(scanner_, grammar_);
}

Expr Parser::conditional() {
  Scanner::Nested const nested{scanner_};
  Expr expr{Kind::If, scanner_.place()};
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
  Expr expr{Kind::Let, scanner_.place(), std::ssize(locals_)};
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

Expr Parser::operand() {
  Place const place = scanner_.place();
  if (starts_with_die(scanner_.rest())) return dice(Expr{Kind::Number, place, 1});
  if (is_digit(scanner_.peek())) {
    Expr number{Kind::Number, place, scanner_.natural()};
    return starts_with_die(scanner_.rest()) ? dice(std::move(number)) : std::move(number);
  }
  if (scanner_.sees("(")) {
    Expr inner = bracketed();
    return starts_with_die(scanner_.rest()) ? dice(std::move(inner)) : with_modifiers(std::move(inner), After::Group);
  }
  if (scanner_.sees("{")) {
    Expr members{Kind::Members, place};
    members.args = list("{", "}", &Parser::expression);
    if (members.args.empty()) place.fail("these braces are empty; for a pool of no dice, write 0d6");
    return with_modifiers(std::move(members), After::Die);
  }
  if (scanner_.accept("true")) return {Kind::Number, place, 1};
  if (scanner_.accept("false")) return {Kind::Number, place, 0};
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
  Expr expr{Kind::Global, scanner_.place()};
  expr.name = scanner_.word();
  if (!Scanner{scanner_}.sees("(")) {
    if (auto const local = std::find(locals_.rbegin(), locals_.rend(), expr.name); local != locals_.rend()) {
      expr.kind = Kind::Local;
      expr.number = locals_.rend() - local - 1;
    }
    return with_modifiers(std::move(expr), After::Name);
  }

  expr.kind = Kind::Call;
  expr.args = list("(", ")", &Parser::expression);
  if (auto const* const found = std::ranges::find(signatures, expr.name, &Signature::name); found != signatures.end()) {
    if (expr.args.size() < found->fewest || expr.args.size() > found->most) {
      expr.place.fail(fmt::format("wrong number of arguments; write it like {}", found->example));
    }
    expr.kind = Kind::Builtin;
    expr.number = found - signatures.begin();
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

Expr Parser::number_or_range() {
  Expr first = expression();
  if (!scanner_.accept("..")) return first;
  Expr range{Kind::Range, first.place};
  range.args.push_back(std::move(first));
  range.args.push_back(expression());
  return range;
}

}  // namespace dice
