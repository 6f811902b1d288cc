#include "expressions.hpp"

#include "language/expressions.hpp"

namespace cards {

using namespace tabletop;

namespace {

class ExprParser final : public ExpressionParser<Expr> {
 public:
  explicit ExprParser(Scanner& text) : ExpressionParser{text, {}, {"->"}} {}

 private:
  [[noreturn]] void unexpected(std::string_view expected) override { fail_after_expression(scanner, expected); }

  /// A deck may have a card named `if`. An operand cannot follow that, and a sign after it is an operator.
  bool sees_conditional() override {
    Scanner ahead = scanner;
    if (!ahead.accept("if")) return false;
    if (ahead.accept("in")) return !ahead.sees("{") && !sees_number(ahead);
    constexpr auto after_name = std::to_array<std::string_view>({"and", "or", "given", "then", "else"});
    std::string_view const word = ahead.peek_word();
    return word.empty() ? ahead.sees("(") || ahead.sees("\"") : std::ranges::count(after_name, word) == 0;
  }

  Expr operand() override {
    Place const place = scanner.place();
    if (scanner.sees("(")) return after_dot(bracketed());
    if (sees_conditional()) place.fail("'if' binds more loosely than what is before it; put it in brackets");
    Expr number{Kind::Number, place};
    if (auto const decimal = accept_decimal(scanner)) {
      number.kind = Kind::Decimal;
      number.decimal = *decimal;
      return ending_here(std::move(number), place);
    }
    if (!sees_number(scanner)) return named();
    number.number = scanner.natural();
    return ending_here(std::move(number), place);
  }

  Expr name() {
    Place const start = scanner.place();
    return ending_here(parse_name_expression(scanner), start);
  }

  Expr named() {
    Expr expr = name();
    if (!scanner.sees("(")) return after_dot(std::move(expr));
    expr.kind = Kind::Call;
    std::string const function = key_of(expr.text);
    if (function != "table" || !accept_table(expr)) {
      expr.args = list("(", ")", [&] { return function == "covers" ? need() : expression(); });
    }
    if (expr.args.empty()) expr.place.fail("these brackets are empty; leave them out, or put the arguments in");
    expr.extent = {expr.place, scanner.here()};
    return expr;
  }

  Expr after_dot(Expr piles) {
    if (!scanner.sees(".") || scanner.sees("..")) return piles;
    Scanner::Nested const nested{scanner};
    scanner.expect(".");
    return pair_of(Kind::OfPile, std::move(piles), scanner.sees("(") ? bracketed() : named());
  }

  /// A user's own `covers` takes plain expressions, so this gives one if that is all that it finds.
  Expr need() {
    Expr count = expression();
    bool const is_count = count.kind == Kind::Number || count.extent.bracketed();
    if (!is_count || (scanner.peek_word().empty() && !scanner.sees("\""))) return count;
    return pair_of(Kind::Need, std::move(count), name());
  }
};

}  // namespace

Expr parse_expression(Scanner& scanner) { return ExprParser{scanner}.expression(); }
Expr parse_bracketed(Scanner& scanner) { return ExprParser{scanner}.bracketed(); }

std::size_t start_of_sweep(Passage const& line, std::size_t from) {
  std::string_view const text = line.text();
  for (std::size_t at = line.find_unquoted('f', from); at != std::string_view::npos;
       at = line.find_unquoted('f', at + 1)) {
    if (at == 0 || is_word_character(text[at - 1]) || !text.substr(at).starts_with("for ")) continue;
    Scanner scanner{line, at + 3};
    std::string_view const name = scanner.word();
    if (!name.empty() && name != "and" && name != "or" && name != "given" && scanner.sees("in")) return at;
  }
  return text.size();
}

std::vector<SweptName> parse_sweep(Scanner& scanner) {
  ExprParser parser{scanner};
  auto names = tabletop::parse_sweep<Expr>(parser, [&] { return key_of(parse_name(scanner).text); });
  if (!scanner.at_end()) fail_after_expression(scanner, "',' and another name to sweep, or the end of the line");
  return names;
}

void fail_after_expression(Scanner& scanner, std::string_view expected) {
  if (scanner.sees("for")) {
    scanner.here().fail("a sweep ends a question or a deck, and is written like 'for n in 1..4'");
  }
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
  Expr::Kind const kind = scanner.sees("\"") ? Expr::Kind::Quoted : Expr::Kind::Word;
  return {kind, parse_name(scanner)};
}

std::optional<Int> accept_count(Scanner& scanner) {
  std::string_view const word = scanner.peek_word();
  std::size_t const digits = std::min(word.find_first_not_of("0123456789"), word.size());
  if (digits == 0 || (digits < word.size() && word.substr(digits) != "x")) return std::nullopt;
  Int const count = scanner.natural();
  scanner.accept_adjacent("x");
  return count;
}

std::optional<Int> accept_count(Scanner& scanner, Constant const& value_of) {
  Place const place = scanner.place();
  if (!scanner.sees("(")) return accept_count(scanner);
  Int const count = value_of(parse_bracketed(scanner));
  if (count < 0) place.fail(fmt::format("this count is {}, and cannot be negative", count));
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
