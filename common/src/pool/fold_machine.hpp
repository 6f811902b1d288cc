// Runs a FoldProgram on one state after another.
#pragma once

#include "fold_program.hpp"

namespace tabletop::detail {

class FoldMachine {
 public:
  using Register = FoldProgram::Register;

  FoldMachine(Formula& formula, FoldProgram const& program);

  /// A state after so many stages has a value for each register that is live then.
  void load(std::size_t stages, std::span<Int const> state);
  void set(Register input, Int value) { values_[input] = value; }
  /// The instructions of the stages from `first` to `last`, whose counts have been set.
  void run(std::size_t first, std::size_t last);
  /// Appends the state after so many stages. Values whose difference cannot matter become equal.
  void save(std::size_t stages, std::vector<Int>& state) const;
  [[nodiscard]] std::vector<Int> outputs() const;

 private:
  Formula* formula_;
  FoldProgram const* program_;
  std::vector<Int> values_;
  std::vector<std::array<Register, 3>> operands_;  // of each instruction, as far as they fit, and otherwise the first
  std::vector<Int> arguments_;                     // kept, to save allocating them
};

}  // namespace tabletop::detail
