// Dice and their modifiers, such as 4d6ro1kh3.
//
// Spaces end a die and its modifiers, so everything here looks only at the very next character.

#include "grammar.hpp"

namespace dice {

using namespace tabletop;

namespace {

Expr fixed_faces(Place place, Int low, Int high) {
  Expr faces{NodeKind::List, place};
  faces.args.emplace_back(NodeKind::Range, place).args = {Expr{low, place}, Expr{high, place}};
  return faces;
}

std::optional<Expr> modifier_number(Parser& in) {
  Place const place = in.scanner.here();
  if (is_digit(in.scanner.peek())) return in.ending_here({in.scanner.natural(), place}, place);
  if (in.scanner.peek() == '(') return in.bracketed();
  return std::nullopt;
}

std::optional<Expr> test(Parser& in) {
  Expr expr{NodeKind::Test, in.scanner.here()};
  std::string_view written;
  for (std::string_view const symbol : {"<=", ">=", "<", ">", "="}) {
    if (written.empty() && in.scanner.accept_adjacent(symbol)) written = symbol;
  }
  if (in.scanner.peek() == '{') {
    if (!written.empty() && written != "=") expr.place.fail("a set of faces takes no sign; write it as in d6ro{1,2}");
    expr.args.push_back(in.members());
    expr.extent = {expr.place, in.scanner.here()};
    return expr;
  }
  auto number = modifier_number(in);
  if (!number && written.empty()) return std::nullopt;
  if (!number) {
    expr.place.fail(
        "a modifier's condition needs its number straight after it, with a name or a negative number in "
        "brackets; to compare the whole roll, put a space before the sign");
  }
  expr.ops.push_back({written.empty() || written == "=" ? Op::Equal : op_of(written), expr.place});
  expr.args.push_back(std::move(*number));
  expr.extent = {expr.place, in.scanner.here()};
  return expr;
}

std::optional<Expr> modifier(Parser& in) {
  Place const place = in.scanner.here();
  std::string_view const rest = in.scanner.rest();
  if (rest.starts_with("!=") || rest.starts_with("!!=")) {
    place.fail("this could explode or compare; d6!3 explodes on 3, and d6 != 3 compares");
  }
  if (starts_with_die(rest) && (rest[0] == 'z' || (!is_digit(rest[1]) && rest[1] != '('))) {
    place.fail("to roll a random number of dice, bracket the count, as in (d4)d6");
  }
  auto const* const spelling = spelling_at(rest);
  if (spelling == nullptr) {
    if (rest.starts_with('r')) {
      place.fail("tools disagree about 'r'; write ro to reroll once, or rr to reroll until it no longer matches");
    }
    if (!is_word_character(in.scanner.peek()) || is_keyword(in.scanner.peek_word())) return std::nullopt;
    in.scanner.fail_expecting("a modifier (kh kl dh dl ro rr ! !! min max cs) or an operator");
  }

  in.scanner.advance(spelling->text.size());
  Expr expr{NodeKind::Modifier, place};
  expr.modifier = spelling->modifier;
  auto const require = [&](std::optional<Expr> part, std::string_view what) {
    if (!part) {
      place.fail(
          fmt::format("'{}' needs {}, with no space before it; bracket a negative number", spelling->text, what));
    }
    expr.args.push_back(std::move(*part));
  };
  switch (spelling->modifier) {
    case Modifier::Explode:
    case Modifier::Compound:
      if (auto condition = test(in)) expr.args.push_back(std::move(*condition));
      break;
    case Modifier::RerollOnce:
    case Modifier::RerollWhile: require(test(in), "a condition such as 1, <=2 or {1,2}"); break;
    case Modifier::Min:
    case Modifier::Max: require(modifier_number(in), "a number"); break;
    case Modifier::Successes:
      require(test(in), "a condition such as >=7");
      if (!in.scanner.rest().starts_with("for") && in.scanner.accept_adjacent("f")) {
        require(test(in), "a condition after its f, such as f1");
      }
      break;
    default: expr.args.push_back(modifier_number(in).value_or(Expr{1, place}));
  }
  return expr;
}

/// `3`, `1..6` or `70 of 0`.
Expr face(Parser& in) {
  Expr first = in.member();
  if (first.kind == NodeKind::Range || !in.scanner.accept("of")) return first;
  return pair_of(NodeKind::Weighted, std::move(first), in.member());
}

Expr die(Parser& in) {
  Place const place = in.scanner.here();
  if (in.scanner.accept_adjacent("d%")) return fixed_faces(place, 1, 100);
  if (in.scanner.accept_adjacent("df")) return fixed_faces(place, -1, 1);
  bool const from_zero = in.scanner.peek() == 'z';
  in.scanner.advance(1);
  if (auto number = modifier_number(in)) {
    Expr sides{from_zero ? NodeKind::ZeroSides : NodeKind::Sides, place};
    sides.args.push_back(std::move(*number));
    return sides;
  }
  if (from_zero) place.fail("a die with a list of faces is spelled with d, as in d{0, 1, 1}");
  Expr faces{NodeKind::List, place};
  faces.args = in.list("{", "}", [&] { return face(in); });
  if (faces.args.empty()) place.fail("this die has no faces");
  return faces;
}

}  // namespace

bool only_modifiers(std::string_view text) {
  for (bool counting = false; !text.empty() && is_word_character(text.front());) {
    if (auto const* const spelling = spelling_at(text)) {
      counting = spelling->modifier == Modifier::Successes;
      text.remove_prefix(spelling->text.size());
    } else if (text.front() == 'r' || (counting && text.front() == 'f')) {
      text.remove_prefix(1);
    } else {
      return false;
    }
    while (!text.empty() && is_digit(text.front())) text.remove_prefix(1);
  }
  return true;
}

bool starts_with_die(std::string_view text) {
  if (text.size() < 2 || (text[0] != 'd' && text[0] != 'z')) return false;
  if (is_digit(text[1]) || text[1] == '(' || text[1] == '{') return true;
  return text.starts_with("d%") || (text.starts_with("df") && only_modifiers(text.substr(2)));
}

Expr counted_dice(Parser& in, Expr count) {
  Expr expr{NodeKind::Dice, count.place};
  Place const start = count.extent.empty() ? count.place : count.extent.outer().start();
  expr.args.push_back(std::move(count));
  expr.args.push_back(die(in));
  return with_modifiers(in, in.ending_here(std::move(expr), start), After::Die);
}

Expr with_modifiers(Parser& in, Expr pool, After after) {
  Expr expr{NodeKind::Modified, pool.place};
  expr.args.push_back(std::move(pool));
  while (true) {
    bool const first = expr.args.size() == 1;
    if (first && after != After::Die && in.scanner.rest().starts_with("!=")) break;
    auto next = modifier(in);
    if (!next) break;
    if (first && after == After::Group && changes_each_die(next->modifier)) {
      next->place.fail(
          "after a bracket this could mean the total or each die; write {2d6}! for the total, or 2d6! for each die. "
          "For each die of a name or a join, drop none first, as in (p)dl0ro1");
    }
    if (!first && expr.args.back().modifier == Modifier::Successes) {
      next->place.fail("cs turns the dice into a number, so it comes last; move this modifier before it");
    }
    next->extent = {next->place, in.scanner.here()};
    if (first || !rolls_again(next->modifier) || expr.args.back().modifier != next->modifier) {
      expr.args.push_back(std::move(*next));
    } else if (next->args.empty() || expr.args.back().args.empty()) {
      next->place.fail("to explode on several faces, list them all, as in d6!{5,6}");
    } else {
      expr.args.back().args.push_back(std::move(next->args.front()));  // d6rr2rr4 is d6rr{2,4}
    }
  }
  return expr.args.size() == 1 ? std::move(expr.args.front()) : std::move(expr);
}

}  // namespace dice
