#include "question.hpp"

namespace tabletop {
namespace {

/// With no answers as yet.
AnsweredQuestion question_of(Answer const& answer) {
  using enum AnsweredQuestion::Axis;
  switch (axis_of(answer)) {
    case Sweep: return {Sweep, answer.sweep->title, "", {}};
    case Players: return {Players, answer.player->of.title, answer.player->of.setting(), {}};
    case Options: return {Options, answer.option->of.title, answer.option->of.setting(), {}};
    case None: break;
  }
  return {None, answer.label, "", {}};
}

}  // namespace

AnsweredQuestion::Axis axis_of(Answer const& answer) {
  using enum AnsweredQuestion::Axis;
  if (std::holds_alternative<Samples>(answer.value) || std::holds_alternative<Tally>(answer.value)) return None;
  if (answer.option) return Options;
  if (answer.player) return Players;
  return answer.sweep ? Sweep : None;
}

bool Questions::continues(Answer const& answer) const {
  if (!is_open_ || list_.back().axis == AnsweredQuestion::Axis::None) return false;
  AnsweredQuestion const own = question_of(answer);
  AnsweredQuestion const& last = list_.back();
  bool const is_alike = last.has_outcomes() == std::holds_alternative<Outcomes>(answer.value);
  return is_alike && own.axis == last.axis && own.title == last.title && own.setting == last.setting;
}

void Questions::add(Answer const& answer) {
  if (!continues(answer)) list_.push_back(question_of(answer));
  list_.back().answers.push_back(answer);
  is_open_ = true;
}

Answer as_read(Answer answer) {
  auto const* const outcomes = std::get_if<Outcomes>(&answer.value);
  auto const* const fraction = std::get_if<Rational>(&answer.value);
  if (outcomes != nullptr && outcomes->is_condition) answer.value = Chance{outcomes->dist.probability(1)};
  if (fraction != nullptr && answer.option && answer.option->is_chance) answer.value = Chance{*fraction};
  return answer;
}

}  // namespace tabletop
