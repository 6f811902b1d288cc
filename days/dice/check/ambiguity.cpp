// The list of checks for ambiguous text, and those that look at a whole line.
#include "passes.hpp"

#include <array>
#include <tabletop/text.hpp>

#include "dice/parse/parser.hpp"

namespace dice {

using namespace tabletop;

namespace {

constexpr std::array checks{check_d66,
                            check_strict_modifier,
                            check_critical_range,
                            check_highest_count,
                            check_keep_after_sum,
                            check_number_in_logic,
                            check_ranges,
                            check_successes_or_total,
                            check_summed_comparison,
                            check_compared_braces,
                            check_compared_choice,
                            check_decimal,
                            check_half_die,
                            check_fraction,
                            check_product,
                            check_repeated_test,
                            check_pool_less_its_own};

void check_all(NodeContext const& node, Note const& note) {
  check_each_node(node, checks);
  for_each_node(node.expr, [&](Expr const& part) {
    if (auto const text = note_on_product(part); !text.empty()) note(text);
  });
}

/// Each figure of a question is about a roll of its own, and so is each side of a comparison of distributions.
void check_figures(NodeContext const& node, Note const& note) {
  Expr const& expr = node.expr;
  if (expr.can_join_figures()) {
    for (Expr const& arg : expr.args) check_figures(node.at(arg), note);
  } else if (expr.is(Gives::Figure) || expr.is_question()) {
    check_all(node, note);
    for (Expr const& roll : expr.args) check_recipes(roll, node.lookup);
  }
}

bool parses(std::string const& text) {
  try {
    parse(Statement{std::make_shared<Passage>(Line{text, 1, nullptr}), 0, {}});
    return true;
  } catch (InputError const&) {
    return false;
  }
}

/// `6#4d6`, which some chat bots read as six rolls.
void check_hash(Statement const& statement) {
  Passage const& passage = *statement.text;
  Place const start = Scanner{passage, statement.body}.place();
  std::string_view const number = passage.text().substr(start.offset);
  if (number.empty() || !std::ranges::all_of(number, is_digit)) return;
  std::string const line = normalised(passage.line_at(0).text);
  std::size_t const hash = line.find(std::string{number} + '#');
  if (hash == std::string::npos) return;
  std::string roll = line.substr(hash + number.size() + 1);
  if (!starts_with_die(roll.substr(std::min(roll.find_first_not_of("0123456789"), roll.size())))) return;
  roll.resize(std::min(roll.find('#'), roll.size()));
  if (!parses(roll)) roll.resize(std::min(roll.find(' '), roll.size()));
  start.fail(printable(fmt::format(
      "`{0}#{1}` is ambiguous; write `pool({0}, {1})` for so many rolls, or `{0} # {1}` for a number and a comment",
      number, roll)));
}

/// `d6 >= 4 ? 1 : 0`, whose colon ends a label.
void check_question_mark(Statement const& statement, Names const& names) {
  Passage const& passage = *statement.text;
  std::string_view const label = passage.text().substr(0, std::max<std::size_t>(statement.body, 1) - 1);
  std::size_t const mark = label.find('?');
  if (mark == std::string_view::npos) return;
  auto const between = [&](std::size_t from, std::size_t to) {
    return Extent{Scanner{passage, from}.place(), {&passage, to}};
  };
  Extent const test = between(name_defined_by(label).empty() ? 0 : label.find('=') + 1, mark);
  std::string const then = between(mark + 1, label.size()).bare();
  std::string const condition = normalised(test.bare());
  // A word that means nothing here is a remark, as in `AC >= 15? (melee): d4`.
  std::string word = normalised(then);
  std::erase_if(word, [](char c) { return c == '(' || c == ')'; });
  bool const is_remark = leading_word(word) == word && !word.empty() && !is_digit(word[0]) && !starts_with_die(word) &&
                         !names.contains(word) && test.start().offset == 0;
  if (is_remark || !parses(then) ||
      (condition.find_first_of("<=>") == std::string::npos && !names.contains(condition))) {
    return;
  }
  Extent const otherwise = between(statement.body, passage.text().size());
  std::string const choice = fmt::format("if {} then {} else {}", test.bare(), then, otherwise.bare());
  refuse_ambiguous({test, otherwise}, parses(choice) ? Offers{{choice, "for a choice"}} : Offers{},
                   "would be read as a label up to its colon, since a choice is written with if, then and else");
}

}  // namespace

bool is_figure(Expr const& body, Lookup const& lookup) {
  if (body.has_decimal() && !body.traits.random) return true;
  if (body.has_figure() || is_fraction(body, lookup)) return true;
  auto const is_written = [&](Expr const& side) { return side.is_written_arithmetic() || is_fraction(side, lookup); };
  auto const has_fraction = [&](Expr const& side) { return is_fraction(side, lookup); };
  return body.kind == NodeKind::Compare && std::ranges::all_of(body.args, is_written) &&
         std::ranges::any_of(body.args, has_fraction);
}

void refuse_ambiguity(Definition const& definition, Lookup const& lookup, Note const& note) {
  Expr const& body = definition.body;
  if (!definition.parameters && body.is_written_arithmetic()) return;  // a fraction is judged where it is used
  check_all({body, nullptr, lookup}, note);
  check_recipes(body, lookup);
}

void refuse_ambiguity(Question const& question, Lookup const& lookup, Note const& note) {
  Expr const& body = question.body;
  for (Loop const& loop : question.loops) check_all({loop.values, nullptr, lookup}, note);
  if (is_figure(body, lookup) || body.is_question()) return check_figures({body, nullptr, lookup}, note);
  check_all({body, nullptr, lookup}, note);
  for (Expr const& roll : body.is_equality() ? std::span{body.args} : std::span{&body, 1}) check_recipes(roll, lookup);
}

bool hangs_below(Statement const& statement) {
  return statement.indented && statement.body == 0 && statement.text->text().find_first_of("+-") == 0;
}

void refuse_ambiguous_layout(Statement const& statement, Names const& names) {
  check_hash(statement);
  check_question_mark(statement, names);
  if (!hangs_below(statement)) return;
  Place{statement.text.get(), 0}.fail(
      fmt::format("this indented line is ambiguous; to carry on, end the line before with '{}', or for a question of "
                  "its own, take the indent away",
                  statement.text->text().front()));
}

}  // namespace dice
