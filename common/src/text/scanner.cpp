#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

/// The length of the token at the start of a passage's text, which is normalised, or `npos` if it is not there.
std::size_t length_of_token(std::string_view text, std::string_view token) {
  if (text.starts_with(token)) return token.size();
  // Parsers try many tokens at each place, and nearly all are their own normal form.
  if (std::ranges::all_of(token, [](char c) { return ' ' <= c && c <= '~' && (c < 'A' || c > 'Z'); })) {
    return std::string_view::npos;
  }
  std::string const plain = normalised(token);
  return text.starts_with(plain) ? plain.size() : std::string_view::npos;
}

}  // namespace

Scanner::Scanner(Passage const& passage, std::size_t offset) : passage_{&passage}, offset_{offset} {
  std::size_t const bad = std::min(passage.text().find('\xFF'), passage.text().find('\0'));
  if (bad != std::string_view::npos) throw passage.error(bad, "this is not UTF-8 text; save the file as UTF-8");
}

bool Scanner::accept_adjacent(std::string_view text) {
  std::size_t const length = length_of_token(rest(), text);
  if (length == std::string_view::npos) return false;
  advance(length);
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
  std::size_t const length = length_of_token(rest(), token);
  if (length == std::string_view::npos) return false;
  return length == 0 || length == rest().size() || !is_word_character(rest()[length - 1]) ||
         !is_word_character(rest()[length]);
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
