#include "notes.hpp"

#include <array>
#include <tabletop/cost.hpp>
#include <tabletop/text.hpp>

#include "parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A node of a statement's tree, with what a note may need to know of its surroundings.
struct Spot {
  Expr const& expr;
  Names const& names;
  bool counted;  // it is the argument of `count`
  bool rounded;  // it is somewhere inside `floor` or `ceil`
  bool exact;    // it is arithmetic on figures, in which a division does not round
};

/// Arithmetic on plain numbers.
struct Constant {
  Int value;
  bool inexact;  // a division in it left a remainder
};

std::optional<Constant> combined(std::optional<Constant> a, std::string_view symbol, std::optional<Constant> b) {
  if (!a || !b) return std::nullopt;
  bool const inexact = a->inexact || b->inexact;
  try {
    if (symbol == "+") return Constant{checked_add(a->value, b->value), inexact};
    if (symbol == "-") return Constant{checked_subtract(a->value, b->value), inexact};
    if (symbol == "*") return Constant{checked_multiply(a->value, b->value), inexact};
    if (symbol == "not" || b->value == 0) return std::nullopt;
    Int const rest = floor_modulo(a->value, b->value);
    return symbol == "%" ? Constant{rest, inexact} : Constant{floor_divide(a->value, b->value), inexact || rest != 0};
  } catch (std::overflow_error const&) {
    return std::nullopt;  // the evaluator reports it, if it gets there
  }
}

std::optional<Constant> constant_of(Expr const& expr) {
  cost::visit();
  if (expr.form == Form::Number) return Constant{expr.number, false};
  if (expr.form == Form::Prefix) return combined(Constant{0, false}, expr.ops[0].symbol, constant_of(expr.args[0]));
  if (expr.form != Form::Sum && expr.form != Form::Product) return std::nullopt;
  auto result = constant_of(expr.args[0]);
  for (std::size_t i = 1; result && i < expr.args.size(); ++i) {
    result = combined(result, expr.ops[i - 1].symbol, constant_of(expr.args[i]));
  }
  return result;
}

/// `3/2`, or a name for it.
bool is_fraction(Expr const& expr, Names const& names) {
  auto const named = expr.form == Form::Global ? names.find(expr.name) : names.end();
  auto const constant =
      constant_of(named != names.end() && named->second.definition ? named->second.definition->body : expr);
  return constant && constant->inexact;
}

bool multiplies_fraction(Spot const& spot) {
  Expr const& expr = spot.expr;
  auto const fraction = [&](Expr const& factor) { return is_fraction(factor, spot.names); };
  if (spot.exact) return expr.form == Form::Global && fraction(expr);
  if (spot.rounded) return false;
  if (expr.is(Builtin::Percentile)) return std::ranges::any_of(expr.args, fraction);
  if (expr.form == Form::Dice || expr.is(Builtin::Pool)) return fraction(expr.args[0]);
  if (expr.is(Builtin::Product)) return std::ranges::any_of(expr.args, fraction);
  if (expr.form != Form::Product) return false;
  auto left = constant_of(expr.args[0]);
  bool inexact = fraction(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    if (expr.ops[i - 1].symbol == "*" && (inexact || fraction(expr.args[i]))) return true;
    if (left) left = combined(left, expr.ops[i - 1].symbol, constant_of(expr.args[i]));
    inexact = inexact || (left && left->inexact);
  }
  return false;
}

bool counts_one_die(Spot const& spot) {
  Expr const* const dice = spot.expr.plain_dice();
  return dice != nullptr && spot.expr.counts_successes() && dice->args[0].form == Form::Number &&
         dice->args[0].number == 1;
}

bool is_bare_braces(Expr const& expr) { return expr.form == Form::Members && !expr.bracketed; }

/// `4d6 == {1,2}`.
bool equals_a_list(Spot const& spot) {
  Expr const& expr = spot.expr;
  if (expr.form != Form::Compare || (expr.ops.back().symbol != "==" && expr.ops.back().symbol != "!=")) return false;
  Expr const& list = expr.args.back();
  auto const is_number = [](Expr const& member) { return member.plain_dice() == nullptr; };
  return is_bare_braces(list) && list.args.size() > 1 && std::ranges::all_of(list.args, is_number);
}

bool compares_braces(Spot const& spot) {
  return spot.expr.form == Form::Compare && !spot.counted && std::ranges::any_of(spot.expr.args, is_bare_braces) &&
         !equals_a_list(spot);
}

bool is_d66(Spot const& spot) {
  if (spot.expr.form != Form::Sides) return false;
  Expr const& sides = spot.expr.args[0];
  return sides.form == Form::Number && !sides.bracketed && (sides.number == 66 || sides.number == 666);
}

bool explodes_twice(Spot const& spot) {
  auto const explodes = [](Expr const& part) {
    return part.form == Form::Modifier && (part.modifier == Modifier::Explode || part.modifier == Modifier::Compound);
  };
  auto const both = [&](Expr const& a, Expr const& b) { return explodes(a) && explodes(b); };
  return std::ranges::adjacent_find(spot.expr.args, both) != spot.expr.args.end();
}

/// `6#4d6`, which some chat bots read as six rolls.
bool repeats_by_hash(Statement const& statement, Names const& /*names*/) {
  std::string_view number = statement.text->text().substr(statement.body);
  number.remove_prefix(std::min(number.find_first_not_of(' '), number.size()));
  if (!std::ranges::all_of(number, is_digit)) return false;
  std::string const line = normalised(statement.text->line_at(0).text);
  std::size_t const hash = line.find(std::string{number} + '#');
  if (hash == std::string::npos) return false;
  std::size_t const die = line.find_first_not_of("0123456789", hash + number.size() + 1);
  return die != std::string::npos && starts_with_die(std::string_view{line}.substr(die));
}

/// `d6 >= 4 ? 1 : 0`, whose colon ends a label.
bool chooses_in_label(Statement const& statement, Names const& names) {
  std::string_view const label = statement.text->text().substr(0, std::max<std::size_t>(statement.body, 1) - 1);
  std::size_t const mark = label.find('?');
  if (mark == std::string_view::npos) return false;
  std::string_view const test = label.substr(0, mark);
  auto const compares = [&](std::string_view sign) { return test.find(sign) != std::string_view::npos; };
  if (std::ranges::none_of(comparisons().symbols, compares)) return false;
  try {
    Statement const choice{std::make_shared<Passage>(Line{std::string{label.substr(mark + 1)}, 1, nullptr}), 0, {}};
    Expr const result = Parser{choice}.question().body;
    // A word that means nothing here is a remark, as in `AC >= 15? (melee): d4`.
    return result.form != Form::Global || names.contains(result.name) || compares(result.name);
  } catch (InputError const&) {
    return false;
  }
}

bool hangs_below(Statement const& statement, Names const& /*names*/) {
  return statement.indented && statement.body == 0 && statement.text->text().find_first_of("+-") == 0;
}

template <class... Seen>
struct Note {
  bool (*applies)(Seen const&...);
  std::string_view text;
};

constexpr auto on_expressions = std::to_array<Note<Spot>>({
    {multiplies_fraction,
     "/ rounds down at once, so 3/2 is 1; for a fraction of a roll, divide last, as in d6 * 3 / 2"},
    {counts_one_die,
     "cs counts successes, so of one die it gives 0 or 1; in Roll20 it only marks a critical range, and can be left "
     "out"},
    {equals_a_list, "braces after == are one total, so {1,2} is 3; for either face, write count(4d6 in {1,2})"},
    {compares_braces,
     "braces beside a comparison are one total; to count the members that pass, write count({3d6, 2d8} > 9)"},
    {is_d66, "d66 is one die with 66 sides; for two d6 read as digits, write d6 * 10 + d6"},
    {explodes_twice,
     "a second explosion works on the result of the first; for either face, give a set of faces, as in d6!!{4,6}"},
});

constexpr auto on_lines = std::to_array<Note<Statement, Names>>({
    {repeats_by_hash, "# starts a comment, so 6#4d6 is just 6; for six such totals, write pool(6, 4d6)"},
    {chooses_in_label, "all before a colon is a label; for a choice, write if d6 >= 4 then 1 else 0"},
    {hangs_below, "an indented line is a question of its own; to carry on, end the line before with the + or -"},
});

void look_through(Spot const& spot, std::vector<std::string_view>& found) {
  cost::descend();
  for (auto const& [applies, text] : on_expressions) {
    if (std::ranges::count(found, text) == 0 && applies(spot)) found.push_back(text);
  }
  bool const rounds = spot.rounded || spot.expr.is(Builtin::Floor) || spot.expr.is(Builtin::Ceil);
  bool const exact = spot.exact && spot.expr.can_join_figures();
  for (auto const& arg : spot.expr.args) {
    look_through({arg, spot.names, spot.expr.is(Builtin::Count), rounds, exact}, found);
  }
}

}  // namespace

std::vector<std::string_view> notes_on(Statement const& statement, Expr const& body, Names const& names) {
  std::vector<std::string_view> found;
  for (auto const& [applies, text] : on_lines) {
    if (applies(statement, names)) found.push_back(text);
  }
  look_through({body, names, false, false, body.can_join_figures() && body.has_figure()}, found);
  return found;
}

}  // namespace dice
