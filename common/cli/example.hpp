// Holding a day's answers for an example against those that it states.
#pragma once

#include "day/day.hpp"

namespace tabletop {

/// The answer that is stated under this label, or null.
AnswerValue const* stated_answer(ExampleAnswers const& example, std::string_view label);

bool states_any(ExampleAnswers const& example);

/// A Report that passes the answers on to another, and notes any that differ from those stated.
class ExampleCheck : public Report {
 public:
  /// Where a run has several examples, each label says which.
  ExampleCheck(std::string day, ExampleAnswers const& example, bool is_one_of_several, Report& next);

  void add(Answer const& answer) override;
  void end_question() override { next_->end_question(); }

  /// A message for each answer that differs.
  [[nodiscard]] std::string const& errors() const { return errors_; }

 private:
  std::string day_, which_, errors_;
  ExampleAnswers const* example_;
  Report* next_;
};

}  // namespace tabletop
