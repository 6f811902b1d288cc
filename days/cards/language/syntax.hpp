// The expression of a question, as it was written.
#pragma once

#include <tabletop/precedence.hpp>

#include "cards/deck/table.hpp"

namespace cards {

struct Expr {
  enum class Form : std::uint8_t { Number, Word, Quoted, Prefix, Infix };

  Expr(Form what, Name written) : form{what}, name{std::move(written)} {}

  [[nodiscard]] bool is_word(std::string_view word) const { return form == Form::Word && key_of(name.text) == word; }

  Form form;
  Name name;  // a number or an operation has only its place
  Int number = 0;
  std::vector<Expr> args;
  std::vector<tabletop::Operator> ops;
};

struct Question {
  Expr asked;
  std::optional<Expr> given;
};

/// To the end of the line.
Question parse_question(tabletop::Scanner& scanner);

/// One word, or anything in quotes.
Name parse_name(tabletop::Scanner& scanner);

/// Digits alone, unlike the card 10C.
bool sees_number(tabletop::Scanner& scanner);

}  // namespace cards
