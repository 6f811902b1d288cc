#include <algorithm>
#include <array>
#include <tabletop/precedence.hpp>

namespace tabletop {
namespace {

constexpr auto relations = std::to_array<std::pair<std::string_view, Relation>>({
    {"<", Relation::Less},
    {"<=", Relation::AtMost},
    {"==", Relation::Equal},
    {"!=", Relation::Unequal},
    {">=", Relation::AtLeast},
    {">", Relation::Greater},
});

}  // namespace

Level comparisons() {
  Level level{Fixity::Infix, {}};
  for (auto const& [symbol, relation] : relations) level.symbols.push_back(symbol);
  return level;
}

Relation relation_of(std::string_view symbol) {
  for (auto const& [known, relation] : relations) {
    if (known == symbol) return relation;
  }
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
