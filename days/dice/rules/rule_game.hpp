// The rules of a question, as a Game for the library to solve.
//
// A state is a step with the words that still matter there. It is one call, one roll or one choice, and an edge is all
// that follows for certain until the next of those. So the many rolls that end in the same dice meet in one choice.
#pragma once

#include <tabletop/markov/game.hpp>

#include "machine.hpp"
#include "steps.hpp"

namespace dice {

/// `gain + result * factor`.
Value after_effect(Value const& gain, Int factor, Value const& result);

class RuleGame final : public tabletop::Game {
 public:
  /// Of a result that may be other than 0 or 1, and of one that is not even a number.
  static constexpr Marks not_condition = first_free_mark, not_number = 2 * first_free_mark;

  /// What happens to a result on its way out: it is multiplied by the factor, and then the gain is added.
  struct Effect {
    Word gain = 0;
    Int factor = 1;
    [[nodiscard]] bool is_none() const { return gain == 0 && factor == 1; }
  };
  /// What a label stands for. On an edge that ends the rule, the gain is the whole result.
  struct Move {
    tabletop::BigInt const* weight;
    Effect effect;
    bool ends;
  };

  RuleGame(Calls& calls, DiceIdentity identity);

  Index state_of(Call const& call);

  tabletop::Turn expand(Index state, std::vector<Edge>& edges) override;
  [[nodiscard]] tabletop::StateGraph::Label exact_label(Index label) const override;
  [[nodiscard]] tabletop::Rational exact_gain(Index label) const override;

  [[nodiscard]] Move const& move(Index label) const { return moves_[label]; }
  /// Its risk is left out, since the tolls have that.
  Value value_of(Word word);
  [[nodiscard]] Step const& step_of(Index state) const { return steps_[states_[state].front()]; }
  /// The words of the step's live slots.
  [[nodiscard]] std::span<Word const> words_of(Index state) const { return states_[state].subspan(1); }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  /// Of the latest gain that was not a number.
  [[nodiscard]] OutcomeType const* type_of_results() const { return type_of_results_; }
  [[nodiscard]] NameSet reads() const { return machine_.reads(); }

  /// The states found since the last call that must be 0 or 1, each with its operand of `and`, `or` or `not`.
  std::vector<std::pair<Index, Expr const*>> take_conditions();
  /// Lets random arguments stay distributions once more. See `keeps_distributions`.
  void forget_likenesses() { likenesses_.clear(); }

 private:
  /// Where a run of certain steps has stopped.
  struct Stop {
    Step const* step;
    Effect effect;
    Word roll = 0;  // of a Let or a Branch
  };
  class Expansion;

  Index label_of(Index plain, Effect effect, bool ends);
  Index label_of_end(Step const& end, Index plain, Word result);
  Index add_move(Index plain, Effect effect, bool ends);
  Index first_label_of(Listing& listing);
  Word with_gain(Effect effect, Word gain, Place place);
  bool keeps_distributions(Index state);

  Calls* calls_;
  Machine machine_;
  StepLowering steps_;
  Interner states_;  // the number of a step, and its words
  std::vector<Move> moves_;
  tabletop::BigInt one_ = 1;
  Interner effects_;  // a plain label with whether it ends, a gain and a factor
  std::vector<Index> labels_of_effects_;
  boost::unordered_flat_map<std::array<Word, 3>, Word, tabletop::Hash> sums_;
  tabletop::Map<Word, tabletop::Approximation> means_;  // of the gains that are not numbers
  Interner failures_;                                   // the states whose step is taken in another way
  std::vector<bool> is_required_;                       // of each state: it must be 0 or 1
  std::vector<std::pair<Index, Expr const*>> conditions_;
  OutcomeType const* type_of_results_ = nullptr;
  tabletop::Set<std::vector<Word>> likenesses_;
  tabletop::Map<Index, bool> keeps_distributions_;
};

}  // namespace dice
