// Reading the weight of some hands in a range, as the usual tools write it.
#include "ranges.hpp"

#include "language/ambiguity.hpp"

namespace cards {

using namespace tabletop;

namespace {

constexpr std::size_t most_digits = 20;

std::optional<Rational> accept_decimal(Scanner& scanner) {
  scanner.place();
  std::string digits;
  std::optional<std::size_t> point;
  for (; is_digit(scanner.peek()) || (scanner.peek() == '.' && !point); scanner.advance(1)) {
    if (digits.size() == most_digits) scanner.here().fail("this weight has too many digits; round it");
    if (scanner.peek() == '.') {
      point = digits.size();
    } else {
      digits.push_back(scanner.peek());
    }
  }
  if (digits.empty()) return std::nullopt;
  return Rational{BigInt{digits, 10}, BigInt{"1" + std::string(digits.size() - point.value_or(digits.size()), '0')}};
}

Rational parse_decimal(Scanner& scanner) {
  auto number = accept_decimal(scanner);
  if (!number) scanner.fail_expecting("a weight, as in KK:0.5, KK:50% or KK@50");
  return std::move(*number);
}

Rational at_most_one(Rational weight, Place place) {
  if (weight > 1) place.fail("a weight is at most 1, or 100%");
  return weight;
}

/// In `KK:0,75` the comma may be a decimal point, or stand before the hand 75.
void refuse_decimal_comma(Scanner after, Place start) {
  if (after.written_since(start) != "0" || !after.accept_adjacent(",")) return;
  std::string const digits{leading_word(after.rest())};
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return;
  after.advance(digits.size());
  if (after.peek() == ':' || after.peek() == '+' || after.peek() == '-') return;
  Offers offers{{"0." + digits, "for that weight"}};
  if (digits.size() == 2 && std::ranges::min(digits) >= '2') offers.push_back({"0, " + digits, "for one more hand"});
  refuse_ambiguous({start, after.here()}, offers);
}

}  // namespace

Rational parse_percentage(Scanner& scanner) {
  Place const place = scanner.place();
  Rational const number = parse_decimal(scanner);
  Extent const text{place, scanner.here()};
  if (!scanner.accept("%") && 0 < number && number < 1) {
    refuse_ambiguous(text, {{fmt::format("{}%", (number * 100).to_double()), "for that share of the hands"},
                            {text.bare() + "%", "for less than one in a hundred"}});
  }
  return at_most_one(number / 100, place);
}

std::optional<Rational> accept_weight(Scanner& scanner) {
  if (scanner.accept("@")) return parse_percentage(scanner);
  if (!scanner.accept(":")) return std::nullopt;
  if (sees_percentage(scanner)) return parse_percentage(scanner);
  Place const place = scanner.place();
  Rational const number = parse_decimal(scanner);
  refuse_decimal_comma(scanner, place);
  Extent const text{place, scanner.here()};
  if (1 < number && number <= 100) refuse_ambiguous(text, {{text.bare() + "%", "for a percentage"}}, "is more than 1");
  return at_most_one(number, place);
}

bool sees_percentage(Scanner scanner) { return accept_decimal(scanner) && scanner.sees("%"); }

}  // namespace cards
