// An expression of a rule, lowered to operations on words.
//
// Only the usual cases are here: arithmetic on numbers, and a few questions about rolled dice. Any other expression is
// left to `evaluate`, and so is one of these whose operands turn out to be something else. That result is remembered by
// the words that went into it, so `duel((min(a, 3))d6, 2d6)` is evaluated three times however large `a` gets.
#pragma once

#include "dice/eval/operations.hpp"
#include "word.hpp"

namespace dice {

struct Code {
  /// Beside each kind stand its `parts`.
  enum class Kind : std::uint8_t {
    General,     // none
    Constant,    // none. It is `number`
    Local,       // none. Its slot is `number`
    Arithmetic,  // the operands, with `ops` between them, which may be `min` or `max`
    Comparison,  // its two sides. `number` has its truths for below, equal and above, from the lowest bit
    Absolute,    // the operand
    Shift,       // a certain sum, and a random one to add to it
    Clamp,       // a random total, and a certain one that bounds it by `ops[0]`
    Logic,       // the operands of `ops[0]`
    Not,         // the operand
    Condition,   // the operand, which must be 0 or 1
    If,          // as in the tree
    Table,       // the number of the row, and the result of each
    Let,         // the value for the slot `number`, and the body
    Call,        // the arguments of `callee`
    Gather,      // Terms, which are joined by `ops[0]`. Once the result is `number`, no later term can change it
    Terms,       // a Loop, and a term or more Terms
    Loop,        // the Values or Subsets for the slot `number`, and any condition that they must meet
    Values,      // none, or dice to go through. It gives the number of a list
    Subsets,     // the dice. It gives the number of a list
    Members,     // the numbers between the braces
    Join,        // the pools
    Without,     // the two pools
    Size,        // the pool
    Count,       // the pool, and the target of `ops[0]`
    LargestSet,  // the pool
    Highest,     // the pool, and how many of its dice to add up
    Lowest,      // the same
    Nth,         // the pool, and the rank
    Contains,    // the pool, and the face
  };

  static constexpr std::size_t kinds = static_cast<std::size_t>(Kind::Contains) + 1;

  Kind kind = Kind::General;
  Demand demand = Demand::Total;
  Word number = 0;
  std::vector<Code> parts{};
  std::vector<tabletop::OpToken> ops{};
  Code const* callee = nullptr;  // its body

  // How it is left to the general evaluator.
  Expr const* expr = nullptr;
  Evaluation* evaluation = evaluate;
  std::vector<Int> slots{};  // of the local names that it mentions, rising
  Int scope = 0;             // how many local names there are around it
  std::vector<Int> names{};  // these slots and the inputs decide its result
  std::vector<Code> inputs{};
  Word serial = 0;
};

}  // namespace dice
