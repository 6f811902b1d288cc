// Operator precedence, for any language that lists its operators in a table.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <tabletop/numbers/integer.hpp>
#include <tabletop/scanner.hpp>
#include <utility>
#include <vector>

namespace tabletop {

enum class Fixity : std::uint8_t { Infix, Prefix };

/// Operators that bind equally tightly.
struct Level {
  Fixity fixity;
  std::vector<std::string_view> symbols;
};

struct Operator {
  std::string_view symbol;
  Place place;
};

/// The six comparisons, as every language here spells them.
Level comparisons();
Relation relation_of(std::string_view symbol);

template <class Node>
struct Grammar {
  std::vector<Level> levels;               // loosest first
  std::vector<std::string_view> reserved;  // tokens that only begin like an operator, as `<-` does
  std::function<Node()> operand;
  std::function<Node(Operator, Node)> prefix;

  /// Gets a whole run of one level's operators with their operands, so that comparisons can chain and a long sum is
  /// not a deep tree.
  std::function<Node(std::vector<Node>, std::vector<Operator>)> infix;
};

namespace detail {

/// Takes an operator of this level, unless a longer token stands there.
std::optional<Operator> accept_operator(Scanner& scanner, Level const& level, std::vector<Level> const& levels,
                                        std::vector<std::string_view> const& reserved);

}  // namespace detail

template <class Node>
Node parse_operators(Scanner& scanner, Grammar<Node> const& grammar, std::size_t level = 0) {
  if (level == grammar.levels.size()) return grammar.operand();
  auto const accept = [&] {
    return detail::accept_operator(scanner, grammar.levels[level], grammar.levels, grammar.reserved);
  };

  if (grammar.levels[level].fixity == Fixity::Prefix) {
    auto const op = accept();
    if (!op) return parse_operators(scanner, grammar, level + 1);
    Scanner::Nested const nested{scanner};
    return grammar.prefix(*op, parse_operators(scanner, grammar, level));
  }

  std::vector<Node> operands;
  std::vector<Operator> operators;
  operands.push_back(parse_operators(scanner, grammar, level + 1));
  while (auto const op = accept()) {
    operators.push_back(*op);
    operands.push_back(parse_operators(scanner, grammar, level + 1));
  }
  return operators.empty() ? std::move(operands.front()) : grammar.infix(std::move(operands), std::move(operators));
}

}  // namespace tabletop
