#include "fold_machine.hpp"

namespace tabletop::detail {

FoldMachine::FoldMachine(Formula& formula, FoldProgram const& program)
    : formula_{&formula}, program_{&program}, is_needed_(program.instructions.size()) {
  for (FoldProgram::Instruction const& instruction : program.instructions) {
    values_.push_back(instruction.op == Operator::Constant ? instruction.number : 0);
    intervals_.push_back(instruction.bounds);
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
  return program_->outputs | ranges::views::transform([&](Register output) { return values_[output]; }) | ranges::to_vector;
}

/// An operand that decides the result is the only one that is needed.
inline void FoldMachine::mark_needed(std::size_t user) {
  FoldProgram::Instruction const& instruction = program_->instructions[user];
  auto const [a, b, c] = operands_[user];
  auto const decides = [&](Register operand) {
    auto const [low, high] = intervals_[operand];
    if (instruction.op == Operator::And || instruction.op == Operator::Or) return low == high && low == Int{instruction.op == Operator::Or};
    return instruction.op == Operator::Min && low == high && low <= program_->instructions[operand == a ? b : a].bounds.low;
  };
  if (instruction.op == Operator::Select && intervals_[a].is_point()) {
    is_needed_[a] = is_needed_[intervals_[a].low != 0 ? b : c] = 1;
  } else if (decides(a) || decides(b)) {
    is_needed_[decides(a) ? a : b] = 1;
  } else {
    for (Register const operand : instruction.operands) is_needed_[operand] = 1;
  }
}

std::optional<std::vector<Int>> FoldMachine::look_ahead(std::size_t stages, std::span<Int> state) {
  auto const& live = program_->live[stages];
  std::size_t const begin = program_->stage_ends[stages];
  charge(8 * real(intervals_.size() - begin));
  for (std::size_t at = 0; at < live.size(); ++at) {
    intervals_[live[at]] = state[at] == failed ? Interval{} : Interval{state[at], state[at]};
    is_needed_[live[at]] = 0;
  }
  for (std::size_t at = begin; at < intervals_.size(); ++at) {
    FoldProgram::Instruction const& instruction = program_->instructions[at];
    auto const [a, b, c] = operands_[at];
    is_needed_[at] = 0;
    intervals_[at] = instruction.op == Operator::Input ? instruction.bounds : interval_of(instruction.op, instruction.number, intervals_[a], intervals_[b], intervals_[c]);
  }
  if (std::ranges::all_of(program_->outputs, [&](Register output) { return intervals_[output].is_point(); })) {
    return program_->outputs | ranges::views::transform([&](Register output) { return intervals_[output].low; }) | ranges::to_vector;
  }
  for (Register const output : program_->outputs) is_needed_[output] = 1;
  for (std::size_t at = intervals_.size(); at-- > begin;) {
    if (is_needed_[at] != 0) mark_needed(at);
  }
  for (std::size_t at = 0; at < live.size(); ++at) {
    auto const [low, high] = program_->instructions[live[at]].matters;
    if (is_needed_[live[at]] == 0) state[at] = std::clamp<Int>(0, low, high);
  }
  return std::nullopt;
}

}  // namespace tabletop::detail
