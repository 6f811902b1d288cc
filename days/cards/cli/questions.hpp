// The lines that ask something. A line of steps starts with the scanner before its first word, and the others
// just past theirs.
#pragma once

#include "cards/check/settings.hpp"
#include "cards/check/situation.hpp"
#include "estimates.hpp"

namespace cards {

/// What is known of a question besides its own text.
struct Asked {
  Settings const& settings;
  std::optional<std::string> const& label;
  tabletop::Sweep const& sweep;  // with no title
  double settings_in_all;        // of that sweep
  Estimate* estimate;            // if it is one
  tabletop::Job& job;

  /// The label, or else this.
  [[nodiscard]] std::string title(std::string const& text) const { return label.value_or(text); }

  /// Hands an answer to the job.
  void give(std::function<tabletop::Answer()> const& work_out) const;

  /// Gives the one answer of this setting.
  void answer(std::string const& text, tabletop::AnswerValue const& value) const;
};

void answer_steps(tabletop::Scanner& scanner, Asked const& asked);
void answer_showdown(tabletop::Scanner& scanner, Asked const& asked);
void answer_score(tabletop::Scanner& scanner, Asked const& asked);
void answer_show(tabletop::Scanner& scanner, Asked const& asked);

// From the results of a line's hands to its answer, with no label as yet.
tabletop::Outcomes table_of(tabletop::Dist<Result> const& results);
tabletop::AnswerValue exact_odds(Script const& script, Hands const& hands);
tabletop::Answer estimated_odds(Script const& script, Situation const& situation, Estimate& estimate);

}  // namespace cards
