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
    std::size_t const found = is_space ? spaces_size(rest) : std::size_t{rest.starts_with(literal.front())};
    if (found == 0) return std::nullopt;
    size += found;
    literal.remove_prefix(is_space ? spaces_size(literal) : 1);
  }
  return size;
}

class Matcher {
 public:
  Matcher(std::string_view pattern, std::initializer_list<Hole> holes)
      : holes_{holes}, hopeless_(holes.size(), std::string_view::npos) {
    pattern.remove_prefix(spaces_size(pattern));
    pattern = pattern.substr(0, pattern.find_last_not_of(' ') + 1);
    for (std::size_t end = 0; end != std::string_view::npos; pattern.remove_prefix(std::min(end + 2, pattern.size()))) {
      literals_.push_back(pattern.substr(0, end = pattern.find("{}")));
    }
  }

  bool fits(Field field) {
    filled_.assign(holes_.size(), field);
    return fits_from_literal(0, field.trimmed());
  }

  std::vector<Field> fill(Field field) {
    if (!fits(field)) {
      fault_->found.fail_expecting(fault_->is_literal ? quote(fault_->expected) : std::string{fault_->expected});
    }
    return filled_;
  }

 private:
  /// Of the ways that did not fit, the first of those that got furthest through the pattern.
  struct Fault {
    std::size_t progress;
    Field found;
    std::string_view expected;
    bool is_literal = false;
  };

  bool misses(Fault const& fault) {
    if (!fault_ || fault.progress > fault_->progress) fault_ = fault;
    return false;
  }

  /// Literal 0 stands before hole 0.
  bool fits_from_literal(std::size_t at, Field rest) {
    auto const size = literal_size(rest.text(), literals_[at]);
    if (!size) return misses({2 * at, rest, literals_[at], true});
    rest = rest.part(*size + spaces_size(rest.text().substr(*size)));
    if (at < holes_.size()) return fits_from_hole(at, rest);
    return rest.empty() || misses({2 * at + 1, rest, "nothing more"});
  }

  bool fits_from_hole(std::size_t at, Field rest) {
    std::string_view const text = rest.text();
    auto const fits_with = [&](std::size_t size) {
      if (!fits_from_literal(at + 1, rest.part(size))) return false;
      filled_[at] = rest.part(0, size).trimmed();
      return true;
    };
    if (holes_[at] == Hole::Number) {
      return number_size(text) > 0 ? fits_with(number_size(text)) : misses({2 * at + 1, rest, "a whole number"});
    }
    if (holes_[at] == Hole::Character) {
      return character_size(text) == 1 ? fits_with(1) : misses({2 * at + 1, rest, "one ASCII character"});
    }
    if (text.empty()) return misses({2 * at + 1, rest, "some text"});

    // Whether the rest fits does not depend on where this hole began, so no end is tried twice.
    for (std::size_t size = 0; size < text.size() && rest.offset() + size < hopeless_[at];) {
      size += std::max(spaces_size(text.substr(size)), character_size(text.substr(size)));
      bool const may_end = size == text.size() || literal_size(text.substr(size), literals_[at + 1]);
      if (may_end && fits_with(size)) return true;
    }
    hopeless_[at] = std::min(hopeless_[at], rest.offset());
    return false;
  }

  std::vector<Hole> holes_;
  std::vector<std::string_view> literals_;
  std::vector<std::size_t> hopeless_;  // for each hole, the offset after which every end has been tried
  std::vector<Field> filled_;
  std::optional<Fault> fault_;
};

}  // namespace

std::vector<Field> fill_holes(Field field, std::string_view pattern, std::initializer_list<Hole> holes) {
  return Matcher{pattern, holes}.fill(field);
}

bool fits(Field field, std::string_view pattern, std::initializer_list<Hole> holes) {
  return Matcher{pattern, holes}.fits(field);
}

Int integer_between(Field field, Int low, Int high) {
  Int const number = field.integer();
  if (number < low || number > high) field.fail_expecting(fmt::format("a number from {} to {}", low, high));
  return number;
}

}  // namespace tabletop::detail
