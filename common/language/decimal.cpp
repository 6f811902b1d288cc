#include "decimal.hpp"

#include <array>

namespace tabletop {
namespace {

bool sees_operand(Scanner scanner) {
  constexpr auto words_after =
      std::to_array<std::string_view>({"and", "or", "in", "of", "for", "then", "else", "given"});
  std::string_view const word = scanner.peek_word();
  if (!word.empty()) return std::ranges::count(words_after, word) == 0;
  return scanner.sees("(") || scanner.sees("{") || scanner.sees("\"");
}

}  // namespace

std::optional<Decimal> accept_decimal(Scanner& scanner) {
  Place const start = scanner.place();
  Scanner after = scanner;
  auto const digits = [&] {
    std::string_view const found{after.rest().begin(), std::ranges::find_if_not(after.rest(), is_digit)};
    after.advance(found.size());
    return found;
  };
  std::string_view const whole = digits();
  bool const has_point = after.rest().size() > 1 && after.peek() == '.' && is_digit(after.rest()[1]);
  if (has_point) after.advance(1);
  std::string_view const places = digits();
  if (whole.empty() || is_word_character(after.peek())) return std::nullopt;

  Scanner past_sign = after;
  bool const is_percentage = past_sign.accept_adjacent("%") && !sees_operand(past_sign);
  if (!has_point && !is_percentage) return std::nullopt;
  constexpr std::size_t most_digits = 16;
  if (whole.size() + places.size() > most_digits) start.fail("this is past the limit of 16 digits in a decimal");
  Decimal decimal{0, is_percentage ? 100 : 1, is_percentage};
  for (char const digit : whole) decimal.numerator = 10 * decimal.numerator + (digit - '0');
  for (char const digit : places) {
    decimal.numerator = 10 * decimal.numerator + (digit - '0');
    decimal.denominator *= 10;
  }
  scanner = is_percentage ? past_sign : after;
  return decimal;
}

}  // namespace tabletop
