#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>

namespace tabletop {

Scanner::Scanner(Passage const& passage, std::size_t offset) : passage_{&passage}, offset_{offset} {
  std::size_t const bad = std::min(passage.text().find('\xFF'), passage.text().find('\0'));
  if (bad != std::string_view::npos) throw passage.error(bad, "this is not UTF-8 text; save the file as UTF-8");
}

bool Scanner::accept_adjacent(std::string_view text) {
  if (!rest().starts_with(text)) return false;
  advance(text.size());
  return true;
}

Place Scanner::place() {
  while (peek() == ' ') ++offset_;
  return here();
}

bool Scanner::at_end() {
  place();
  return rest().empty();
}

bool Scanner::sees(std::string_view token) {
  place();
  if (!rest().starts_with(token)) return false;
  return !is_word_character(token.back()) || rest().size() == token.size() || !is_word_character(rest()[token.size()]);
}

bool Scanner::accept(std::string_view token) { return sees(token) && accept_adjacent(token); }

void Scanner::expect(std::string_view token) {
  if (!accept(token)) fail_expecting(quote(token));
}

std::string_view Scanner::peek_word() {
  place();
  return leading_word(rest());
}

std::string_view Scanner::word() {
  std::string_view const found = peek_word();
  advance(found.size());
  return found;
}

std::int64_t Scanner::natural() {
  Place const start = place();
  if (!is_digit(peek())) fail_expecting("a whole number");
  std::int64_t value = 0;
  std::string_view const text = rest();
  auto const [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc{}) start.fail("this number is too large; the limit is 64 bits, or 9223372036854775807");
  advance(static_cast<std::size_t>(end - text.data()));
  if (rest().size() > 1 && peek() == '.' && is_digit(rest()[1])) {
    start.fail("only whole numbers are exact; write this without a decimal point");
  }
  return value;
}

std::string Scanner::quoted() {
  Place const open = place();
  expect("\"");
  std::size_t const length = rest().find('"');
  if (length == std::string_view::npos) open.fail("this quote is never closed; add a '\"' after the name");
  std::string text = passage_->written(offset_, offset_ + length);
  advance(length + 1);
  return text;
}

void Scanner::fail_expecting(std::string_view expected) {
  std::size_t const length = std::max<std::size_t>(peek_word().size(), 1);
  std::string const found = at_end() ? "the end of the line" : quote(passage_->written(offset_, offset_ + length));
  here().fail(fmt::format("expected {}, but found {}", expected, found));
}

Scanner::Nested::Nested(Scanner& scanner) : scanner_{&scanner} {
  if (scanner.depth_ == limits::nesting) {
    scanner.here().fail(fmt::format("this is past the nesting limit of {}; use fewer brackets", limits::nesting));
  }
  ++scanner.depth_;
}

}  // namespace tabletop
