// Answers, grouped into the questions that they answer. Every table and chart starts from these.
#pragma once

#include "day/answer.hpp"

namespace tabletop {

/// One answer, or one for each setting of a sweep, each player or each option.
struct AnsweredQuestion {
  enum class Axis : std::uint8_t { None, Sweep, Players, Options };

  /// Whether its answers are distributions.
  [[nodiscard]] bool has_outcomes() const { return std::holds_alternative<Outcomes>(answers.front().value); }

  /// Whether it is a sweep of single values.
  [[nodiscard]] bool is_swept() const { return axis == Axis::Sweep && !has_outcomes(); }

  Axis axis;
  std::string title;
  std::string setting;  // at which players or options stand, as in `n = 3`
  std::vector<Answer> answers;
};

class Questions {
 public:
  /// Whether the answer would join the last question.
  [[nodiscard]] bool continues(Answer const& answer) const;
  void add(Answer const& answer);
  void end_question() { is_open_ = false; }

  [[nodiscard]] std::vector<AnsweredQuestion> const& list() const { return list_; }

 private:
  std::vector<AnsweredQuestion> list_;
  bool is_open_ = false;
};

/// Rolls and tallies have none, since they are not set side by side.
AnsweredQuestion::Axis axis_of(Answer const& answer);

/// For a reader, a condition is its chance.
Answer as_read(Answer answer);

}  // namespace tabletop
