// From a tree to its odds. The mathematics is the library's; this only decides what to ask of it. evaluator.cpp has
// names, calls and `if`, arithmetic.cpp what works on totals, and pools.cpp what works on dice.
#pragma once

#include <tabletop/number_set.hpp>

#include "dice/syntax/notes.hpp"
#include "value.hpp"

namespace dice {

struct Context {
  Names const* names;
  std::set<std::string, std::less<>> const* labels;  // those so far that could have been names
  int depth;                                         // of explosions
  std::function<void(std::string_view topic, std::string_view text)> note_on;

  void note(std::string_view text) const { note_on(text, text); }
};

using Swept = std::vector<std::pair<std::string, Int>>;

/// It serves one question, since what it remembers depends on the definitions.
class Evaluator {
 public:
  Evaluator(Context const& context, Swept const& swept)
      : context_{&context}, swept_{&swept}, analysis_{*context.names} {}

  /// Moves on to the next values of a sweep, keeping every result that did not depend on the last ones.
  void sweep_to(Swept const& swept) { swept_ = &swept; }

  tabletop::DieRoll total(Expr const& expr) { return evaluate(expr).total(); }

  /// Fails unless it is always 0 or 1.
  Value condition(Expr const& expr);

  /// Fails if it is random.
  Int fixed(Expr const& expr, std::string_view role);

  /// The numbers and ranges of a node of the form Faces, each as a range.
  std::vector<std::pair<Int, Int>> ranges(Expr const& faces, std::string_view role);

 private:
  using Values = std::vector<Value>;
  using Key = std::tuple<Expr const*, Want, Values>;
  struct Memory {
    Value value;
    Swept const* only_for;  // if it depends on a swept name
  };

  Value evaluate(Expr const& expr, Want want = Want::Total);
  Value dispatch(Expr const& expr, Want want);
  template <class F>
  Value remembered(Key key, F work_out);

  [[noreturn]] void refuse_unknown(Expr const& expr) const;
  Definition const& definition_for(Expr const& expr);
  Value global(Expr const& expr, Want want);
  Value call(Expr const& expr, Want want);
  Value apply(Definition const& function, Values const& arguments, std::size_t rolled, Want want);
  Value enter(Definition const& function, Values const& arguments, Want want);
  Value binding(Expr const& expr, Want want);
  template <class F>
  static Value roll_once(Value const& value, Want want, F then);
  Value conditional(Expr const& expr, Want want);

  Value prefix(Expr const& expr);
  Value sum(Expr const& expr);
  Value product(Expr const& expr, bool round_up = false);
  Value logic(Expr const& expr);
  Value compare(Expr const& expr);
  Value membership(Expr const& expr);
  void note_bare_pool(Expr const& operand, Value const& target);
  Value function_of_totals(Expr const& expr);

  Value dice(Expr const& count, Expr const& die, Want want);
  Value sides(Expr const& expr);
  Value faces(Expr const& expr);
  Value members(Expr const& expr);
  Value join(Expr const& expr);
  Value modified(Expr const& expr);
  Value modify(Value const& value, Expr const& modifier);
  tabletop::NumberSet set_of(Expr const& faces);
  tabletop::NumberSet test(Expr const& expr);
  tabletop::Pool counted_dice(Expr const& expr);
  Value count(Expr const& comparison);
  Value function_of_pool(Expr const& expr);

  Context const* context_;
  Swept const* swept_;
  Int swept_reads_ = 0;
  Analysis analysis_;
  Values locals_;
  std::vector<std::string_view> local_names_;  // to suggest for an unknown name
  int calls_ = 0;
  std::set<Definition const*> open_recipes_;
  std::map<Key, Memory> memory_;
  double memory_bytes_ = 0;
};

}  // namespace dice
