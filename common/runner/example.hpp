// Holding a day's answers for its example against those that it states.
#pragma once

#include "day/day.hpp"

namespace tabletop {

class ExampleCheck : public Report {
 public:
  explicit ExampleCheck(Day const& day) : day_{&day} {}

  void add(Answer const& answer) override;

  /// A message for each answer that differs.
  [[nodiscard]] std::string const& errors() const { return errors_; }

 private:
  Day const* day_;
  std::string errors_;
};

}  // namespace tabletop
