// From the tree of a question to its answer.
#pragma once

#include "day/job.hpp"
#include "dice/eval/operations.hpp"
#include "dice/rules/rule_solver.hpp"

namespace dice {

/// Evaluates one question, at whichever cut-offs it turns out to need, and at each setting of its sweep.
class Asker {
 public:
  Asker(Question const& question, Context const& context, std::span<std::string const> quoted_names)
      : question_{&question}, context_{&context}, quoted_names_{quoted_names} {}

  /// Every setting must outlive this.
  void sweep_to(Swept const& setting) {
    setting_ = &setting;
    tried_.clear();
  }

  /// Whether the present setting has needed more than one cut-off.
  [[nodiscard]] bool has_refined() const { return tried_.size() > 1; }

  /// Gives what `work(env)` does, with endless rolls cut off so.
  template <class Work>
  auto at(tabletop::Cutoff& where, Work work) {
    Calls& calls = evaluators_.try_emplace(where.chance, *this).first->second.calls;
    calls.memo.sweep_to(*setting_);
    cutoff = &where;
    tried_.insert(where.chance);
    Values locals;
    return work(Env{calls, locals});
  }

 private:
  /// The two halves of the evaluator, each of which calls on the other.
  struct Evaluator {
    explicit Evaluator(Asker const& asker)
        : calls{*asker.question_, *asker.context_, *asker.setting_, asker.quoted_names_,
                [this](Call const& call, Place place) { return rules.solve(call, place); }},
          rules{calls, asker.question_->rerolls_named_dice ? DiceIdentity::KindsAndFaces : DiceIdentity::Faces} {}

    Calls calls;
    RuleSolver rules;
  };

  Question const* question_;
  Context const* context_;
  std::span<std::string const> quoted_names_;
  Swept const* setting_ = nullptr;
  std::set<double> tried_;
  std::map<double, Evaluator> evaluators_;
};

/// Whether it is a comparison or logic, or only picks among those and the numbers 0 and 1.
bool is_condition(Expr const& expr);

/// The answer has no label yet.
tabletop::Answer answer_to(Question const& question, Asker& asker, tabletop::Random& random);

/// For `options(...)`: the mean of each option, labelled with its text.
std::vector<tabletop::Answer> options_of(Expr const& call, Asker& asker);

/// For a question whose answer is one fraction, or a comparison of two.
tabletop::Answer figure_of(Expr const& body, Asker& asker);

/// Gives the job all the answers to a question, at each setting of its sweep. `quoted_names` is what `resolve` gave.
void ask(Question const& question, std::span<std::string const> quoted_names, Context const& context,
         tabletop::Random& random, tabletop::Job& job);

}  // namespace dice
