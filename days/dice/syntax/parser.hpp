// From the text of a statement to its tree. The work is shared between four files: parser.cpp has whole statements,
// expressions.cpp what is in them, bindings.cpp what brings in a local name, and notation.cpp dice as tables write
// them, such as 4d6ro1kh3.
#pragma once

#include <variant>

#include "statements.hpp"
#include "tree.hpp"

namespace dice {

std::variant<Definition, Question> parse(Statement const& statement);

/// The name that this text sets out to define, whether or not it would parse; or nothing.
std::string_view name_defined_by(std::string_view text);

namespace errors {
inline constexpr std::string_view figure_in_roll =
    "{}(...) is a question, not part of a roll; give it a line of its own, or pick a roll by its mean with choose_max";
inline constexpr std::string_view stray_loop =
    "only sum, max, min, pool, choose_max and choose_min take a loop, as their one argument; a sweep goes after the "
    "question";
}  // namespace errors

/// Fails unless this call of a built-in function has as many arguments as that takes.
void check_arguments(Expr const& call);

bool starts_with_die(std::string_view text);

/// Whether the first word is made of modifiers alone. That tells dFkh2 from a name such as dfire.
bool only_modifiers(std::string_view text);

class Parser {
 public:
  explicit Parser(Statement const& statement);
  Parser(Parser const&) = delete;
  Parser& operator=(Parser const&) = delete;
  ~Parser() = default;

  Definition definition();
  Question question();

  /// How far it has read, which after a failure is where it stopped.
  [[nodiscard]] std::size_t offset() const { return scanner_.here().offset; }

 private:
  /// What the modifiers stand after, which decides how doubtful ones are read.
  enum class After : std::uint8_t { Die, Group, Name };

  std::string new_name(std::string_view role);
  std::vector<Parameter> parameters();
  Loop loop();
  void reject_leading_operator();
  void finish();
  [[noreturn]] void unexpected(std::string_view expected);
  void expect(std::string_view token);

  /// The node, with the text from that place up to the scanner.
  [[nodiscard]] Expr ending_here(Expr expr, Place start) const;

  Expr expression();
  Expr conditional();
  Expr comparison();
  Expr operand();
  Expr bare_operand();
  Expr bracketed();
  Expr tuple_or_bracketed();
  Expr quoted();
  Expr name_or_call();
  [[nodiscard]] bool sees_row() const;
  void add_row(std::vector<Expr>& table);
  std::vector<Expr> arguments(Signature const* builtin);
  std::vector<Expr> list(std::string_view open, std::string_view close, Expr (Parser::*item)());
  Expr number_or_range();
  Expr face();
  Expr set_in_braces();

  [[nodiscard]] bool sees_binding() const;
  Expr binding();
  Expr with_given(Expr value);
  Expr with_loop(Expr term);
  Expr range_or_list(std::string_view owner);

  Expr dice(Expr count);
  Expr die();
  Expr with_modifiers(Expr pool, After after);
  std::optional<Expr> modifier();
  std::optional<Expr> modifier_number();
  std::optional<Expr> test();

  Statement const* statement_;
  tabletop::Scanner scanner_;
  tabletop::Grammar<Expr> logic_;       // over comparisons
  tabletop::Grammar<Expr> arithmetic_;  // from comparisons down
  std::vector<Parameter> locals_;
};

}  // namespace dice
