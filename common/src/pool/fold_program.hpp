// A formula, compiled for one order of the faces into straight-line code.
//
// A stage is one face of one pool. Each instruction runs at the first stage at which its operands are known, and long
// sums are regrouped to take their terms in that order. What is live between two stages is the state of the fold.
#pragma once

#include "formula.hpp"

namespace tabletop::detail {

/// Whether the pools go through their faces side by side, or each through all of its own before the next begins.
enum class Interleaving : std::uint8_t { ByFace, ByPool };

struct FoldProgram {
  /// An instruction's result is in the register of its own place.
  using Register = std::uint32_t;

  struct Instruction {
    Operator op;
    Int number;  // as in a node
    std::vector<Register> operands;
    Interval bounds;
    /// Values beyond either end of this have the same effect as that end, so the state need not tell them apart.
    Interval matters{std::numeric_limits<Int>::max(), failed};
    std::size_t stage = 0;  // counted from 1. Whatever is known from the start has 0
  };

  struct Stage {
    std::size_t source;
    std::vector<Int> faces;  // there are several if the formula cannot tell them apart
    Register count;
  };

  FoldProgram(Formula const& formula, std::span<Formula::Id const> answers, Interleaving interleaving);

  /// A rough guess at the work of the fold, to compare it with another order.
  [[nodiscard]] double work(Formula const& formula) const;

  std::vector<Stage> stages;
  std::vector<Instruction> instructions;    // by stage, each after its operands
  std::vector<std::size_t> stage_ends;      // where the instructions of each stage end, from 0
  std::vector<std::vector<Register>> live;  // after each stage, from 0
  std::vector<Register> outputs;
  std::map<Formula::Id, Register> inputs;  // those that are known from the start, and needed
};

}  // namespace tabletop::detail
