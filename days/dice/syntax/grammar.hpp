// The rules of the grammar. Each is a function that reads its piece of text from a Parser, and gives the tree of that.
#pragma once

#include "parser.hpp"

namespace dice {

/// How far a statement has been read, and which local names are known there.
struct Parser {
  explicit Parser(Statement const& whole);
  Parser(Parser const&) = delete;
  Parser& operator=(Parser const&) = delete;
  ~Parser() = default;

  void expect(std::string_view token);
  [[noreturn]] void unexpected(std::string_view expected);
  std::string new_name(std::string_view role);

  /// The node, with the text from that place up to the scanner.
  [[nodiscard]] Expr ending_here(Expr expr, Place start) const;

  Statement const* statement;
  tabletop::Scanner scanner;
  tabletop::Grammar<Expr> logic;       // over comparisons
  tabletop::Grammar<Expr> arithmetic;  // from comparisons down
  std::vector<Parameter> locals;
};

// expressions.cpp
Expr expression(Parser& in);
Expr conditional(Parser& in);
Expr comparison(Parser& in);
Expr operand(Parser& in);
Expr bare_operand(Parser& in);
Expr bracketed(Parser& in);
Expr tuple_or_bracketed(Parser& in);
Expr quoted(Parser& in);
std::vector<Expr> list(Parser& in, std::string_view open, std::string_view close, Expr (*item)(Parser&));
Expr set_in_braces(Parser& in);
Expr face(Parser& in);
Expr number_or_range(Parser& in);

// arguments.cpp
Expr name_or_call(Parser& in);

// bindings.cpp
bool sees_binding(Parser const& in);
Expr binding(Parser& in);
Expr with_given(Parser& in, Expr value);
Expr with_loop(Parser& in, Expr term);
Expr range_or_list(Parser& in, std::string_view owner);

/// What modifiers stand after, which decides how doubtful ones are read.
enum class After : std::uint8_t { Die, Group, Name };

// notation.cpp, which has dice as tables write them, such as 4d6ro1kh3
Expr counted_dice(Parser& in, Expr count);
Expr die(Parser& in);
Expr with_modifiers(Parser& in, Expr pool, After after);
std::optional<Expr> modifier(Parser& in);
std::optional<Expr> modifier_number(Parser& in);
std::optional<Expr> test(Parser& in);

}  // namespace dice
