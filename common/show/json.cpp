// Answers for programs. The object is written piece by piece, so that a long run does not pile up in memory.
#include "figures.hpp"
#include "json_string.hpp"

namespace tabletop {
namespace {

void print_outcomes(Draft& draft, Outcomes const& outcomes, View view) {
  BigInt const& total = outcomes.dist.total();
  std::string_view separator;
  draft.print(R"("outcomes": [)");
  for_each_row(outcomes, view, [&](Int outcome, BigInt const& weight, BigInt const& running) {
    std::string const name = outcomes.name_of(outcome);
    draft.print(R"({}{{"outcome": {}, "probability": "{}")", std::exchange(separator, ", "),
                outcomes.names.empty() ? name : json_string(name), Rational{weight, total});
    if (view != View::Exactly) {
      draft.print(R"(, "{}": "{}")", view == View::AtLeast ? "at_least" : "at_most", Rational{running, total});
    }
    draft.print("}}");
  });
  draft.print("]");
}

void print_tally(Draft& draft, Tally const& tally) {
  std::string_view separator;
  draft.print(R"("value": [)");
  for (auto const& [outcome, count] : tally.counts) {
    draft.print(R"({}{{"outcome": {}, "count": {}}})", std::exchange(separator, ", "), outcome, count);
  }
  draft.print("]");
}

class JsonReport : public Report {
 public:
  JsonReport(Write write, View view, std::string_view day) : write_{std::move(write)}, view_{view} {
    write_(fmt::format(R"({{"day": {}, "answers": [)", json_string(day)));
  }

  void add(Answer const& answer) override {
    Draft draft;
    draft.print("{}\n  {{\"label\": {}, ", first_ ? "" : ",", json_string(answer.label));
    if (answer.sweep) {
      std::vector<std::string> pairs;
      for (auto const& [name, value] : answer.sweep->values) {
        pairs.push_back(fmt::format("{}: {}", json_string(name), value));
      }
      draft.print(R"("for": {{{}}}, )", fmt::join(pairs, ", "));
    }
    std::visit(Overloaded{
                   [&](Int number) { draft.print(R"("value": {})", number); },
                   [&](bool truth) { draft.print(R"("value": {})", truth); },
                   [&](Rational const& fraction) { draft.print(R"("value": "{}")", fraction); },
                   [&](Chance const& chance) { draft.print(R"("value": "{}")", chance.value); },
                   [&](std::string const& word) { draft.print(R"("value": {})", json_string(word)); },
                   [&](Unsolved) { draft.print(R"("value": null)"); },
                   [&](Outcomes const& outcomes) { print_outcomes(draft, outcomes, view_for(outcomes, view_)); },
                   [&](Tally const& tally) { print_tally(draft, tally); },
                   [&](Samples const& rolls) {
                     draft.print(R"("value": {}{}{})", rolls.single ? "" : "[", fmt::join(rolls.values, ", "),
                                 rolls.single ? "" : "]");
                   },
               },
               answer.value);
    draft.print("}}");
    first_ = false;
    write_(draft.text());
  }

  void end() override { write_("]}\n"); }

 private:
  Write write_;
  View view_;
  bool first_ = true;
};

}  // namespace

std::unique_ptr<Report> json_report(Write write, View view, std::string_view day) {
  return std::make_unique<JsonReport>(std::move(write), view, day);
}

}  // namespace tabletop
