// From a tree to its odds. The mathematics is the library's; this only decides what to ask of it. Each group of the
// private members below has a file of its own.
#pragma once

#include <tabletop/numbers/number_set.hpp>
#include <tabletop/plain.hpp>
#include <tabletop/pool_folds.hpp>

#include "cases.hpp"
#include "memo.hpp"
#include "split.hpp"

namespace dice {

struct Context {
  Names const* names;
  std::set<std::string, std::less<>> const* labels;  // those so far that could have been names
  int depth;                                         // of explosions
  std::function<void(std::string_view)> note;
};

/// The values between a pair of braces, each as a range.
struct Listed {
  std::vector<std::pair<Int, Int>> ranges;
  Shape* shape = nullptr;
};

/// It serves one question, since what it remembers depends on the definitions. The question must have been linked.
class Evaluator {
 public:
  Evaluator(Context const& context, Swept const& swept, std::span<std::string const> quoted_names)
      : context_{&context}, memo_{swept}, analysis_{*context.names}, quoted_names_{quoted_names} {}

  /// Moves on to the next values of a sweep, keeping every result that did not depend on the last ones.
  void sweep_to(Swept const& swept) { memo_.sweep_to(swept); }

  Value evaluate(Expr const& expr, Want want = Want::Total);

  /// Fails unless it is an ordinary roll of numbers.
  tabletop::DieRoll total(Expr const& expr);

  /// Fails unless it is always 0 or 1.
  Value condition(Expr const& expr);

  /// A comparison whose operands have these values.
  Value compare(Expr const& expr, Values operands);

  /// Of a question's roll. A sum takes no distribution for this. Unless the variance is asked for, it means nothing.
  tabletop::Moments moments(Expr const& expr, bool with_variance);

  /// Fails if it is random.
  Int fixed(Expr const& expr, std::string_view role);

  /// The numbers and ranges of a node of the form Faces.
  std::vector<std::pair<Int, Int>> ranges(Expr const& faces, std::string_view role);

  /// The `1/2` of `half = 1/2`, if this is such a name. Otherwise null.
  Expr const* fraction_named(Expr const& name);

  /// An outcome as answers show it.
  [[nodiscard]] std::string text_of(Int outcome, Shape const* shape) const;

 private:
  struct Local {
    Value value;
    std::string_view name;  // to suggest for an unknown one
  };

  /// Undoes a change when it ends, since some failures are caught and the work goes on.
  template <class F>
  struct Undo {
    explicit Undo(F action) : undo{std::move(action)} {}
    Undo(Undo const&) = delete;
    Undo& operator=(Undo const&) = delete;
    ~Undo() { undo(); }

    F undo;
  };

  // evaluator.cpp
  Value dispatch(Expr const& expr, Want want);
  Value builtin(Expr const& expr, Want want);
  Value reused(Expr const& expr, Want want);
  Listed listed_values(Expr const& faces, std::string_view role, bool may_be_empty = false);
  Value tuple(Expr const& expr);

  // branching.cpp
  Value with_locals(Expr const& binder, std::span<Value const> values, Want want);
  Value binding(Expr const& expr, Want want);
  Value bind(Expr const& expr, Value const& value, Usage usage, Want want);
  std::optional<Value> binding_by_split(Expr const& expr, Want want);
  std::optional<Value> answers_of(Split const& split);
  static Value roll_once(Value const& value, Want want, std::function<Value(Value const&)> const& then);
  Value conditional(Expr const& expr, Want want);
  Value check(Expr const& expr, Want want);
  Value given(Expr const& expr, Want want);

  // calls.cpp
  [[noreturn]] void refuse_unknown(Expr const& expr) const;
  Definition const& definition_for(Expr const& expr, std::optional<std::size_t> arguments);
  Value global(Expr const& expr, Want want);
  Value call(Expr const& expr, Want want);
  Value make(Call const& call, bool roll_all = false);
  Value apply(Call const& call, std::size_t rolled = 0, bool roll_all = false);
  Value enter(Call const& call);
  [[nodiscard]] std::string text_of(Call const& call) const;

  // repeats.cpp
  Value call_for_result(Call& call);
  bool resembles_open_call(Call const& call, double cases_to_list);
  bool is_left_unrolled(Call const& call, std::size_t index);
  Value finish(Value const& value, Want want, Place place);
  Value add_results(Value const& a, Value const& b, Place place);

  // totals.cpp
  class Terms;
  Value prefix(Expr const& expr);
  [[nodiscard]] std::optional<Int> sum_at_hand(Expr const& expr) const;
  Value sum(Expr const& expr);
  Value product(Expr const& expr, bool round_up = false);
  Value function_of_totals(Expr const& expr);

  // conditions.cpp
  Value logic(Expr const& expr);
  Value membership(Expr const& expr);
  Value narrowed(Expr const& operand, Value const& value, std::vector<Int> numbers);

  // pools.cpp
  Value dice(Expr const& count, Expr const& die, Want want);
  Value sides(Expr const& expr);
  Value faces(Expr const& expr);
  Value members(Expr const& expr);
  Value join(Expr const& expr);
  Value modified(Expr const& expr);
  Value modify(Value const& value, Expr const& modifier);
  tabletop::NumberSet set_of(Expr const& faces, Shape const* shape);
  tabletop::NumberSet any_of(std::span<Expr const> tests);
  Values each(std::vector<Expr> const& args);
  Value single_dice(Expr const& expr);
  tabletop::Pool numbered_dice(Expr const& expr);
  Value counted_dice(Expr const& expr);
  Value count(Expr const& comparison);
  Value function_of_pool(Expr const& expr);

  // moments.cpp
  using KnownMoments = std::map<Definition const*, tabletop::Moments>;
  tabletop::Moments moments(Expr const& expr, bool with_variance, KnownMoments& known);
  std::optional<tabletop::Moments> moments_by_parts(Expr const& expr, bool with_variance, KnownMoments& known);
  Value whole(Expr const& roll);

  // folds.cpp
  Value function_of_pools(Expr const& expr);
  Value fold(Expr const& expr);

  // loops.cpp
  Value loop(Expr const& call, Want want);
  Value gather(Expr const& call, Values const& values, Want want);
  Value gather_by_face(Expr const& call, Values const& values);
  Value choice(Expr const& call, Want want);

  Context const* context_;
  Memo memo_;
  Analysis analysis_;
  std::span<std::string const> quoted_names_;
  Shapes shapes_;
  std::vector<Local> locals_;
  int calls_ = 0;
  Place called_from_;  // the latest call whose value is needed at once
  std::vector<Definition const*> open_recipes_;
  std::size_t recipes_outside_ = 0;      // how many of those were open before the latest function that recurs
  std::set<Call> open_calls_;            // of definitions that recur
  std::set<Definition const*> waiting_;  // those whose calls in result position wait as steps
  std::map<Definition const*, std::size_t> calls_unkept_;  // that were followed from a start, and not remembered
  std::map<std::pair<Expr const*, Want>, std::optional<Split>> splits_;
  std::set<Expr const*> unsplit_;  // those whose first half has failed
};

/// A sum that is given its terms one by one. Equal rolls in a row, as in d6 + d6 + d6, are summed together, which is
/// far quicker for a long row.
class Evaluator::Terms {
 public:
  Terms(Evaluator& evaluator, Place place) : evaluator_{&evaluator}, place_{place} {}

  void add(Value const& term, bool subtracted = false);
  Value finish();

 private:
  Evaluator* evaluator_;
  Place place_;
  std::optional<Value> sum_;
  Value term_ = 0;
  bool subtracted_ = false;
  Int repeats_ = 0;
};

/// The lowest of these, which is ordinary if any of them is; and the highest.
Value lowest_of(Values const& values);
Value highest_of(Values const& values);

}  // namespace dice
