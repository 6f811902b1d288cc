// The functions that `evaluate` hands each node to, and what they share. Above each group stands its file.
#pragma once

#include <tabletop/pool_folds.hpp>
#include <tabletop/pool_sets.hpp>

#include "calls.hpp"
#include "cases.hpp"
#include "evaluate.hpp"

namespace dice {

using Evaluation = Value(Expr const& expr, Env const& env, Demand demand);

// branching.cpp
Evaluation binding, conditional, table, check, given;
/// The row of a table that is taken, counted from 0.
Evaluation row_taken;
/// Fails unless a Let with several names can take apart outcomes of this type.
void require_tuple(Expr const& let, OutcomeType const* type);
[[noreturn]] void refuse_impossible(Expr const& given, bool is_cut_off);

/// Goes through the cases of a roll, and mixes what follows from each.
Value roll_once(Value const& value, Demand demand, std::function<Value(Value const&)> const& then);

/// The branch of an `if` or a table that is taken, if that takes no roll. Otherwise null.
Expr const* certain_branch(Expr const& expr, Env const& env);

// arithmetic.cpp
Evaluation prefix_operation, sum_of_terms, product_of_factors, rounded, absolute, substituted, sum_of, extreme,
    multiplied;
/// The least or the greatest, for Op::Min or Op::Max.
Value extreme_of(Values values, Op which);

/// A sum that is given its terms one by one. Equal rolls in a row, as in d6 + d6 + d6, are summed together, which is
/// far quicker for a long row.
class Terms {
 public:
  void add(Value const& term, bool subtracted = false);
  Value finish();

 private:
  std::optional<Value> sum_;
  Value term_ = 0;
  bool subtracted_ = false;
  Int repeats_ = 0;
};

// conditions.cpp
Evaluation comparison, logic, negation, membership, containment;
Value comparison_of(Expr const& expr, Values operands, Env const& env);

/// An ordinary roll that compares with numbers up to this one just as the value does.
tabletop::DieRoll comparable(Value const& value, Int highest);

// following.cpp
using Goal = bool (*)(Expr const&);
using AtGoal = std::function<void(Expr const&, Env const&)>;

/// Follows calls, names and branches that take no roll, and visits the goal that they come to. If they come to none, it
/// gives where they stop, and otherwise null.
Expr const* follow_to(Goal is_goal, Expr const& expr, Env const& env, AtGoal const& visit);

// faces.cpp
Evaluation die_of_faces, drawn;

// pools.cpp
Evaluation like_dice, die_of_sides, members, joined_pools, modified, size_of;

/// The faces that pass any of a modifier's tests.
tabletop::NumberSet passing(std::span<Expr const> tests, Env const& env);
Value one_die_each(Values const& totals);
/// Fails unless it is a pool whose dice can be looked at. It may be endless.
Value single_dice(Expr const& expr, Env const& env);

/// As `single_dice`, but one total in braces will do as a die.
Value joinable_dice(Expr const& expr, Env const& env);
/// As `single_dice`, where the faces must be numbers, since their order matters.
Value numbered_dice(Expr const& expr, Env const& env);

// pool_queries.cpp
Evaluation counted, kept_total, nth_die, largest_set_of, longest_run_of, sorted;

// folds.cpp
Evaluation cancelled, duelled, folded_down, folded_up;
/// The function that a fold names. It fails unless that suits the fold.
Definition const& step_of_fold(Expr const& expr, Context const& context);

// loops.cpp
Evaluation looped, chosen;

/// What a loop goes through.
Values loop_values(Expr const& over, Env const& env);
[[noreturn]] void refuse_random_filter(Expr const& filter);
/// For a `max`, a `min` or a choice whose loop has no terms.
[[noreturn]] void refuse_empty_loop(Expr const& call);
/// Calls `visit` with each option of a choice, while the names of its loop have their values.
void for_each_option(Expr const& choice, Env const& env, std::function<void(Expr const&)> const& visit);

// figures.cpp
using Figure = tabletop::Approximation(Expr const& call, Env const& env);
Figure chance_of, mean_of, variance_of, percentile_of;

// The true figures of a roll, from the value that it has at the present cut-off. Each is unknown if it rests on a
// choice that was too close to tell.
tabletop::Approximation true_mean(Expr const& roll, Value const& value, Env const& env);
tabletop::Approximation true_variance(Expr const& roll, Value const& value, Env const& env);

// magnitude.cpp

/// How large the outcomes can be, whatever the endless rolls show past their cut-off. This goes by the expression
/// alone, and so allows for branches that no roll has taken. The expression should have been evaluated, since what a
/// recursive call gave is all that is known of it.
tabletop::Magnitude magnitude_of(Expr const& expr, Env const& env);

}  // namespace dice
