// Answers for programs. The object is written piece by piece, so that a long run does not pile up in memory.
#include <nlohmann/json.hpp>

#include "number_text.hpp"

namespace tabletop {
namespace {

/// The text in quotes, and in plain ASCII.
std::string json_of(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

std::string json_of(Int outcome, Outcomes const* outcomes) {
  if (outcomes == nullptr || outcomes->names.empty()) return std::to_string(outcome);
  if (outcomes->tuples.empty()) return json_of(outcomes->name_of(outcome));
  std::vector<std::string> places;
  for (auto const& place : outcomes->tuples[static_cast<std::size_t>(outcome)]) {
    auto const* const number = std::get_if<Int>(&place);
    places.push_back(number != nullptr ? std::to_string(*number) : json_of(std::get<std::string>(place)));
  }
  return fmt::format("[{}]", fmt::join(places, ", "));
}

std::string json_of(Int outcome, std::optional<Outcomes> const& named) {
  return json_of(outcome, named ? &*named : nullptr);
}

void print_outcomes(Draft& draft, Outcomes const& outcomes, Style const& style, double within) {
  auto const text = [&](Rational const& chance) { return number_text(chance, within); };
  View const view = view_for(outcomes, style.view);
  BigInt const& total = outcomes.dist.total();
  std::string_view separator;
  draft.print(R"("outcomes": [)");
  for_each_row(outcomes, view, [&](Int outcome, BigInt const& weight, BigInt const& running) {
    if (outcomes.is_rest(outcome)) return;
    draft.print(R"({}{{"outcome": {}, "probability": "{}")", std::exchange(separator, ", "),
                json_of(outcome, &outcomes), text({weight, total}));
    if (view != View::Exactly) {
      draft.print(R"(, "{}": "{}")", view == View::AtLeast ? "at_least" : "at_most", text({running, total}));
    }
    draft.print("}}");
  });
  draft.print("]");
  if (outcomes.endless) draft.print(R"(, "more": "{}")", text(outcomes.dist.probability(outcomes.dist.max())));
  if (!style.summary || !outcomes.names.empty()) return;
  Summary const summary{outcomes, within};
  double bound = 0;
  auto const figure = [&](std::optional<Approximation> const& number) -> std::string {
    if (!number || number->is_unknown()) return "null";
    bound = std::max(bound, number->within);
    return '"' + number_text(number->value, number->within) + '"';
  };
  auto const end = [](std::optional<Int> outcome) { return outcome ? std::to_string(*outcome) : "null"; };
  draft.print(R"(, "summary": {{"mean": {}, "variance": {}, "least": {}, "median": {}, "greatest": {})",
              figure(summary.mean), figure(summary.variance), end(summary.least), end(summary.median),
              end(summary.greatest));
  if (bound > 0) draft.print(R"(, "within": "{}")", bound_text(bound));
  draft.print("}}");
}

void print_tally(Draft& draft, Tally const& tally) {
  std::string_view separator;
  draft.print(R"("value": [)");
  for (auto const& [outcome, count] : tally.counts) {
    draft.print(R"({}{{"outcome": {}, "count": {}}})", std::exchange(separator, ", "), json_of(outcome, tally.named),
                count);
  }
  draft.print("]");
}

void print_samples(Draft& draft, Samples const& rolls) {
  std::string_view separator;
  draft.print(R"("value": {})", rolls.single ? "" : "[");
  for (Int const value : rolls.values) draft.print("{}{}", std::exchange(separator, ", "), json_of(value, rolls.named));
  if (!rolls.single) draft.print("]");
}

class JsonReport : public Report {
 public:
  JsonReport(Write write, Style const& style) : write_{std::move(write)}, style_{style} {
    write_(fmt::format(R"({{"day": {}, "answers": [)", json_of(style.day)));
  }

  void add(Answer const& answer) override {
    Draft draft;
    draft.print("{}\n  {{\"label\": {}, ", first_ ? "" : ",", json_of(answer.label));
    if (answer.sweep) {
      std::vector<std::string> pairs;
      for (Sweep::Value const& value : answer.sweep->values) {
        pairs.push_back(
            fmt::format("{}: {}", json_of(value.name), value.text.empty() ? value.shown() : json_of(value.text)));
      }
      draft.print(R"("for": {{{}}}, )", fmt::join(pairs, ", "));
    }
    auto const text = [&](Rational const& value) { return number_text(value, answer.within); };
    std::visit(Overloaded{
                   [&](Int number) { draft.print(R"("value": {})", number); },
                   [&](bool truth) { draft.print(R"("value": {})", truth); },
                   [&](Rational const& fraction) { draft.print(R"("value": "{}")", text(fraction)); },
                   [&](Chance const& chance) { draft.print(R"("value": "{}")", text(chance.value)); },
                   [&](std::string const& word) { draft.print(R"("value": {})", json_of(word)); },
                   [&](Unsolved) { draft.print(R"("value": null)"); },
                   [&](Outcomes const& outcomes) { print_outcomes(draft, outcomes, style_, answer.within); },
                   [&](Tally const& tally) { print_tally(draft, tally); },
                   [&](Samples const& rolls) { print_samples(draft, rolls); },
               },
               answer.value);
    if (answer.player) draft.print(R"(, "win": "{}", "tie": "{}")", text(answer.player->win), text(answer.player->tie));
    if (answer.tie) {
      auto const& [chance, within] = answer.tie->chance;
      draft.print(R"(, "tie": "{}")", number_text(chance, within));
      if (within > 0) draft.print(R"(, "tie_within": "{}")", bound_text(within));
    }
    if (answer.decision) {
      draft.print(R"(, "decision": {{"best": {})", json_of(answer.decision->best().name));
      for (auto const& [name, value] : answer.decision->options) {
        draft.print(R"(, {}: "{}")", json_of(name), text(value));
      }
      draft.print("}}");
    }
    if (answer.within > 0) draft.print(R"(, "within": "{}")", bound_text(answer.within));
    if (answer.trials > 0) draft.print(R"(, "trials": {})", answer.trials);
    if (answer.chosen) draft.print(R"(, "chosen": true)");
    draft.print("}}");
    first_ = false;
    write_(draft.text());
  }

  void end() override { write_("]}\n"); }

 private:
  Write write_;
  Style style_;
  bool first_ = true;
};

}  // namespace

std::unique_ptr<Report> json_report(Write write, Style const& style) {
  return std::make_unique<JsonReport>(std::move(write), style);
}

}  // namespace tabletop
