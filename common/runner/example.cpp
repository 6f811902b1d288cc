#include "example.hpp"

#include "show/figures.hpp"

namespace tabletop {

void ExampleCheck::add(Answer const& answer) {
  if (answer.label != "Part 1" && answer.label != "Part 2") return;
  AnswerValue const& stated = answer.label == "Part 1" ? day_->example_answers.part1 : day_->example_answers.part2;
  if (std::holds_alternative<Unsolved>(stated) || std::holds_alternative<Unsolved>(answer.value)) return;
  auto const wanted = exact_text(stated);
  auto const given = exact_text(answer.value);
  if (!wanted) {
    errors_ += fmt::format("{}: error: the example's answer to {} must be a single value\n", day_->name, answer.label);
  } else if (!given || after_colon(*given) != after_colon(*wanted)) {
    errors_ += fmt::format("{}: error: {} is wrong for the example; the day states:{}\n", day_->name, answer.label,
                           after_colon(*wanted));
  }
}

}  // namespace tabletop
