#include <algorithm>
#include <tabletop/parse.hpp>
#include <tabletop/scanner.hpp>
#include <tabletop/text.hpp>

namespace tabletop {
namespace {

/// A passage would drop a comment, which these helpers' callers have not asked for.
Passage without_comments(Line const& line) {
  if (auto const at = line.text.find('#'); at != std::string::npos) {
    throw InputError{line, at, "expected a whole number, but found '#'"};
  }
  return Passage{line};
}

std::int64_t signed_number(Scanner& scanner) {
  bool const negative = scanner.accept("-");
  if (!negative) scanner.accept("+");
  if (scanner.peek() == ' ') scanner.here().fail("expected digits straight after the sign");
  return negative ? -scanner.natural() : scanner.natural();
}

}  // namespace

bool is_blank(Line const& line) { return normalised(line.text).find_first_not_of(' ') == std::string::npos; }

std::vector<Lines> groups(Lines lines) {
  std::vector<Lines> found;
  for (auto end = lines.begin();;) {
    auto const begin = std::find_if_not(end, lines.end(), is_blank);
    if (begin == lines.end()) return found;
    end = std::find_if(begin, lines.end(), is_blank);
    found.emplace_back(begin, end);
  }
}

std::vector<std::int64_t> integers(Line const& line, std::string_view separators) {
  Passage const passage = without_comments(line);
  Scanner scanner{passage};
  std::vector<std::int64_t> numbers;
  for (bool more = !scanner.at_end(); more;) {
    numbers.push_back(signed_number(scanner));
    bool const spaced = scanner.peek() == ' ';
    more = !scanner.at_end();
    if (more && separators.find(scanner.peek()) != std::string_view::npos) {
      scanner.advance(1);
    } else if (more && !spaced) {
      scanner.fail_expecting("a space or separator after the number");
    }
  }
  return numbers;
}

std::vector<std::int64_t> integers(Lines lines, std::string_view separators) {
  std::vector<std::int64_t> numbers;
  for (auto const& line : lines) std::ranges::copy(integers(line, separators), std::back_inserter(numbers));
  return numbers;
}

std::int64_t integer(Line const& line) {
  Passage const passage = without_comments(line);
  Scanner scanner{passage};
  std::int64_t const number = signed_number(scanner);
  if (!scanner.at_end()) scanner.fail_expecting("only one number on this line");
  return number;
}

}  // namespace tabletop
