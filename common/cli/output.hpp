// Where a run's answers go: standard output, in the format that the flags or the prompt chose.
#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace tabletop {

/// There is one at a time.
class Output : public Report {
 public:
  Output(Day const& day, Arguments const& arguments, Console& console);
  ~Output() override;

  void add(Answer const& answer) override { report_->add(answer); }
  void end_question() override { report_->end_question(); }
  void end() override { report_->end(); }

  /// Any other format is one document, and so keeps its style to the end.
  [[nodiscard]] bool is_text() const { return arguments_->is_text(); }
  [[nodiscard]] Style const& style() const { return style_; }

  /// For text. It writes any tables so far, and goes on in this style, at the terminal's present width.
  void restyle(Style const& style);

  /// Ends the output that is open, if any, as well as can be.
  static void finish_early();

 private:
  Day const* day_;
  Arguments const* arguments_;
  Console* console_;
  Style style_;
  std::unique_ptr<Report> report_;
};

/// From here on, a closed pipe or a full file is an error that can be reported, and so is GMP's running out of memory.
void end_cleanly_on_failures();

}  // namespace tabletop
