#include <fmt/format.h>

#include <optional>
#include <tabletop/match.hpp>

#include "characters.hpp"

namespace tabletop::detail {
namespace {

/// How many bytes at the start of the text are this piece of a pattern, if any are.
std::optional<std::size_t> literal_size(std::string_view text, std::string_view literal) {
  std::size_t size = 0;
  while (!literal.empty()) {
    std::string_view const rest = text.substr(size);
    bool const is_space = literal.front() == ' ';
    std::size_t const found = is_space ? spaces_size(rest) : rest.starts_with(literal.front()) ? 1 : 0;
    if (found == 0) return std::nullopt;
    size += found;
    literal.remove_prefix(is_space ? spaces_size(literal) : 1);
  }
  return size;
}

/// The bytes of a hole at the start of the field. `literal` is what follows it in the pattern.
std::size_t hole_size(Field field, Hole hole, std::string_view literal) {
  std::string_view const text = field.text();
  if (hole == Hole::Number) {
    if (number_size(text) == 0) field.fail_expecting("a whole number");
    return number_size(text);
  }
  if (hole == Hole::Character) {
    if (character_size(text) != 1) field.fail_expecting("one ASCII character");
    return 1;
  }
  if (text.empty() || (!literal.empty() && literal_size(text, literal))) field.fail_expecting("some text");
  std::size_t size = literal.empty() ? text.size() : 0;
  while (size < text.size() && !literal_size(text.substr(size), literal)) {
    size += std::max(spaces_size(text.substr(size)), character_size(text.substr(size)));
  }
  return size;
}

}  // namespace

std::vector<Field> fill_holes(Field field, std::string_view pattern, std::initializer_list<Hole> holes) {
  pattern.remove_prefix(spaces_size(pattern));
  pattern = pattern.substr(0, pattern.find_last_not_of(' ') + 1);
  auto const next_literal = [&] { return pattern.substr(0, pattern.find("{}")); };
  Field rest = field.trimmed();
  auto const pass_literal = [&] {
    std::string_view const literal = next_literal();
    auto const size = literal_size(rest.text(), literal);
    if (!size) rest.fail_expecting(quote(literal));
    rest = rest.part(*size);
    pattern.remove_prefix(literal.size());
  };

  std::vector<Field> filled;
  pass_literal();
  for (Hole const hole : holes) {
    pattern.remove_prefix(2);
    rest = rest.trimmed();
    std::size_t const size = hole_size(rest, hole, next_literal());
    filled.push_back(rest.part(0, size).trimmed());
    rest = rest.part(size);
    pass_literal();
  }
  if (!rest.empty()) rest.trimmed().fail_expecting("nothing more");
  return filled;
}

Int integer_between(Field field, Int low, Int high) {
  Int const number = field.integer();
  if (number < low || number > high) field.fail_expecting(fmt::format("a number from {} to {}", low, high));
  return number;
}

}  // namespace tabletop::detail
