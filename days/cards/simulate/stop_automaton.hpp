// The condition of an `until`, as a finite automaton that is built as the cards come (a lazy DFA).
//
// A state is the evaluator's scores. A blackjack dealer has only a hundred, so each card soon costs one look-up.
#pragma once

#include <tabletop/cost.hpp>
#include <tabletop/numbers/interner.hpp>

#include "cards/formula/evaluator.hpp"

namespace cards {

class StopAutomaton {
 public:
  using State = tabletop::Interner::Number;

  /// The formula is the move's condition.
  StopAutomaton(Evaluator& evaluator, std::size_t formula, Take const& take, std::size_t kinds)
      : evaluator_{&evaluator}, formula_{formula}, take_{&take}, kinds_{kinds} {}

  /// A table that has outgrown the processor's cache is slower than the evaluator.
  [[nodiscard]] bool is_useful() const {
    constexpr std::size_t most_entries = 200'000;
    return !evaluator_->watches_faces() && next_.size() < most_entries;
  }

  /// Of the evaluator as it is.
  State state() {
    State const state = scores_.number_of(evaluator_->scores());
    if (state < stops_.size()) return state;
    tabletop::cost::scan(50 + kinds_ + evaluator_->work_of_run(formula_));
    stops_.push_back(evaluator_->value(formula_) != 0 ? 1 : 0);
    next_.resize(next_.size() + kinds_, unknown);
    return state;
  }

  /// Brings the evaluator to that state.
  void leave_in(State state) { evaluator_->set_scores(scores_[state]); }

  [[nodiscard]] bool stops(State state) const { return stops_[state] != 0; }

  State after(State from, std::size_t kind) {
    if (State const known = next_[from * kinds_ + kind]; known != unknown) return known;
    leave_in(from);
    for (Area const to : take_->to) evaluator_->add(to, kind, 1);
    State const next = state();
    return next_[from * kinds_ + kind] = next;
  }

 private:
  static constexpr State unknown = std::numeric_limits<State>::max();

  Evaluator* evaluator_;
  std::size_t formula_;
  Take const* take_;
  std::size_t kinds_;
  tabletop::Interner scores_;
  std::vector<std::uint8_t> stops_;
  std::vector<State> next_;  // by state, and then by kind
};

}  // namespace cards
