#include "answer_sheet.hpp"

namespace dice {

using namespace tabletop;

bool AnswerSheet::add_question(Expr const& expr, std::span<LoopValue const> loops, Answer answer) {
  Entry& entry = entries_[&expr];
  entry.loop_slots = loops | views::transform(&LoopValue::slot) | to_vector;
  return entry.answers.try_emplace(loops | views::transform(&LoopValue::value) | to_vector, answer).second;
}

std::optional<Value> AnswerSheet::value_of(Expr const& expr, Env const& env, Demand demand) const {
  Entry const& entry = entries_.at(&expr);
  auto const value_in = [&](Int slot) { return *env.locals[static_cast<std::size_t>(slot)].certain(); };
  auto const found = entry.answers.find(entry.loop_slots | views::transform(value_in) | to_vector);
  if (found == entry.answers.end()) {
    if (entry.is_in_questions != true) return std::nullopt;
    Values const stand_ins(expr.binds.size(), 0);
    Scope const scope{env, stand_ins};
    return evaluate(expr.args[1], env, demand);
  }
  auto const [first, type, is_in_places] = found->second;
  if (!is_in_places) return Value{numbers_[first]}.typed(type);
  auto const places = numbers_.subspan(first, type->places().size());
  return Value{type->code_of({places.begin(), places.end()})}.typed(type);
}

}  // namespace dice
