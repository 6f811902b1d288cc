#include "parser.hpp"

#include <array>
#include <tabletop/utf8.hpp>

#include "grammar.hpp"

namespace dice {

using namespace tabletop;

namespace {

/// A swept name as labels show it. Answers files hash their labels, so which letters are made small is part of that
/// format: those in these ranges of Latin, Greek and Cyrillic, and no others. The last range is marks that are dropped.
std::string label_of(std::string_view written) {
  constexpr std::array ranges{between(U'A', U'Z'),    between(U'À', U'Þ'), between(U'Ā', U'ž'), between(U'Ș', U'ț'),
                              exactly(U'Ά'),          between(U'Έ', U'Ώ'), between(U'Α', U'Ω'), exactly(U'ς'),
                              between(U'Ѐ', U'Я'),    exactly(U'Ґ'),       exactly(U'ẞ'),       between(U'Ạ', U'ỹ'),
                              between(0xFE0E, 0xFE0F)};
  std::string label;
  while (!written.empty()) {
    char32_t const c = utf8::take(written);
    std::string letter;
    utf8::append(letter, c);
    bool const listed = std::ranges::any_of(ranges, [&](Condition range) { return range(c); });
    label += listed ? normalised(letter) : letter;
  }
  return label;
}

void reject_leading_operator(Scanner const& scanner) {
  constexpr auto infixes =
      std::to_array<std::string_view>({"or", "and", "<", "<=", "==", "!=", ">=", ">", "++", "+", "-", "*", "/", "%"});
  std::string_view const first = scanner.rest().substr(0, scanner.rest().find(' '));
  if (first == scanner.rest() || std::ranges::count(infixes, first) == 0) return;
  scanner.here().fail(
      fmt::format("a line cannot start with '{0}' and a space; to carry on, end the line before with '{0}'", first));
}

void finish(Parser& in) {
  if (!in.scanner.at_end()) in.unexpected("an operator or the end of the line");
}

std::vector<Parameter> parameters(Parser& in) {
  std::vector<Parameter> list;
  in.expect("(");
  while (!in.scanner.accept(")")) {
    if (!list.empty()) in.expect(",");
    Scanner ahead = in.scanner;
    bool const recipe = ahead.accept("die") && !ahead.peek_word().empty();
    if (recipe) in.scanner = ahead;
    Place const place = in.scanner.place();
    if (list.size() == limits::nesting) {
      place.fail(fmt::format("this is past the limit of {} parameters", limits::nesting));
    }
    list.push_back({in.new_name("a parameter"), recipe, {place, in.scanner.here()}});
    if (std::ranges::count(in.locals, list.back().name, &Parameter::name) > 0) {
      place.fail("two parameters have this name, whatever its letter case; rename one");
    }
    in.locals.push_back(list.back());
  }
  return list;
}

Definition definition(Parser& in, Statement const& statement) {
  Place const start = in.scanner.place();
  if (statement.body > 0) start.fail("a definition takes no label; remove it, or write == to compare");
  std::string name = in.new_name("a name");
  Extent const declared{start, in.scanner.here()};
  std::optional<std::vector<Parameter>> list;
  if (in.scanner.sees("(")) list = parameters(in);
  in.expect("=");
  Expr body = with_given(in, in.expression());
  if (in.scanner.sees("for")) in.scanner.place().fail("a definition cannot sweep; put the 'for' on a question");
  finish(in);
  return {std::move(name), declared, std::move(list), std::move(body)};
}

Question question(Parser& in, Statement const& statement) {
  if (statement.body == 0) reject_leading_operator(in.scanner);
  Place const start = in.scanner.place();
  Question question{{}, with_given(in, in.expression()), {}};
  if (statement.body > 0) question.label = statement.text->written(0, statement.body - 1);
  question.has_own_label = !question.label.empty();
  if (question.label.empty()) question.label = in.scanner.written_since(start);

  question.loops = parse_sweep(in, [&] { return in.new_name("a name to sweep"); });
  for (Loop& loop : question.loops) loop.label = label_of(loop.label);
  finish(in);
  return question;
}

}  // namespace

std::variant<Definition, Question> parse(Statement const& statement) {
  Scanner scanner{*statement.text, statement.body};
  Parser parser{scanner};
  std::string_view const body = statement.text->text().substr(statement.body);
  try {
    if (name_defined_by(body).empty()) return question(parser, statement);
    return definition(parser, statement);
  } catch (InputError const& error) {
    std::string const advice = foreign_advice(scanner.here());
    if (advice.empty()) throw;
    throw InputError{error, advice};
  }
}

std::string_view name_defined_by(std::string_view text) {
  auto const skip_spaces = [&] { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); };
  skip_spaces();
  std::string_view const name = leading_word(text);
  if (name.empty() || is_digit(name.front()) || starts_with_die(text)) return {};
  text.remove_prefix(name.size());
  skip_spaces();
  if (text.starts_with('(')) {
    std::size_t const close = text.find_first_of("()", 1);
    if (close == std::string_view::npos || text[close] == '(') return {};
    text.remove_prefix(close + 1);
    skip_spaces();
  }
  return text.starts_with('=') && !text.starts_with("==") ? name : std::string_view{};
}

}  // namespace dice
