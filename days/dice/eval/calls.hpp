// Making calls, and remembering them.
#pragma once

#include <range/v3/utility/scope_exit.hpp>

#include "chooser.hpp"
#include "dice/check/hoisting.hpp"
#include "dice/check/unknown_names.hpp"
#include "evaluate.hpp"
#include "memo.hpp"

#include <set>

namespace dice {

/// What the lines before a question have said.
struct Context {
  Names names;
  Labels labels;
  std::optional<int> depth;  // at which explosions stop, under a house rule
};

/// A call whose value is needed at once has come back to one that has not finished.
struct ComesBack : tabletop::InputError {
  ComesBack(Place place, std::string_view call);
};

/// The calls of one question, since what it remembers depends on the definitions. The question must have been resolved.
class Calls {
 public:
  /// Works out a call of a function that `is_rule`. Random totals among its arguments have not been rolled.
  using SolveRule = std::function<Value(Call const& call, Place place)>;

  Calls(Question const& question, Context const& before, Swept const& swept, std::span<std::string const> quoted_names,
        SolveRule solve_rule)
      : context{&before}, memo{swept}, types{quoted_names}, analysis{question}, solve_rule_{std::move(solve_rule)} {}

  Value use_recipe(Expr const& name, Demand demand);
  Value call(Expr const& expr, Env const& env, Demand demand);
  /// The call that a node would make.
  Call prepare(Expr const& expr, Env const& env, Demand demand);
  /// Evaluates the body, with its arguments as they are, and remembers nothing.
  Value enter_at(Place place, Call const& call);
  /// Of a random argument, it shows one outcome.
  [[nodiscard]] std::string text_of(Call const& call) const;

  // NOLINTBEGIN(misc-non-private-member-variables-in-classes): each is a memory that guards itself
  Context const* context;
  Memo memo;
  Chooser chooser;
  OutcomeTypes types;
  UsageAnalysis analysis;
  std::map<std::pair<Expr const*, Demand>, std::optional<Hoisting>> hoistings;
  std::set<Expr const*> unfolded;  // for which a fold has failed
                                   // NOLINTEND(misc-non-private-member-variables-in-classes)

 private:
  Value make(Call const& call, Place place);
  Value apply(Call const& call, Place place);
  std::optional<Value> enter(Call const& call, Place place, std::span<Int const> pools);

  SolveRule solve_rule_;
  int depth_ = 0;
  std::vector<Definition const*> open_recipes_;
  std::size_t recipes_outside_ = 0;  // how many of those were open before the latest function that recurs
  std::set<Call> open_calls_;        // of definitions that recur
};

}  // namespace dice
