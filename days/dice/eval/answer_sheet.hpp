// The questions that an expression asks about some bound pools, and their answers in one case.
//
// In `p <- 20d6; if count(p == 6) > 3 then d8 else highest(p, 3)`, the condition and the last branch are questions. One
// fold finds the odds of each pair of answers. The expression is then evaluated as usual for each, except that a
// question is looked up here.
#pragma once

#include <tabletop/hash.hpp>

#include "evaluate.hpp"

namespace dice {

class AnswerSheet {
 public:
  /// A question in a loop is asked once for each value.
  struct LoopValue {
    Int slot, value;
  };
  /// Where an answer stands among the numbers of a case. A tuple takes one number for each place.
  struct Answer {
    std::size_t first;
    OutcomeType* type = nullptr;
    bool is_in_places = false;
  };

  /// False if it was already there.
  bool add_question(Expr const& expr, std::span<LoopValue const> loops, Answer answer);
  /// For an expression with questions inside.
  void add_holder(Expr const& expr) { entries_.try_emplace(&expr); }
  /// Notes whether a Let's names appear only in questions, so that it has nothing to roll. False if that was otherwise
  /// for another value of a loop.
  bool agrees_on_binding(Expr const& let, bool is_in_questions) {
    std::optional<bool>& known = entries_[&let].is_in_questions;
    return std::exchange(known, is_in_questions).value_or(is_in_questions) == is_in_questions;
  }

  void fill_in(std::span<Int const> numbers) { numbers_ = numbers; }

  /// Whether the expression is, or has, a question.
  [[nodiscard]] bool concerns(Expr const& expr) const { return entries_.contains(&expr); }
  /// Nothing, if it only holds questions.
  [[nodiscard]] std::optional<Value> value_of(Expr const& expr, Env const& env, Demand demand) const;

 private:
  struct Entry {
    std::optional<bool> is_in_questions;
    std::vector<Int> loop_slots;
    tabletop::Map<std::vector<Int>, Answer> answers;  // by the values in those slots
  };

  std::map<Expr const*, Entry> entries_;
  std::span<Int const> numbers_;
};

}  // namespace dice
