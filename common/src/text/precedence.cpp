#include <algorithm>
#include <tabletop/precedence.hpp>

namespace tabletop {

Level comparisons() { return {Fixity::Infix, {"<", "<=", "==", "!=", ">=", ">"}}; }

Relation relation_of(std::string_view symbol) {
  if (symbol == "<") return Relation::Less;
  if (symbol == "<=") return Relation::AtMost;
  if (symbol == "==") return Relation::Equal;
  if (symbol == "!=") return Relation::Unequal;
  if (symbol == ">=") return Relation::AtLeast;
  if (symbol == ">") return Relation::Greater;
  throw std::invalid_argument{"not a comparison"};
}

std::optional<Operator> detail::accept_operator(Scanner& scanner, Level const& level, std::vector<Level> const& levels,
                                                std::vector<std::string_view> const& reserved) {
  for (std::string_view const symbol : level.symbols) {
    if (!scanner.sees(symbol)) continue;
    auto const longer = [&](std::string_view other) { return other.size() > symbol.size() && scanner.sees(other); };
    auto const has_longer = [&](Level const& other) { return std::ranges::any_of(other.symbols, longer); };
    if (std::ranges::any_of(reserved, longer) || std::ranges::any_of(levels, has_longer)) continue;

    Operator const found{symbol, scanner.place()};
    scanner.advance(symbol.size());
    return found;
  }
  return std::nullopt;
}

}  // namespace tabletop
