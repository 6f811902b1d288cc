#include "statements.hpp"

#include <fmt/format.h>

#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>
#include <utility>

#include "language/sweep.hpp"
#include "words.hpp"

namespace dice {

using namespace tabletop;

namespace {

constexpr auto none = std::string_view::npos;

std::string_view last_word(std::string_view text) {
  return {std::find_if_not(text.rbegin(), text.rend(), is_word_character).base(), text.end()};
}

bool ends_with_operator(std::string_view text);

bool ends_with_operand(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  std::string_view const word = last_word(text);
  if (word.empty()) {
    return text.ends_with('%') ? !ends_with_operator(text)
                               : text.find_last_of(")}!\"") + 1 == text.size() && !text.empty();
  }
  return !is_keyword(word) || word == "true" || word == "false";
}

/// As a name, `given` could not have an operand straight after it. A bracket or a sign could follow either.
bool starts_with_given(std::string_view text) {
  if (!text.starts_with("given ")) return false;
  text.remove_prefix(text.find_first_not_of(' ', 5));
  std::string_view const word = leading_word(text);
  if (word.empty()) return text.starts_with('"') || text.starts_with('{');
  return word != "and" && word != "or" && word != "in" && word != "for";
}

bool ends_with_operator(std::string_view text) {
  if (text.ends_with('%')) {  // unless it is the die d%, or a percentage
    std::string_view const before = last_word(text.substr(0, text.size() - 1));
    if (!before.empty() && is_digit(before.back())) return false;
    return !before.ends_with('d') || before.find_first_not_of("0123456789") != before.size() - 1;
  }
  std::string_view const word = last_word(text);
  if (word == "given") return ends_with_operand(text.substr(0, text.size() - word.size()));  // or else it is a name
  return word == "and" || word == "or" || word == "in" || word == "then" || word == "else" ||
         (!text.empty() && std::string_view{"=;+-*/<>"}.find(text.back()) != none);
}

/// What is still open at the end of the lines so far.
struct Open {
  Int brackets = 0;
  Int ifs = 0;

  void read(std::string_view text) {
    while (!text.empty()) {
      std::string_view const word = leading_word(text);
      if (word == "if" && brackets == 0) ++ifs;  // inside brackets, a loop has `if` alone and a table `else`
      if (word == "else" && brackets == 0) --ifs;
      if (text.front() == '(' || text.front() == '{') ++brackets;
      if (text.front() == ')' || text.front() == '}') --brackets;
      std::size_t const close = text.front() == '"' ? text.find('"', 1) : none;
      text.remove_prefix(close != none ? close + 1 : std::max<std::size_t>(word.size(), 1));
    }
  }
};

}  // namespace

bool StatementReader::look_ahead(bool continuing) {
  while (!ahead_ && !failure_) {
    try {
      auto line = continuing ? source_->next_part() : source_->next();
      if (!line) break;
      if (ahead_.emplace(std::move(*line)).text().empty()) ahead_.reset();
    } catch (InputError const& error) {
      failure_ = error;
    }
  }
  return ahead_.has_value();
}

std::optional<Statement> StatementReader::next() {
  look_ahead(false);
  if (failure_) throw InputError{*std::exchange(failure_, std::nullopt)};
  if (!ahead_) return std::nullopt;
  auto const passage = std::make_shared<Passage>(*std::exchange(ahead_, std::nullopt));
  std::size_t const colon = end_of_label(*passage);
  Statement statement{passage, colon == none ? 0 : colon + 1, {}};
  statement.starts.push_back(statement.body);
  std::size_t const indent = normalised(passage->line_at(0).text).find_first_not_of(' ');
  statement.indented = indent > std::exchange(indent_, indent);

  Open open;
  for (std::size_t bytes = passage->text().size(); bytes <= limits::line_bytes;) {
    std::string_view const last = passage->text().substr(statement.starts.back());
    open.read(last);
    bool const unfinished = open.brackets > 0 || ends_with_operator(last);
    // At the prompt, only an `if` without its `else` is worth waiting for.
    if (!unfinished && open.ifs <= 0 && source_->interactive()) return statement;
    if (!look_ahead(true) || !ahead_) return statement;

    // A colon can only end a label, so such a line starts afresh even after an unclosed bracket.
    std::string_view const word = leading_word(ahead_->text());
    bool const goes_on = unfinished || word == "then" || word == "else" || starts_with_given(ahead_->text());
    if (end_of_label(*ahead_) != none || !goes_on) return statement;
    statement.starts.push_back(passage->text().size());
    Line line = std::exchange(ahead_, std::nullopt)->line_at(0);
    bytes += line.text.size() + 1;
    passage->append(std::move(line));
  }
  throw passage->error(0, fmt::format("this statement is past the length limit of {} bytes; is a bracket left open?",
                                      limits::line_bytes));
}

}  // namespace dice
