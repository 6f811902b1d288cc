// What stands between the operators: numbers, dice, names, calls and what is in brackets.
#include "grammar.hpp"

namespace dice {

using namespace tabletop;

namespace {

Expr argument(Parser& in, Builtin const* builtin, bool is_first) {
  bool const asks = builtin != nullptr && (builtin->gives == Gives::Figure || builtin->is_question());
  Expr value = asks && is_first ? with_given(in, in.expression()) : in.expression();
  if (!in.scanner.sees("for")) return value;
  if (!is_first || builtin == nullptr || !builtin->takes_loop) {
    in.scanner.place().fail(
        "only sum, max, min, pool, choose_max and choose_min take a loop, as their one argument; a sweep goes after "
        "the "
        "question");
  }
  value = with_loop(in, std::move(value));
  if (!in.scanner.sees(")")) in.unexpected("',' and another name, 'if' or ')'");
  return value;
}

Expr name_or_call(Parser& in) {
  Expr expr{NodeKind::Global, in.scanner.place()};
  expr.name = in.scanner.word();
  expr.extent = {expr.place, in.scanner.here()};
  if (!Scanner{in.scanner}.sees("(")) {
    auto const local = std::ranges::find(in.locals.rbegin(), in.locals.rend(), expr.name, &Parameter::name);
    if (local != in.locals.rend()) {
      expr.kind = NodeKind::Local;
      expr.is_recipe = local->recipe;
      expr.slot = in.locals.rend() - local - 1;
    }
    return with_modifiers(in, std::move(expr), After::Name);
  }

  expr.kind = NodeKind::Call;
  // Whether the name stands for a built-in function is settled later. Here that only allows its special arguments.
  Builtin const* const builtin = find_builtin(expr.name);
  if (builtin == nullptr || builtin->takes != Takes::Rows || !in.accept_table(expr)) {
    expr.args =
        in.list("(", ")", [&, first = true]() mutable { return argument(in, builtin, std::exchange(first, false)); });
  }
  expr.extent = {expr.place, in.scanner.here()};
  if (!starts_with_die(in.scanner.rest())) return with_modifiers(in, std::move(expr), After::Name);
  return counted_dice(in, std::move(expr));
}

Expr tuple_or_bracketed(Parser& in) {
  Expr tuple{NodeKind::Tuple, in.scanner.place()};
  tuple.args = in.list("(", ")", [&] { return in.expression(); });
  if (tuple.args.empty()) tuple.place.fail("these brackets are empty; put a number, a die or a name between them");
  if (tuple.args.size() > 1) return tuple;
  tuple.args.front().extent = tuple.args.front().extent.within({tuple.place, in.scanner.here()});
  return std::move(tuple.args.front());
}

Expr quoted(Parser& in) {
  Expr expr{NodeKind::Quoted, in.scanner.place()};
  expr.name = in.scanner.quoted();
  if (expr.name.empty()) expr.place.fail("this name is empty; put a word between the quotes");
  if (expr.name.find(':') != std::string::npos) expr.place.fail("a name holds no colon, since that ends a label");
  return expr;
}

Expr bare_operand(Parser& in) {
  Place const place = in.scanner.place();
  if (starts_with_die(in.scanner.rest())) return counted_dice(in, Expr{1, place});
  if (auto const decimal = accept_decimal(in.scanner)) {
    Expr expr{NodeKind::Decimal, place};
    expr.decimal = *decimal;
    return expr;
  }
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
    Expr members{NodeKind::Members, place};
    members.args = in.list("{", "}", [&] { return in.expression(); });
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

}  // namespace

Expr Parser::expression() {
  Place const start = scanner.place();
  return !scanner.sees("if") && sees_binding(*this) ? ending_here(binding(*this), start)
                                                    : ExpressionParser::expression();
}

Expr Parser::among(Expr&& member, Expr&& collection, Place start) {
  if (collection.is_written_arithmetic()) {
    start.fail("'in' takes a set such as {1, 2}, a range such as 2..4, or a pool");
  }
  return pair_of(NodeKind::Contains, std::move(member), std::move(collection));
}

Expr Parser::operand() {
  Place const start = scanner.place();
  return ending_here(bare_operand(*this), start);
}

std::string Parser::new_name(std::string_view role) {
  Place const place = scanner.place();
  if (starts_with_die(scanner.rest())) place.fail("dice cannot be names; choose another name");
  if (scanner.peek_word().empty() || is_digit(scanner.peek())) scanner.fail_expecting(role);
  std::string name{scanner.word()};
  if (is_keyword(name)) place.fail(fmt::format("{} is a word of the language; choose another name", quote(name)));
  return name;
}

void Parser::unexpected(std::string_view expected) {
  Place const place = scanner.place();
  if (scanner.sees("<-")) {
    place.fail("'<-' names a roll, as in r <- d20; r + r. To compare with a negative number, write '< -'");
  }
  if (scanner.sees("=")) {
    place.fail("'=' defines a name at the start of a line, and dice cannot be names; to compare, write '=='");
  }
  if (scanner.sees("given")) {
    place.fail(
        "'given' stands once, and last: in a definition, in a question, or in the roll that chance or mean takes, as "
        "in chance(r <- d20; r >= 15 given r >= 10)");
  }
  if (scanner.sees("&") || scanner.sees("|")) place.fail("write 'and' or 'or'");
  if (starts_with_die(scanner.rest())) {
    scanner.fail_expecting(fmt::format("{} (a count touches its die, as in 3d6 or (n)d6)", expected));
  }
  scanner.fail_expecting(expected);
}

}  // namespace dice
