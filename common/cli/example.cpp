#include "example.hpp"

#include "output/number_text.hpp"

namespace tabletop {

AnswerValue const* stated_answer(ExampleAnswers const& example, std::string_view label) {
  AnswerValue const* stated = nullptr;
  if (label == "Part 1") stated = &example.part1;
  if (label == "Part 2") stated = &example.part2;
  return stated == nullptr || std::holds_alternative<Unsolved>(*stated) ? nullptr : stated;
}

bool states_any(ExampleAnswers const& example) {
  return stated_answer(example, "Part 1") != nullptr || stated_answer(example, "Part 2") != nullptr;
}

ExampleCheck::ExampleCheck(std::string day, ExampleAnswers const& example, bool is_one_of_several, Report& next)
    : day_{std::move(day)}, example_{&example}, next_{&next} {
  if (!is_one_of_several) return;
  which_ = " (" + example.file;
  for (auto const& [name, value] : example.parameters) which_ += fmt::format(", {} = {}", name, value);
  which_ += ")";
}

void ExampleCheck::add(Answer const& answer) {
  Answer shown = answer;
  shown.label += which_;
  next_->add(shown);
  AnswerValue const* const stated = stated_answer(*example_, answer.label);
  if (stated == nullptr || std::holds_alternative<Unsolved>(answer.value)) return;
  auto const wanted = exact_text(*stated);
  auto const given = exact_text(answer.value);
  if (!wanted) {
    errors_ += fmt::format("{}: error: the example's answer to {} must be a single value\n", day_, shown.label);
  } else if (!given || after_colon(*given) != after_colon(*wanted)) {
    errors_ += fmt::format("{}: error: {} is wrong for the example; the day states:{}\n", day_, shown.label,
                           after_colon(*wanted));
  }
}

}  // namespace tabletop
