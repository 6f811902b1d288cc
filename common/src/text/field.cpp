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

void check_base(int base) {
  if (base < 2 || base > 36) throw std::domain_error{"a base is from 2 to 36"};
}

std::string in_base(std::string_view noun, int base) {
  return base == 10 ? std::string{noun} : fmt::format("{} in base {}", noun, base);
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

Int Field::integer(int base) const {
  check_base(base);
  Field const number = trimmed();
  std::size_t const minus = detail::size_if('-', number.text());
  std::string_view const digits = number.text().substr(minus + detail::size_if('+', number.text()));
  std::uint64_t size = 0;
  auto const [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size, base);
  if (digits.empty() || end != digits.data() + digits.size()) {
    number.fail_expecting(in_base("a whole number", base));
  }
  if (error != std::errc{} || size > std::uint64_t{INT64_MAX} + (minus > 0 ? 1 : 0)) {
    number.fail("this number is too large; the limit is 64 bits, or 9223372036854775807");
  }
  return static_cast<Int>(minus > 0 ? 0 - size : size);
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

std::vector<Int> digits_in(Field field, int base) {
  check_base(base);
  field = field.trimmed();
  std::string_view const text = field.text();
  std::vector<Int> digits(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (std::from_chars(text.data() + at, text.data() + at + 1, digits[at], base).ec != std::errc{}) {
      field.part(at, detail::character_size(text.substr(at))).fail_expecting(in_base("a digit", base));
    }
  }
  return digits;
}

void detail::check_count(Field whole, std::span<Field const> parts, std::size_t wanted, std::string_view noun) {
  if (parts.size() == wanted) return;
  Field const place = parts.size() > wanted ? parts[wanted] : after(whole, whole.trimmed());
  place.fail(fmt::format("expected {} {}{}, but found {}", wanted, noun, wanted == 1 ? "" : "s", parts.size()));
}

}  // namespace tabletop
