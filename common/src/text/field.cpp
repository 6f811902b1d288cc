#include <fmt/format.h>

#include <charconv>
#include <tabletop/field.hpp>

#include "characters.hpp"

namespace tabletop {
namespace {

/// The first word, or nothing.
Field first_word(Field field) {
  Field const rest = field.part(detail::spaces_size(field.text()));
  std::string_view after = rest.text();
  while (!after.empty() && detail::size_if(' ', after) == 0) utf8::take(after);
  return rest.part(0, rest.text().size() - after.size());
}

/// What is left of the field after this part of it.
Field after(Field field, Field part) { return field.part(part.offset() + part.text().size() - field.offset()); }

/// Gives the bytes of any invisible characters at the start, unless they would cut a number in two unseen.
std::size_t skip_invisible(Field rest, std::string_view last) {
  std::size_t const size = detail::invisible_size(rest.text());
  bool const before_digit = size > 0 && size < rest.text().size() && is_digit(rest.text()[size]);
  if (before_digit && !last.empty() && (is_digit(last.back()) || last == "." || detail::size_if('-', last) > 0)) {
    rest.fail("there is an invisible character inside this number; remove it");
  }
  return size;
}

}  // namespace

Field::Field(Line const& line) : line_{&line}, text_{line.text} {
  for (std::string_view rest = text_; !rest.empty();) {
    std::size_t const at = text_.size() - rest.size();
    // UTF-16 with no BOM has a zero byte after each digit, and would be read as numbers of one digit.
    if (char32_t const c = utf8::take(rest); c == utf8::invalid || c == 0) {
      part(at).fail("this is not UTF-8 text; save the file as UTF-8");
    }
  }
}

Field Field::part(std::size_t from, std::size_t size) const {
  Field result = *this;
  result.text_ = text_.substr(std::min(from, text_.size()), size);
  return result;
}

Field Field::trimmed() const {
  std::size_t const begin = detail::spaces_size(text_);
  std::size_t end = begin;
  for (std::size_t at = begin; at < text_.size(); at = end + detail::spaces_size(text_.substr(end))) {
    end = at + detail::character_size(text_.substr(at));
  }
  return part(begin, end - begin);
}

Int Field::integer() const {
  Field const number = trimmed();
  std::string_view const text = number.text();
  if (text.empty() || detail::number_size(text) != text.size()) number.fail_expecting("a whole number");
  std::string const plain = is_digit(text.front()) ? std::string{text} : normalised(text);
  Int value = 0;
  char const* const begin = plain.data() + (plain.starts_with('+') ? 1 : 0);
  if (std::from_chars(begin, plain.data() + plain.size(), value).ec != std::errc{}) {
    number.fail("this number is too large; the limit is 64 bits, or 9223372036854775807");
  }
  return value;
}

void Field::fail(std::string_view cause) const { throw InputError{*line_, offset(), cause}; }

void Field::fail_expecting(std::string_view expected) const {
  std::string_view const nothing = offset() == line_->text.size() ? "the end of the line" : "nothing";
  fail(fmt::format("expected {}, but found {}", expected, empty() ? std::string{nothing} : quote(text_)));
}

std::vector<Field> split(Field field, std::string_view separator) {
  if (separator.empty()) throw std::domain_error{"a separator cannot be empty"};
  std::vector<Field> parts;
  field = field.trimmed();
  // An editor may or may not have kept the spaces at the ends of a line, so those of the separator are put back.
  bool const is_spaces = separator.find_first_not_of(' ') == std::string_view::npos;
  std::size_t const before = is_spaces ? 0 : separator.find_first_not_of(' ');
  std::size_t const behind = is_spaces ? 0 : separator.size() - 1 - separator.find_last_not_of(' ');
  std::string const text = std::string(before, ' ').append(field.text()).append(behind, ' ');
  for (std::size_t from = 0, end = 0; !field.empty() && end != std::string::npos; from = end + separator.size()) {
    end = text.find(separator, from);
    std::size_t const start = std::max(from, before);
    parts.push_back(field.part(start - before, std::max(end, start) - start).trimmed());
  }
  return parts;
}

std::vector<Field> words_in(Field field) {
  std::vector<Field> found;
  for (Field word = first_word(field); !word.empty(); word = first_word(after(field, word))) found.push_back(word);
  return found;
}

std::vector<Field> detail::number_fields(Field field) {
  std::vector<Field> found;
  std::string_view const text = field.text();
  std::string_view last;  // the character before this one
  for (std::size_t at = 0; at < text.size(); at += last.size()) {
    at += skip_invisible(field.part(at), last);
    std::size_t const size = number_size(text.substr(at));
    bool const follows_digit = !last.empty() && is_digit(last.back());
    if (size == 0 || follows_digit) {
      last = text.substr(at, character_size(text.substr(at)));
      if (follows_digit && last == "." && at + 1 < text.size() && is_digit(text[at + 1])) {
        found.back().fail("only whole numbers are exact; if this point only parts two numbers, read it with match");
      }
      continue;
    }
    if (size_if('-', text.substr(at)) > 0 && !leading_word(normalised(last)).empty()) {
      field.part(at).fail("this could be a hyphen or a minus sign; read the line with match, whose pattern says which");
    }
    found.push_back(field.part(at, size));
    last = found.back().text();
  }
  return found;
}

std::vector<Int> numbers_in(Field field) {
  std::vector<Int> numbers;
  for (Field const number : detail::number_fields(field)) numbers.push_back(number.integer());
  return numbers;
}

void detail::check_count(Field whole, std::span<Field const> parts, std::size_t wanted, std::string_view noun) {
  if (parts.size() == wanted) return;
  Field const place = parts.size() > wanted ? parts[wanted] : after(whole, whole.trimmed());
  place.fail(fmt::format("expected {} {}{}, but found {}", wanted, noun, wanted == 1 ? "" : "s", parts.size()));
}

}  // namespace tabletop
