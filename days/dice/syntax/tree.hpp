// The syntax tree of the dice language.
#pragma once

#include <map>
#include <tabletop/precedence.hpp>

#include "words.hpp"

namespace dice {

using tabletop::Int;
using tabletop::Place;

/// Beside each form stands what its `args` are.
enum class Form : std::uint8_t {
  Number,
  Local,      // a parameter or a name bound by `<-`
  Global,     // a recipe or a name of a sweep
  Call,       // the arguments
  Builtin,    // the arguments
  Prefix,     // the operand
  Sum,        // the operands, with `ops` between them, as for the next four
  Product,    //
  Join,       //
  Compare,    //
  Logic,      //
  In,         // the roll, and its set as Faces
  If,         // condition, result, condition, result, ..., the last result
  Let,        // the roll, the body
  Dice,       // the count, the die
  Sides,      // how many faces, from 1
  ZeroSides,  // the same, from 0
  Faces,      // numbers and ranges
  Range,      // from, to
  Members,    // the totals between braces
  Modified,   // the pool, then its modifiers
  Modifier,   // its number or its tests
  Test,       // the number that a die is held against, by `ops[0]`; or else Faces
};

struct Expr {
  Expr(Form what, Place where) : form{what}, place{where} {}
  Expr(Int literal, Place where) : form{Form::Number}, place{where}, number{literal} {}

  [[nodiscard]] bool is(Builtin function) const { return builtin != nullptr && builtin->function == function; }
  [[nodiscard]] bool is(Role role) const { return builtin != nullptr && builtin->role == role; }

  /// `d1`, which after a bracket is easily meant as "drop one".
  [[nodiscard]] bool is_d1() const {
    return form == Form::Sides && args[0].form == Form::Number && args[0].number == 1 && !args[0].bracketed;
  }

  /// `2d6`, whether or not modifiers follow it. Otherwise null.
  [[nodiscard]] Expr const* plain_dice() const {
    Expr const& pool = form == Form::Modified ? args.front() : *this;
    return pool.form == Form::Dice ? &pool : nullptr;
  }

  [[nodiscard]] bool counts_successes() const {
    return form == Form::Modified && args.back().modifier == Modifier::Successes;
  }

  /// As a whole question, this compares distributions.
  [[nodiscard]] bool is_equality() const {
    return form == Form::Compare && !bracketed && ops.size() == 1 && (ops[0].symbol == "==" || ops[0].symbol == "!=");
  }

  Form form;
  bool bracketed = false;
  bool reusable = false;      // it is evaluated again and again, but needs no local name
  bool rolled_twice = false;  // a global name that its statement both compares and uses again
  Place place;
  Int number = 0;  // of a Number
  Int slot = 0;    // of a Local or a Let: the place of its name among the local names, the outermost first
  Signature const* builtin = nullptr;  // of a Builtin
  Modifier modifier{};                 // of a Modifier
  std::string name;
  std::vector<Expr> args;
  std::vector<tabletop::Operator> ops;
};

struct Parameter {
  std::string name;
  bool recipe;  // marked `die`, so not rolled at the call
};

struct Definition {
  std::string name;
  std::optional<std::vector<Parameter>> parameters;  // a recipe has no list
  Expr body;
};

struct Loop {
  std::string name;
  std::string label;  // the name as answers show it
  Expr values;        // of the form Faces
};

struct Question {
  std::string label;
  Expr body;
  std::vector<Loop> loops;
};

/// What a name stands for, with the text that its tree points into. A line that failed leaves no definition.
struct Meaning {
  std::shared_ptr<tabletop::Passage const> text;
  std::optional<Definition> definition;
  double bytes = 0;  // of memory, for the two
};

using Names = std::map<std::string, Meaning, std::less<>>;

}  // namespace dice
