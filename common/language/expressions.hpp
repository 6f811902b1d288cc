// The grammar that both languages share: operators, `if`, `in`, lists, ranges and the rows of a table.
//
// A language supplies its operands, and its tree. A node is made from a kind and a place, and has an `extent`, `args`
// and `ops`. Among its kinds are these:
//
//   Prefix   the operand
//   If       condition, result, condition, result, ..., the last result
//   In       the value, and a List
//   List     values and Ranges
//   Range    from, to
//   Table    the value, and then each row's List and result. The List of `else` is empty
#pragma once

#include <tabletop/precedence.hpp>

#include "ambiguity.hpp"
#include "language.hpp"

namespace tabletop {

/// A node of two parts, which spans them both.
template <class Expr>
Expr pair_of(decltype(Expr::kind) kind, Expr first, Expr second) {
  Expr expr{kind, first.place};
  expr.extent = {first.extent, second.extent};
  expr.args.push_back(std::move(first));
  expr.args.push_back(std::move(second));
  return expr;
}

template <class Expr>
class ExpressionParser {
 public:
  using Kind = decltype(Expr::kind);

  /// The language's `own` operators bind more tightly than comparisons, and more loosely than sums.
  ExpressionParser(Scanner& text, std::vector<Level> const& own, std::vector<std::string_view> const& reserved)
      : scanner{text} {
    arithmetic_.levels.insert(arithmetic_.levels.begin() + 1, own.begin(), own.end());
    arithmetic_.reserved = reserved;
  }
  ExpressionParser(ExpressionParser const&) = delete;
  ExpressionParser& operator=(ExpressionParser const&) = delete;
  virtual ~ExpressionParser() = default;

  /// Reads an expression, and stops before the first token that cannot carry it on.
  virtual Expr expression() { return sees_conditional() ? conditional() : parse_operators(scanner, logic_); }
  /// For when that token is not one of those that were expected. A language knows its users' usual slips.
  [[noreturn]] virtual void unexpected(std::string_view expected) = 0;

  void expect(std::string_view token) {
    if (!scanner.accept(token)) unexpected(quote(token));
  }

  /// The node, with the text from that place up to the scanner, unless it has a text already.
  [[nodiscard]] Expr ending_here(Expr expr, Place start) const {
    if (expr.extent.empty()) expr.extent = {start, scanner.here()};
    return expr;
  }

  /// What stands between two brackets, with commas between.
  std::vector<Expr> list(std::string_view open, std::string_view close, std::function<Expr()> const& item) {
    Scanner::Nested const nested{scanner};
    std::vector<Expr> items;
    expect(open);
    while (!scanner.accept(close)) {
      if (!items.empty() && !scanner.accept(",")) unexpected(fmt::format("',' or '{}'", close));
      items.push_back(item());
    }
    return items;
  }

  Expr bracketed() {
    Scanner::Nested const nested{scanner};
    Place const start = scanner.place();
    expect("(");
    Expr inner = expression();
    expect(")");
    inner.extent = inner.extent.within({start, scanner.here()});
    return inner;
  }

  /// `3` or `1..6`.
  Expr member() {
    return range_of([this] { return expression(); });
  }

  /// A List: the members between braces, or else one member alone.
  Expr members() {
    Place const start = scanner.place();
    Expr set{Kind::List, start};
    set.args = scanner.sees("{") ? list("{", "}", [this] { return member(); }) : std::vector{member()};
    if (set.args.empty()) start.fail("this set is empty; put some values between the braces");
    return ending_here(std::move(set), start);
  }

  /// Reads the brackets of a call of `table`, if they hold rows. Those of a user's own function of that name do not.
  bool accept_table(Expr& call) {
    if (!sees_rows()) return false;
    call.kind = Kind::Table;
    Scanner::Nested const nested{scanner};
    expect("(");
    call.args.push_back(expression());
    for (bool after_else = false; scanner.accept(",");) {
      Place const start = scanner.place();
      if (after_else) start.fail("'else' is the last row of a table; move this before it");
      after_else = scanner.accept("else");
      call.args.push_back(after_else ? ending_here({Kind::List, start}, start) : members());
      expect("->");
      call.args.push_back(expression());
    }
    if (!scanner.accept(")")) unexpected("',' or ')'");
    return true;
  }

  Scanner& scanner;  // NOLINT(misc-non-private-member-variables-in-classes): a language's own rules read from it too

 private:
  virtual Expr operand() = 0;
  /// `x in y`, where `y` is neither a set nor a range, and starts at this place.
  virtual Expr among(Expr&& /*member*/, Expr&& /*collection*/, Place start) {
    start.fail("'in' takes a set such as {1, 2}, or a range such as 2..4");
  }
  virtual bool sees_conditional() { return scanner.sees("if"); }

  Expr conditional() {
    Scanner::Nested const nested{scanner};
    Place const start = scanner.place();
    Expr expr{Kind::If, start};
    while (sees_conditional()) {  // a long table of `else if` is not nesting
      expect("if");
      for (std::string_view const next : {"then", "else"}) {
        expr.args.push_back(expression());
        expect(next);
      }
    }
    expr.args.push_back(expression());
    return ending_here(std::move(expr), start);
  }

  Expr comparison() {
    Expr left = parse_operators(scanner, arithmetic_);
    Place const word = scanner.place();
    if (!scanner.accept("in")) return left;
    auto const& signs = arithmetic_.levels.front().symbols;
    bool const chained = !left.ops.empty() && !left.extent.bracketed() && is_comparison(left.ops[0].kind);
    bool const is_listed = scanner.sees("{");
    Expr set = is_listed ? members() : bare_member();
    if (chained || scanner.sees("in") || std::ranges::any_of(signs, [&](auto sign) { return scanner.sees(sign); })) {
      word.fail("'in' does not chain with another comparison; join the two with 'and', or bracket one");
    }
    if (!is_listed && set.args[0].kind != Kind::Range) return among(std::move(left), std::move(set.args[0]), set.place);
    return pair_of(Kind::In, std::move(left), std::move(set));
  }

  /// After `in`, the ends of a range are sums, so that `x in 2..4 and y` has two conditions.
  Expr bare_member() {
    Place const start = scanner.place();
    Expr set{Kind::List, start};
    set.args.push_back(
        range_of([this] { return parse_operators(scanner, arithmetic_, arithmetic_.levels.size() - 3); }));
    return ending_here(std::move(set), start);
  }

  Expr range_of(std::function<Expr()> const& end) {
    Expr first = end();
    return scanner.accept("..") ? pair_of(Kind::Range, std::move(first), end()) : std::move(first);
  }

  /// Whether the second argument of the call that comes next has an arrow.
  [[nodiscard]] bool sees_rows() const {
    std::string_view rest = scanner.rest().substr(scanner.rest().find('(') + 1);
    for (int depth = 0, commas = 0; !rest.empty() && depth >= 0 && commas < 2; rest.remove_prefix(1)) {
      if (depth == 0 && rest.starts_with("->")) return commas == 1;
      if (rest.front() == '"') rest.remove_prefix(std::min(rest.find('"', 1), rest.size() - 1));
      if (depth == 0 && rest.front() == ',') ++commas;
      if (rest.front() == '(' || rest.front() == '{') ++depth;
      if (rest.front() == ')' || rest.front() == '}') --depth;
    }
    return false;
  }

  static OpToken token_of(Operator const& op) { return {op_of(op.symbol), op.place}; }

  static Expr prefix(Operator op, Expr operand) {
    Expr expr{Kind::Prefix, op.place};
    expr.extent = {op.place, operand.extent.outer().end()};
    expr.ops.push_back(token_of(op));
    expr.args.push_back(std::move(operand));
    return expr;
  }

  static Expr infix(std::vector<Expr> operands, std::vector<Operator> const& ops) {
    Expr expr{Expr::kind_of(op_of(ops.front().symbol)), operands.front().place};
    expr.extent = {operands.front().extent, operands.back().extent};
    expr.args = std::move(operands);
    expr.ops = ops | views::transform(token_of) | to_vector;
    return expr;
  }

  Grammar<Expr> logic_{{{Fixity::Infix, {"or"}}, {Fixity::Infix, {"and"}}, {Fixity::Prefix, {"not"}}},
                       {},
                       [this] { return comparison(); },
                       prefix,
                       infix};
  Grammar<Expr> arithmetic_{
      {comparisons(), {Fixity::Infix, {"+", "-"}}, {Fixity::Infix, {"*", "/", "%"}}, {Fixity::Prefix, {"-", "+"}}},
      {},
      [this] { return operand(); },
      prefix,
      infix};
};

}  // namespace tabletop
