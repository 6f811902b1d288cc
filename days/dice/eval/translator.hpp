// From the tree to the formulas of a joint roll: symbolic evaluation, in which a bound pool is the counts of its faces.
#pragma once

#include <tabletop/joint.hpp>

#include "answer_sheet.hpp"
#include "dice/check/usage.hpp"

#include <variant>

namespace dice {

using tabletop::JointDice;
using tabletop::JointNumber;

struct Questions {
  AnswerSheet sheet;
  std::vector<JointNumber> numbers;
  Expr const* latest = nullptr;  // the question that the last of those answers
};

/// What an expression is, as a formula.
struct Symbol {
  struct Tuple {
    std::vector<JointNumber> places;
  };
  /// A pool of one die for each of some numbers, as `pool(count(p == f) for f in 1..6)` is. They are from the highest.
  struct Sorted {
    std::vector<JointNumber> dice;
  };

  [[nodiscard]] JointNumber const* number() const {
    return type == nullptr ? std::get_if<JointNumber>(&form) : nullptr;
  }
  [[nodiscard]] JointDice const* dice() const { return std::get_if<JointDice>(&form); }
  [[nodiscard]] JointDice const* numbered_dice() const { return type == nullptr ? dice() : nullptr; }

  std::variant<JointNumber, JointDice, Tuple, Sorted> form;
  OutcomeType* type = nullptr;  // of a Tuple, or of the codes that a number or the faces are
};

/// Each function gives nothing where there is no formula, as for a reroll or for a branch that rolls.
class Translator {
 public:
  Translator(tabletop::JointRoll& roll, Env const& env);

  bool bind_pools(std::span<Int const> slots);
  /// The largest parts of the expression that have formulas. There must be no other use of the pools.
  std::optional<Questions> questions_in(Expr const& expr, Demand demand);
  /// Whether the pools were joined, opposed, changed or looped over, so that case by case they would be listed.
  [[nodiscard]] bool is_compound() const { return is_compound_; }
  /// Whether the library's closed forms are likely to be quicker: for one plain question, or for two that are both sums
  /// or that the rest needs apart.
  [[nodiscard]] bool has_closed_form(std::size_t answers) const {
    return !is_compound_ && (queries_.size() < 2 || (queries_.size() == 2 && (!ranks_dice_ || answers > 1)));
  }

 private:
  using Found = std::optional<Symbol>;
  using Number = std::optional<JointNumber>;

  /// A local name is a value, a symbol, or something that is known only as the rest is evaluated.
  struct Name {
    enum class Is : std::uint8_t { Value, Symbol, Unknown } is = Is::Value;
    Found symbol{};
  };
  struct Locals {
    Values values;
    std::vector<Name> names;
  };
  class Binding;

  // translator.cpp: names, calls, and the search for questions.
  [[nodiscard]] bool mentions(Expr const& expr, Name::Is what) const;
  [[nodiscard]] bool is_constant(Expr const& expr) const;
  [[nodiscard]] bool has_known_values(Expr const& over) const;
  Value evaluated(Expr const& expr, Demand demand);
  Found symbol_of(Value const& value);
  bool bind(Binding& binding, Expr const& roll, std::size_t names, Usage usage);
  bool find(Expr const& expr, Demand demand, JointNumber guard, Questions& questions);
  bool find_in_parts(Expr const& expr, Demand demand, JointNumber guard, Questions& questions);
  Number truth_of(Expr const& test, Questions& questions);
  bool find_in_let(Expr const& let, Demand demand, JointNumber guard, Questions& questions);
  bool find_in_loop(Expr const& loop, Demand demand, JointNumber guard, Questions& questions);
  bool add_question(Expr const& expr, Symbol const& symbol, JointNumber guard, Questions& questions);
  Found translate(Expr const& expr, Demand demand);
  Found translate_node(Expr const& expr, Demand demand);
  Found of_let(Expr const& let, Demand demand);
  Found of_call(Expr const& call, Demand demand);
  /// For a part that must be a number, or that may be a name instead.
  Number operand(Expr const& expr);
  Number branch(Expr const& expr);
  Number by_evaluating(Expr const& expr);
  Number of_arithmetic(Expr const& expr);
  Number of_condition(Expr const& expr);
  Number of_comparison(Expr const& expr);
  Number of_if(Expr const& expr);

  // translate_pools.cpp
  Found of_builtin(Expr const& call);
  Found of_part(Expr const& pool);
  Found of_dice(Expr const& expr);
  Found of_modified(Expr const& expr);
  Found of_query(Expr const& call);
  Found of_sorted(Expr const& call, Symbol::Sorted const& sorted);
  Number of_count(Expr const& test);
  Found of_opposed(Expr const& call);
  Found of_fold(Expr const& fold);
  Found of_loop(Expr const& call);
  Found of_mapped(Expr const& loop);
  /// Calls `visit(term, times)` for each term, which counts so many times. It stops at false, and then gives false.
  using VisitTerm = std::function<bool(Expr const& term, JointNumber times)>;
  bool for_each_term(Expr const& expr, JointNumber times, VisitTerm const& visit);
  Found rolled_once(Expr const& expr);
  Number target(Expr const& expr, OutcomeType const* type);
  JointNumber queried(JointNumber answer);

  tabletop::JointRoll* roll_;
  Calls* calls_;
  Locals locals_;
  std::vector<AnswerSheet::LoopValue> loops_;
  int no_new_rolls_ = 0;  // how many things around the present part forbid it to roll ahead of its time
  int guards_ = 0;        // how many conditions around it are not constant
  int depth_ = 0;         // of calls
  std::vector<JointNumber> queries_;
  bool is_compound_ = false;
  bool ranks_dice_ = false;  // as a keep, a set or a run does
};

/// While it lives, there are more local names.
class Translator::Binding {
 public:
  explicit Binding(Translator& translator) : locals_{&translator.locals_}, outer_{locals_->names.size()} {}
  Binding(Binding const&) = delete;
  Binding& operator=(Binding const&) = delete;
  ~Binding() {
    locals_->values.resize(outer_, 0);
    locals_->names.resize(outer_);
  }

  void add(Value const& value, Name name = {}) {
    locals_->values.push_back(value);
    locals_->names.push_back(std::move(name));
  }
  void add(Symbol symbol) { add(0, {Name::Is::Symbol, std::move(symbol)}); }

 private:
  Locals* locals_;
  std::size_t outer_;
};

/// `a op b`, for any operator that takes two numbers.
JointNumber apply(JointNumber a, Op op, JointNumber b);

/// For a function that a formula calls. It throws `std::domain_error` at any error, and unless the value is a certain
/// one of this type. That matters only if an answer rests on it.
Int certain_or_failing(std::function<Value()> const& work_out, OutcomeType const* type);

/// Adds 1 to a counter while it lives, if it is to.
class Raised {
 public:
  explicit Raised(int& counter, bool is_to = true) : counter_{&counter}, before_{counter} { counter += is_to ? 1 : 0; }
  Raised(Raised const&) = delete;
  Raised& operator=(Raised const&) = delete;
  ~Raised() { *counter_ = before_; }

 private:
  int* counter_;
  int before_;
};

}  // namespace dice
