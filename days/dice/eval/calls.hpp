// Making calls, and remembering them.
#pragma once

#include <range/v3/utility/scope_exit.hpp>

#include "chooser.hpp"
#include "dice/check/hoisting.hpp"
#include "dice/check/unknown_names.hpp"
#include "evaluate.hpp"
#include "memo.hpp"

namespace dice {

/// What the lines before a question have said.
struct Context {
  Names names;
  Labels labels;
  std::optional<int> depth;  // at which explosions stop, under a house rule
};

/// The calls of one question, since what it remembers depends on the definitions. The question must have been resolved.
class Calls {
 public:
  Calls(Context const& before, Swept const& swept, std::span<std::string const> quoted_names)
      : context{&before}, memo{swept}, types{quoted_names} {}

  Value use_recipe(Expr const& name, Demand demand);
  Value call(Expr const& expr, Env const& env, Demand demand);

  /// The call that a node would make.
  Call prepare(Expr const& expr, Env const& env, Demand demand);

  /// Evaluates the body to the end, with its arguments as they are, and remembers nothing.
  Value enter_at(Place place, Call const& call);

  /// Follows any steps to their ends.
  Value finish(Value const& value, Demand demand, Place place) { return follow(value, demand, place, false); }

  /// `plus`, where both sides may be steps.
  Value add_results(Value const& a, Value const& b, Place place);

  /// Of a random argument, it shows one outcome.
  [[nodiscard]] std::string text_of(Call const& call) const;

  // NOLINTBEGIN(misc-non-private-member-variables-in-classes): each is a memory that guards itself
  Context const* context;
  Memo memo;
  Chooser chooser;
  OutcomeTypes types;
  UsageAnalysis analysis;
  std::map<std::pair<Expr const*, Demand>, std::optional<Hoisting>> hoistings;
  std::set<Call> hoisted_inputs;  // that have come at least once
                                  // NOLINTEND(misc-non-private-member-variables-in-classes)

 private:
  /// A call for a CallGraph is remembered there. With `RollingAll`, even an argument that is used only once is rolled.
  enum class Making : std::uint8_t { AtOnce, ForGraph, ForGraphRollingAll };

  // calls.cpp
  Value make(Call const& call, Making making = Making::AtOnce);
  Value apply(Call const& call, std::size_t rolled, Making making);
  Value enter(Call const& call);

  // tail_calls.cpp
  Value tail_call(Call& call);
  /// As `finish`. If it `may_defer`, it gives the steps back once they come to an open call, where `finish` would fail.
  Value follow(Value const& value, Demand demand, Place place, bool may_defer);
  bool resembles_open_call(Call const& call, double cases_to_list);

  int depth_ = 0;
  Place called_from_;  // the latest call whose value is needed at once
  std::vector<Definition const*> open_recipes_;
  std::size_t recipes_outside_ = 0;        // how many of those were open before the latest function that recurs
  std::set<Call> open_calls_;              // of definitions that recur
  std::set<Definition const*> deferring_;  // those whose tail calls are deferred
  std::map<Definition const*, std::size_t> calls_unkept_;  // that were followed from a start, and not remembered
};

}  // namespace dice
