#include "fold_shortcuts.hpp"

namespace tabletop::detail {

namespace {

class LookAhead {
 public:
  LookAhead(FoldProgram const& program, std::size_t stages)
      : program_{&program}, live_{program.live[stages]}, begin_{program.stage_ends[stages]} {
    for (auto const& instruction : program.instructions) intervals_.push_back(instruction.bounds);
  }

  Shortcut with(std::size_t place, Int value) {
    intervals_[live_[place]] = {value, value};
    run_on_intervals();
    Shortcut shortcut{place, value, {}, true};
    std::vector<bool> const is_needed = needed();
    for (std::size_t at = begin_; at < is_needed.size(); ++at) {
      shortcut.is_final &= !is_needed[at] || program_->instructions[at].op != Operator::Input;
    }
    for (std::size_t other = 0; other < live_.size(); ++other) {
      auto const [low, high] = program_->instructions[live_[other]].matters;
      if (other != place && !is_needed[live_[other]] && low < high) {
        shortcut.resets.emplace_back(other, std::clamp<Int>(0, low, high));
      }
    }
    intervals_[live_[place]] = program_->instructions[live_[place]].bounds;
    return shortcut;
  }

 private:
  [[nodiscard]] Interval operand(FoldProgram::Instruction const& user, std::size_t at) const {
    return at < user.operands.size() ? intervals_[user.operands[at]] : Interval{0, 0};
  }

  void run_on_intervals() {
    for (std::size_t at = begin_; at < intervals_.size(); ++at) {
      auto const& each = program_->instructions[at];
      if (each.op != Operator::Input) {
        intervals_[at] = interval_of(each.op, each.number, operand(each, 0), operand(each, 1), operand(each, 2));
      }
    }
  }

  /// A result that is known needs none of its operands.
  [[nodiscard]] std::vector<bool> needed() const {
    std::vector<bool> is_needed(intervals_.size());
    for (auto const output : program_->outputs) is_needed[output] = true;
    for (std::size_t at = intervals_.size(); at-- > begin_;) {
      auto const& user = program_->instructions[at];
      if (!is_needed[at] || intervals_[at].is_point()) continue;
      if (Interval const condition = operand(user, 0); user.op == Operator::Select && condition.is_point()) {
        is_needed[user.operands[condition.low != 0 ? 1 : 2]] = true;
      } else {
        for (auto const each : user.operands) is_needed[each] = true;
      }
    }
    return is_needed;
  }

  FoldProgram const* program_;
  std::span<FoldProgram::Register const> live_;
  std::size_t begin_;
  std::vector<Interval> intervals_;
};

}  // namespace

double price_of_shortcuts(FoldProgram const& program, std::size_t stages) {
  return 20 * real(program.live[stages].size() * (program.instructions.size() - program.stage_ends[stages])) +
         2 * real(program.instructions.size());
}

std::vector<Shortcut> shortcuts_after(FoldProgram const& program, std::size_t stages) {
  charge(price_of_shortcuts(program, stages));
  LookAhead look{program, stages};
  std::vector<Shortcut> found;
  for (std::size_t place = 0; auto const slot : program.live[stages]) {
    auto const [low, high] = program.instructions[slot].matters;
    for (Int const value : {low, high}) {
      if (value == failed) continue;
      if (Shortcut shortcut = look.with(place, value); shortcut.is_final || !shortcut.resets.empty()) {
        found.push_back(std::move(shortcut));
      }
    }
    ++place;
  }
  std::ranges::stable_sort(found, std::greater{}, [](Shortcut const& each) {
    return std::pair{each.is_final, each.resets.size()};
  });
  return found;
}

}  // namespace tabletop::detail
