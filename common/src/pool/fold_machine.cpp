#include "fold_machine.hpp"

namespace tabletop::detail {

FoldMachine::FoldMachine(Formula& formula, FoldProgram const& program) : formula_{&formula}, program_{&program} {
  for (FoldProgram::Instruction const& instruction : program.instructions) {
    values_.push_back(instruction.op == Operator::Constant ? instruction.number : 0);
    auto& operands = operands_.emplace_back();
    operands.fill(instruction.operands.empty() ? 0 : instruction.operands.front());
    std::copy_n(instruction.operands.begin(), std::min(instruction.operands.size(), operands.size()), operands.begin());
  }
}

void FoldMachine::load(std::size_t stages, std::span<Int const> state) {
  for (std::size_t at = 0; Register const slot : program_->live[stages]) values_[slot] = state[at++];
}

void FoldMachine::run(std::size_t first, std::size_t last) {
  std::size_t const begin = first == 0 ? 0 : program_->stage_ends[first - 1];
  for (std::size_t at = begin; at < program_->stage_ends[last]; ++at) {
    FoldProgram::Instruction const& instruction = program_->instructions[at];
    if (instruction.op == Operator::Call) {
      arguments_.clear();
      for (Register const operand : instruction.operands) arguments_.push_back(values_[operand]);
      values_[at] = formula_->call(instruction.number, arguments_);
    } else if (instruction.op > Operator::Input) {
      auto const [a, b, c] = operands_[at];
      values_[at] = value_of(instruction.op, instruction.number, values_[a], values_[b], values_[c]);
    }
  }
}

void FoldMachine::save(std::size_t stages, std::vector<Int>& state) const {
  for (Register const slot : program_->live[stages]) {
    auto const [low, high] = program_->instructions[slot].matters;
    state.push_back(values_[slot] == failed ? failed : std::clamp(values_[slot], low, high));
  }
}

std::vector<Int> FoldMachine::outputs() const {
  return program_->outputs | ranges::views::transform([&](Register output) { return values_[output]; }) |
         ranges::to_vector;
}

}  // namespace tabletop::detail
