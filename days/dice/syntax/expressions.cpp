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

bool takes_loop(Signature const& builtin) {
  return builtin.name == "sum" || builtin.name == "max" || builtin.name == "min" || builtin.name == "pool" ||
         builtin.role == Role::Chooses;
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

void check_arguments(Expr const& call) {
  Signature const& builtin = *call.builtin;
  if (call.is_loop_over() || (builtin.fewest <= call.args.size() && call.args.size() <= builtin.most)) return;
  call.place.fail(fmt::format("wrong number of arguments; write it like {}", builtin.example));
}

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
                  .reserved = {"<-", "->"},
                  .operand = [this] { return operand(); },
                  .prefix = prefix,
                  .infix = infix} {}

Expr Parser::ending_here(Expr expr, Place start) const {
  if (expr.extent.empty()) expr.extent = {start, scanner_.here()};
  return expr;
}

Expr Parser::expression() {
  Place const start = scanner_.place();
  if (scanner_.sees("if")) return ending_here(conditional(), start);
  return sees_binding() ? ending_here(binding(), start) : parse_operators(scanner_, logic_);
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

Expr Parser::comparison() {
  Expr left = parse_operators(scanner_, arithmetic_);
  Place const word = scanner_.place();
  if (!scanner_.accept("in")) return left;

  Expr expr{Form::In, left.place};
  bool const chained = left.form == Form::Compare && !left.bracketed();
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
  Place const start = expr.args[0].extent.outer().start();
  return ending_here(std::move(expr), start);
}

Expr Parser::operand() {
  Place const start = scanner_.place();
  return ending_here(bare_operand(), start);
}

Expr Parser::bare_operand() {
  Place const place = scanner_.place();
  if (starts_with_die(scanner_.rest())) return dice(Expr{1, place});
  if (is_digit(scanner_.peek())) {
    Expr number = ending_here({scanner_.natural(), place}, place);
    return starts_with_die(scanner_.rest()) ? dice(std::move(number)) : std::move(number);
  }
  if (scanner_.sees("(")) {
    Expr inner = ending_here(tuple_or_bracketed(), place);
    return starts_with_die(scanner_.rest()) ? dice(std::move(inner)) : with_modifiers(std::move(inner), After::Group);
  }
  if (scanner_.sees("{")) {
    Expr members{Form::Members, place};
    members.args = list("{", "}", &Parser::expression);
    if (members.args.empty()) place.fail("these braces are empty; for a pool of no dice, write 0d6");
    return with_modifiers(ending_here(std::move(members), place), After::Die);
  }
  if (scanner_.sees("\"")) return quoted();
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
  Place const start = scanner_.place();
  expect("(");
  Expr inner = expression();
  expect(")");
  inner.extent = inner.extent.within({start, scanner_.here()});
  return inner;
}

Expr Parser::tuple_or_bracketed() {
  Expr tuple{Form::Tuple, scanner_.place()};
  Scanner::Nested const nested{scanner_};
  expect("(");
  do {
    tuple.args.push_back(expression());
  } while (scanner_.accept(","));
  expect(")");
  if (tuple.args.size() > 1) return tuple;
  tuple.args.front().extent = tuple.args.front().extent.within({tuple.place, scanner_.here()});
  return std::move(tuple.args.front());
}

Expr Parser::quoted() {
  Expr expr{Form::Quoted, scanner_.place()};
  expr.name = scanner_.quoted();
  if (expr.name.empty()) expr.place.fail("this name is empty; put a word between the quotes");
  if (expr.name.find(':') != std::string::npos) expr.place.fail("a name holds no colon, since that ends a label");
  return expr;
}

Expr Parser::name_or_call() {
  Expr expr{Form::Global, scanner_.place()};
  expr.name = scanner_.word();
  expr.extent = {expr.place, scanner_.here()};
  if (!Scanner{scanner_}.sees("(")) {
    auto const local = std::ranges::find(locals_.rbegin(), locals_.rend(), expr.name, &Parameter::name);
    if (local != locals_.rend()) {
      expr.form = Form::Local;
      expr.is_recipe = local->recipe;
      expr.slot = locals_.rend() - local - 1;
    }
    return with_modifiers(std::move(expr), After::Name);
  }

  expr.form = Form::Call;
  expr.args = arguments(find_builtin(expr.name));
  expr.extent = {expr.place, scanner_.here()};
  if (expr.name == "table" && expr.args.size() > 2 && expr.args[1].form == Form::Faces) {
    expr.form = Form::Table;
  } else if (auto const* const found = find_builtin(expr.name);
             found != nullptr && found->reserved) {  // the others wait until the question is asked
    expr.form = Form::Builtin;
    expr.builtin = found;
    check_arguments(expr);
  }
  if (!starts_with_die(scanner_.rest())) return with_modifiers(std::move(expr), After::Name);
  if (expr.is("pool")) {
    scanner_.here().fail(
        "a die after a bracket is a count of dice; to drop the lowest write dl1, or else bracket the whole count");
  }
  return dice(std::move(expr));
}

std::vector<Expr> Parser::arguments(Signature const* builtin) {
  bool const asks = builtin != nullptr && (builtin->role == Role::Figure || builtin->role == Role::Whole);
  Scanner::Nested const nested{scanner_};
  std::vector<Expr> args;
  expect("(");
  while (!scanner_.accept(")")) {
    if (!args.empty() && !scanner_.accept(",")) unexpected("',' or ')'");
    if (builtin != nullptr && builtin->name == "table" && !args.empty() &&
        (args.size() == 1 ? sees_row() : args[1].form == Form::Faces)) {
      add_row(args);
      continue;
    }
    args.push_back(asks && args.empty() ? with_given(expression()) : expression());
    if (!scanner_.sees("for")) continue;
    if (args.size() > 1 || builtin == nullptr || !takes_loop(*builtin)) scanner_.place().fail(errors::stray_loop);
    args.back() = with_loop(std::move(args.back()));
    if (!scanner_.sees(")")) unexpected("',' and another name, 'if' or ')'");
  }
  return args;
}

/// A user's own function may be named `table`, and then has no arrows.
bool Parser::sees_row() const {
  int depth = 0;
  for (std::string_view rest = scanner_.rest(); !rest.empty() && depth >= 0; rest.remove_prefix(1)) {
    if (depth == 0 && rest.starts_with("->")) return true;
    if (depth == 0 && rest.front() == ',') break;
    if (rest.front() == '"') rest.remove_prefix(std::min(rest.find('"', 1), rest.size() - 1));
    depth += rest.front() == '(' || rest.front() == '{' ? 1 : rest.front() == ')' || rest.front() == '}' ? -1 : 0;
  }
  return false;
}

void Parser::add_row(std::vector<Expr>& table) {
  Expr keys{Form::Faces, scanner_.place()};
  if (table.size() > 1 && table[table.size() - 2].args.empty()) {
    keys.place.fail("'else' is the last row of a table; move this before it");
  }
  if (scanner_.sees("{")) {
    keys = set_in_braces();
  } else if (!scanner_.accept("else")) {
    keys.args.push_back(number_or_range());
  }
  Place const start = keys.place;
  table.push_back(ending_here(std::move(keys), start));
  expect("->");
  table.push_back(expression());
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
  set.extent = {set.place, scanner_.here()};
  return set;
}

Expr Parser::face() {
  Expr first = number_or_range();
  if (first.form == Form::Range || !scanner_.accept("of")) return first;
  Expr weighted{Form::Weighted, first.place};
  weighted.args.push_back(std::move(first));
  weighted.args.push_back(number_or_range());
  return weighted;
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
