#include "syntax.hpp"

namespace cards {

using namespace tabletop;

namespace {

Expr node(Expr::Form form, Place place) { return {form, {"", place}}; }

Expr prefix(Operator op, Expr arg) {
  Expr expr = node(Expr::Form::Prefix, op.place);
  expr.extent = {op.place, arg.extent.outer().end()};
  expr.ops.push_back(op);
  expr.args.push_back(std::move(arg));
  return expr;
}

Expr infix(std::vector<Expr> args, std::vector<Operator> ops) {
  Expr expr = node(Expr::Form::Infix, args.front().name.place);
  expr.extent = {args.front().extent, args.back().extent};
  expr.args = std::move(args);
  expr.ops = std::move(ops);
  return expr;
}

/// A deck may have a card named `if`. An operand cannot follow that, and a sign after it is an operator.
bool sees_conditional(Scanner scanner) {
  if (!scanner.accept("if")) return false;
  if (scanner.accept("in")) return !scanner.sees("{") && !sees_number(scanner);
  constexpr auto after_name = std::to_array<std::string_view>({"and", "or", "given", "then", "else"});
  std::string_view const word = scanner.peek_word();
  return word.empty() ? scanner.sees("(") || scanner.sees("\"") : std::ranges::count(after_name, word) == 0;
}

class ExprParser {
 public:
  explicit ExprParser(Scanner& scanner) : scanner_{&scanner} {}
  ExprParser(ExprParser const&) = delete;
  ExprParser& operator=(ExprParser const&) = delete;
  ~ExprParser() = default;

  Expr expression() { return sees_conditional(*scanner_) ? conditional() : parse_operators(*scanner_, logic_); }

  Expr bracketed() {
    Scanner::Nested const nested{*scanner_};
    Place const start = scanner_->place();
    scanner_->expect("(");
    Expr inner = expression();
    close("')'", ")");
    inner.extent = inner.extent.within({start, scanner_->here()});
    return inner;
  }

 private:
  [[nodiscard]] Expr ending_here(Expr expr, Place start) const {
    expr.extent = {start, scanner_->here()};
    return expr;
  }

  void close(std::string_view expected, std::string_view token) {
    if (!scanner_->accept(token)) fail_after_expression(*scanner_, expected);
  }

  Expr conditional() {
    Scanner::Nested const nested{*scanner_};
    Expr expr = node(Expr::Form::If, scanner_->place());
    while (sees_conditional(*scanner_)) {  // a long table of `else if` is not nesting
      scanner_->expect("if");
      expr.args.push_back(expression());
      close("'then'", "then");
      expr.args.push_back(expression());
      close("'else'", "else");
    }
    expr.args.push_back(expression());
    expr.extent = {expr.name.place, scanner_->here()};
    return expr;
  }

  Expr comparison() {
    Expr left = sum();
    Place const start = left.extent.outer().start();
    std::vector<Expr> sides;
    std::vector<Operator> ops;
    Place const place = left.name.place;
    sides.push_back(std::move(left));
    if (scanner_->accept("in")) return ending_here(membership(place, std::move(sides)), start);
    while (auto const op = accept_comparison()) {
      ops.push_back(*op);
      sides.push_back(sum());
    }
    if (ops.empty()) return std::move(sides.front());
    if (scanner_->sees("in")) fail_chained();
    return infix(std::move(sides), std::move(ops));
  }

  std::optional<Operator> accept_comparison() {
    Place const place = scanner_->place();
    for (std::string_view const symbol : {"<=", ">=", "==", "!=", "<", ">"}) {
      if (scanner_->accept(symbol)) return Operator{symbol, place};
    }
    return std::nullopt;
  }

  [[noreturn]] void fail_chained() {
    scanner_->place().fail("'in' does not chain with another comparison; join the two with 'and', or bracket one");
  }

  Expr membership(Place place, std::vector<Expr> value) {
    Expr expr = node(Expr::Form::In, place);
    expr.args = std::move(value);
    Place const set = scanner_->place();
    if (scanner_->sees("{")) {
      add_members(expr);
    } else if (expr.args.emplace_back(member(&ExprParser::sum)).form != Expr::Form::Range) {
      set.fail("'in' takes a set such as {1, 2}, or a range such as 2..4");
    }
    if (scanner_->sees("in") || accept_comparison()) fail_chained();
    return expr;
  }

  void add_members(Expr& expr) {
    Scanner::Nested const nested{*scanner_};
    scanner_->expect("{");
    do {
      expr.args.push_back(member(&ExprParser::expression));
    } while (scanner_->accept(","));
    close("',' or '}'", "}");
  }

  Expr member(Expr (ExprParser::*end)()) {
    Expr first = (this->*end)();
    if (!scanner_->accept("..")) return first;
    Expr range = node(Expr::Form::Range, first.name.place);
    range.args.push_back(std::move(first));
    range.args.push_back((this->*end)());
    range.extent = {range.args.front().extent, range.args.back().extent};
    return range;
  }

  Expr sum() { return parse_operators(*scanner_, arithmetic_); }

  Expr operand() {
    Place const place = scanner_->place();
    if (scanner_->sees("(")) return after_dot(bracketed(), place);
    if (sees_conditional(*scanner_)) place.fail("'if' binds more loosely than what is before it; put it in brackets");
    if (!sees_number(*scanner_)) return named();
    Expr number = node(Expr::Form::Number, place);
    number.number = scanner_->natural();
    return ending_here(std::move(number), place);
  }

  Expr named() {
    Place const start = scanner_->place();
    Expr expr = ending_here(parse_name_expression(*scanner_), start);
    if (!scanner_->sees("(")) return after_dot(std::move(expr), start);
    Scanner::Nested const nested{*scanner_};
    scanner_->expect("(");
    expr.form = Expr::Form::Call;
    std::string const function = key_of(expr.name.text);
    do {
      bool const is_row = function == "table" && !expr.args.empty();
      expr.args.push_back(is_row ? row() : function == "covers" ? need() : expression());
    } while (scanner_->accept(","));
    close("',' or ')'", ")");
    return ending_here(std::move(expr), start);
  }

  Expr after_dot(Expr piles, Place start) {
    if (!scanner_->sees(".") || scanner_->sees("..")) return piles;
    Scanner::Nested const nested{*scanner_};
    scanner_->expect(".");
    Expr of_pile = node(Expr::Form::OfPile, piles.name.place);
    of_pile.args.push_back(std::move(piles));
    of_pile.args.push_back(scanner_->sees("(") ? bracketed() : named());
    return ending_here(std::move(of_pile), start);
  }

  // A user's own `table` or `covers` takes plain expressions, so these two give one if that is all that they find.

  Expr row() {
    Expr row = node(Expr::Form::Row, scanner_->place());
    if (Scanner after = *scanner_; after.accept("else") && after.sees("->")) {
      scanner_->expect("else");
    } else if (scanner_->sees("{")) {
      add_members(row);
    } else if (Expr key = member(&ExprParser::expression); key.form != Expr::Form::Range && !scanner_->sees("->")) {
      return key;
    } else {
      row.args.push_back(std::move(key));
    }
    close("'->'", "->");
    row.args.push_back(expression());
    row.extent = {row.name.place, scanner_->here()};
    return row;
  }

  Expr need() {
    Expr count = expression();
    bool const is_count = count.form == Expr::Form::Number || count.extent.bracketed();
    if (!is_count || (scanner_->peek_word().empty() && !scanner_->sees("\""))) return count;
    Expr need = node(Expr::Form::Need, count.name.place);
    Place const name = scanner_->place();
    need.args.push_back(std::move(count));
    need.args.push_back(ending_here(parse_name_expression(*scanner_), name));
    need.extent = {need.args.front().extent, need.args.back().extent};
    return need;
  }

  Scanner* scanner_;
  Grammar<Expr> logic_{.levels = {{Fixity::Infix, {"or"}}, {Fixity::Infix, {"and"}}, {Fixity::Prefix, {"not"}}},
                       .reserved = {},
                       .operand = [this] { return comparison(); },
                       .prefix = prefix,
                       .infix = infix};
  Grammar<Expr> arithmetic_{
      .levels = {{Fixity::Infix, {"+", "-"}}, {Fixity::Infix, {"*", "/", "%"}}, {Fixity::Prefix, {"-", "+"}}},
      .reserved = {"->"},
      .operand = [this] { return operand(); },
      .prefix = prefix,
      .infix = infix};
};

}  // namespace

Expr parse_expression(Scanner& scanner) { return ExprParser{scanner}.expression(); }
Expr parse_bracketed(Scanner& scanner) { return ExprParser{scanner}.bracketed(); }

void fail_after_expression(Scanner& scanner, std::string_view expected) {
  if (scanner.sees("=")) scanner.here().fail("to compare, write '=='");
  if (scanner.sees("given")) {
    scanner.here().fail(
        "'given' comes once, after the question and outside all brackets; join its conditions with 'and'");
  }
  if (scanner.sees("then")) scanner.here().fail("this 'then' has no 'if'; bracket a condition that starts with a sign");
  scanner.fail_expecting(fmt::format("an operator or {} (a name of several words goes in quotes)", expected));
}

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

Expr parse_name_expression(Scanner& scanner) {
  Expr::Form const form = scanner.sees("\"") ? Expr::Form::Quoted : Expr::Form::Word;
  return {form, parse_name(scanner)};
}

std::optional<Int> accept_count(Scanner& scanner) {
  std::string_view const word = scanner.peek_word();
  std::size_t const digits = std::min(word.find_first_not_of("0123456789"), word.size());
  if (digits == 0 || (digits < word.size() && word.substr(digits) != "x")) return std::nullopt;
  Int const count = scanner.natural();
  scanner.accept_adjacent("x");
  return count;
}

std::optional<Int> accept_range_end(Scanner& scanner, Int fewest, Place place) {
  if (!scanner.accept("..")) return std::nullopt;
  Int const most = scanner.natural();
  if (fewest > most) place.fail("this range is empty; put the smaller number first");
  return most;
}

void expect_line_end(Scanner& scanner, std::string_view expected) {
  if (!scanner.at_end()) scanner.fail_expecting(expected);
}

}  // namespace cards
