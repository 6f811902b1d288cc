// The rules that only dice has. Each reads its piece of text from a Parser, and gives the tree of that.
#pragma once

#include "language/expressions.hpp"
#include "parser.hpp"

namespace dice {

/// How far a statement has been read, and which local names are known there.
struct Parser final : tabletop::ExpressionParser<Expr> {
  explicit Parser(tabletop::Scanner& text)
      : ExpressionParser{text, {{tabletop::Fixity::Infix, {"++"}}}, {"<-", "->"}} {}

  Expr expression() override;
  Expr operand() override;
  Expr among(Expr&& member, Expr&& collection, Place start) override;
  [[noreturn]] void unexpected(std::string_view expected) override;
  std::string new_name(std::string_view role);

  std::vector<Parameter> locals;
};

// bindings.cpp
bool sees_binding(Parser const& in);
Expr binding(Parser& in);
Expr with_given(Parser& in, Expr value);
Expr with_loop(Parser& in, Expr term);

/// What modifiers stand after, which decides how ambiguous ones are read.
enum class After : std::uint8_t { Die, Group, Name };

// dice_notation.cpp, which has dice as tables write them, such as 4d6ro1kh3
Expr counted_dice(Parser& in, Expr count);
Expr with_modifiers(Parser& in, Expr pool, After after);

}  // namespace dice
