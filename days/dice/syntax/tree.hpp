// The syntax tree of the dice language.
#pragma once

#include <map>
#include <tabletop/precedence.hpp>

namespace dice {

using tabletop::Int;
using tabletop::Place;

/// Beside each kind stands what its `args` are.
enum class Kind : std::uint8_t {
  Number,
  Local,     // a parameter or a name bound by `<-`; `number` is its place in the scope
  Global,    // a recipe or a name of a sweep
  Call,      // the arguments
  Builtin,   // the arguments
  Prefix,    // the operand
  Sum,       // the operands, with `ops` between them, as for the next four
  Product,   //
  Join,      //
  Compare,   //
  Logic,     //
  If,        // condition, result, condition, result, ..., the last result
  Let,       // the roll, the body; `number` is the place of its name in the scope
  Dice,      // the count, the die
  Sides,     // how many; `number` is the lowest face
  Faces,     // numbers and ranges
  Range,     // from, to
  Members,   // the totals between braces
  Modified,  // the pool, then its modifiers
  Modifier,  // its number or its tests
  Test,      // the number that a die is held against, by `ops[0]`
};

enum class Builtin : std::uint8_t {
  // These five are questions.
  Chance,
  Mean,
  Variance,
  Roll,
  Tally,
  Product,
  Subst,
  Min,
  Max,
  Abs,
  Floor,
  Ceil,
  Pool,
  Count,
  Highest,
  Lowest,
  Nth,
  LargestSet,
  LongestRun,
};

enum class Modifier : std::uint8_t {
  KeepHighest,
  KeepLowest,
  DropHighest,
  DropLowest,
  BareDrop,
  Successes,
  // The rest change each die.
  RerollOnce,
  RerollWhile,
  Explode,
  Compound,
  Min,
  Max,
};

struct Expr {
  Expr(Kind what, Place where, Int value = 0) : kind{what}, place{where}, number{value} {}

  [[nodiscard]] Builtin builtin() const { return static_cast<Builtin>(number); }
  [[nodiscard]] Modifier modifier() const { return static_cast<Modifier>(number); }
  [[nodiscard]] bool is(Builtin function) const { return kind == Kind::Builtin && builtin() == function; }
  [[nodiscard]] bool is_question() const { return kind == Kind::Builtin && builtin() <= Builtin::Tally; }

  /// `d1`, which after a bracket is easily meant as "drop one".
  [[nodiscard]] bool is_d1() const {
    return kind == Kind::Sides && number == 1 && args[0].kind == Kind::Number && args[0].number == 1 &&
           !args[0].bracketed;
  }

  /// As a whole question, this compares distributions.
  [[nodiscard]] bool is_equality() const {
    return kind == Kind::Compare && !bracketed && ops.size() == 1 && (ops[0].symbol == "==" || ops[0].symbol == "!=");
  }

  Kind kind;
  bool bracketed = false;
  bool reusable = false;      // it is evaluated again and again, but needs no local name
  bool rolled_twice = false;  // a global name that its statement both compares and uses again
  Place place;
  Int number;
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
  Expr values;  // of the kind Faces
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
};

using Names = std::map<std::string, Meaning, std::less<>>;

}  // namespace dice
