// One question as a sheet, with a row for each of its answers.
#include "sheet.hpp"

namespace tabletop {
namespace {

using Axis = AnsweredQuestion::Axis;

struct Field {
  std::string heading;
  std::function<Cell(Answer const&)> cell_of;
};

Sheet::Row keys_of(Answer const& answer, Axis axis) {
  if (axis == Axis::Players) return {cell::Caption{answer.player->name}};
  if (axis == Axis::Options) return {cell::Caption{answer.option->name}};
  if (axis == Axis::None) return {cell::Caption{answer.label}};
  Sheet::Row keys;
  for (Sweep::Value const& value : answer.sweep->values) keys.push_back(key_cell(value));
  return keys;
}

std::vector<Field> fields_of(AnsweredQuestion const& question) {
  auto const any = [&](auto test) { return std::ranges::any_of(question.answers, test); };
  auto const value = [](Answer const& answer) { return cell::Single{&answer, answer.value}; };
  std::vector<Field> fields{
      {std::holds_alternative<Chance>(question.answers.front().value) ? "chance" : "value", value}};
  if (question.axis == Axis::Players) {
    fields = {{"share", value},
              {"win",
               [](Answer const& answer) {
                 return cell::Single{&answer, Chance{answer.player->win}};
               }},
              {"tie", [](Answer const& answer) {
                 return cell::Single{&answer, Chance{answer.player->tie}};
               }}};
  }
  auto const exactly = [](Answer const& answer) -> Cell {
    Rational const* const fraction = fraction_in(answer.value);
    if (fraction == nullptr || answer.within > 0) return cell::Blank{};
    return cell::Exactly{fraction};
  };
  if (any([&](Answer const& answer) { return !text_of(exactly(answer)).empty(); })) {
    fields.push_back({question.axis == Axis::Players ? "share exactly" : "exactly", exactly});
  }
  if (any([](Answer const& answer) { return answer.decision.has_value(); })) {
    fields.push_back(
        {"best", [](Answer const& answer) { return cell::Caption{answer.decision ? decision_text(answer) : ""}; }});
  }
  if (any([](Answer const& answer) { return answer.chosen; })) {
    fields.push_back({"", [](Answer const& answer) { return cell::Blank{answer.chosen ? "<- chosen" : ""}; }});
  }
  return fields;
}

/// Options come best first, and all else as it was asked.
std::vector<Answer const*> in_order(AnsweredQuestion const& question) {
  std::vector<Answer const*> answers;
  answers.reserve(question.answers.size());
  for (Answer const& answer : question.answers) answers.push_back(&answer);
  if (question.axis != Axis::Options) return answers;
  std::ranges::stable_sort(answers, [](Answer const* a, Answer const* b) {
    if (!a->option->higher_is_better) std::swap(a, b);
    return *fraction_in(a->value) > *fraction_in(b->value);
  });
  return answers;
}

}  // namespace

Cell key_cell(Sweep::Value const& value) {
  return value.text.empty() ? Cell{value.number} : Cell{cell::Caption{value.text}};
}

Sheet sheet_of(AnsweredQuestion const& question) {
  Sheet sheet;
  Answer const& first = question.answers.front();
  if (question.axis != Axis::None) {
    sheet.title = question.title + (question.setting.empty() ? "" : " for " + question.setting);
  }
  if (question.axis == Axis::Sweep) {
    for (Sweep::Value const& value : first.sweep->values) sheet.keys.emplace_back(value.name);
  }
  if (question.axis == Axis::Players) sheet.keys.emplace_back("player");
  if (question.axis == Axis::Options) sheet.keys.emplace_back("option");
  if (question.axis == Axis::None) sheet.keys.emplace_back("answer");
  sheet.keys_are_text =
      question.axis != Axis::Players && std::holds_alternative<cell::Caption>(keys_of(first, question.axis).front());

  std::vector<Field> fields = fields_of(question);
  for (Field const& field : fields) sheet.columns.push_back({field.heading});
  sheet.rows = [&question, fields = std::move(fields)](std::size_t from, std::size_t to) {
    std::vector<Sheet::Row> rows;
    for (Answer const* const answer : in_order(question)) {
      Sheet::Row& row = rows.emplace_back(keys_of(*answer, question.axis));
      for (Field const& field : std::span{fields}.subspan(from, to - from)) row.push_back(field.cell_of(*answer));
    }
    return rows;
  };
  return sheet;
}

}  // namespace tabletop
