// Expressions as they were written, and the small pieces that all lines share.
#pragma once

#include "cards/deck/deck.hpp"
#include "language/decimal.hpp"
#include "language/sweep.hpp"

namespace cards {

/// A number or an operation has no text, but only a place.
struct Expr : Name {
  enum class Kind : std::uint8_t {
    Number,
    Decimal,  // or a percentage
    Word,
    Quoted,
    Call,    // of the name, with the arguments
    OfPile,  // the pile's name or a sum of names, and then what is asked of it
    Infix,
    Prefix,  // these six are as language/expressions.hpp says
    If,
    In,
    List,
    Range,
    Table,
    Need,  // of `covers`: a count, and then the cards
  };

  Expr(Kind what, Name written) : Name{std::move(written)}, kind{what} {}
  Expr(Kind what, Place where) : Expr{what, Name{"", where}} {}

  static Kind kind_of(Op /*op*/) { return Kind::Infix; }

  [[nodiscard]] bool is_name() const { return kind == Kind::Word || kind == Kind::Quoted; }

  Kind kind;
  tabletop::Extent extent;  // empty for the count of an item that has no brackets
  Int number = 0;
  tabletop::Decimal decimal{};
  std::vector<Expr> args;
  std::vector<tabletop::OpToken> ops;
};

inline bool is_operation(Expr const& expr, std::initializer_list<Op> symbols) {
  return !expr.ops.empty() && std::ranges::count(symbols, expr.ops.front().kind) > 0;
}

inline bool is_comparison(Expr const& expr) { return !expr.ops.empty() && is_comparison(expr.ops.front().kind); }
inline bool is_test(Expr const& expr) { return expr.kind == Expr::Kind::In || is_comparison(expr); }

/// Reads an expression, and stops before the first token that cannot carry it on.
Expr parse_expression(tabletop::Scanner& scanner);
Expr parse_bracketed(tabletop::Scanner& scanner);

using SweptName = tabletop::SweptName<Expr>;

/// Where `for NAME in` starts, or else the end of the line. No other text has those three in a row.
std::size_t start_of_sweep(tabletop::Passage const& line, std::size_t from = 0);

/// From there to the end of the line.
std::vector<SweptName> parse_sweep(tabletop::Scanner& scanner);

/// The value of an expression that no card can change.
using Constant = std::function<Int(Expr const&)>;

/// For when that token is not one of those that were expected. It knows the usual slips.
[[noreturn]] void fail_after_expression(tabletop::Scanner& scanner, std::string_view expected);

/// One word, or anything in quotes.
Name parse_name(tabletop::Scanner& scanner);

/// A name as an expression, which remembers the quotes.
Expr parse_name_expression(tabletop::Scanner& scanner);

/// Digits alone, unlike the card 10C.
bool sees_number(tabletop::Scanner& scanner);

/// `4` or `4x`.
std::optional<Int> accept_count(tabletop::Scanner& scanner);

/// That, or an expression in brackets.
std::optional<Int> accept_count(tabletop::Scanner& scanner, Constant const& value_of);

/// The `..9` after a count that stands at that place.
std::optional<Int> accept_range_end(tabletop::Scanner& scanner, Int fewest, Place place);

void expect_line_end(tabletop::Scanner& scanner, std::string_view expected = "the end of the line");

/// Advice on a question as other tools spell it, for where the parser stopped or for a name that the standard deck does
/// not have. It is empty if there is nothing to add.
std::string foreign_advice(tabletop::Place place);

}  // namespace cards
