// From a resolved tree to its odds. Each kind of node and each built-in is a function of its node and an environment.
#pragma once

#include "value.hpp"

namespace dice {

class AnswerSheet;
class Calls;

struct Env {
  Calls& calls;
  Values& locals;                        // by slot
  AnswerSheet const* answers = nullptr;  // while the pools among the locals are being folded
};

Value evaluate(Expr const& expr, Env const& env, Demand demand = Demand::Total);
Values evaluate_each(std::span<Expr const> exprs, Env const& env);

/// Fails unless it is a roll of numbers. An endless one is cut off, and the answer then gets a bound by itself.
tabletop::DieRoll total(Expr const& expr, Env const& env);

/// Fails unless it is always 0 or 1.
Value condition(Expr const& expr, Env const& env);

/// Fails if it is random. The role says what it is, as in "a die's number of sides".
Int fixed(Expr const& expr, Env const& env, std::string_view role);

/// The values between a pair of braces, each as a range.
struct ValueSet {
  std::vector<std::pair<Int, Int>> ranges;
  OutcomeType* type = nullptr;
};

ValueSet listed_values(std::span<Expr const> items, Env const& env, std::string_view role, bool may_be_empty = false);

/// As `listed_values`, for a node of the kind List, which must hold numbers.
std::vector<std::pair<Int, Int>> listed_numbers(Expr const& faces, Env const& env, std::string_view role,
                                                bool may_be_empty = false);

/// While it lives, there are more local names.
class Scope {
 public:
  Scope(Env const& env, std::span<Value const> values) : locals_{&env.locals}, outer_{std::ssize(env.locals)} {
    locals_->insert(locals_->end(), values.begin(), values.end());
  }
  Scope(Scope const&) = delete;
  Scope& operator=(Scope const&) = delete;
  ~Scope() { locals_->erase(locals_->begin() + outer_, locals_->end()); }

 private:
  Values* locals_;
  std::ptrdiff_t outer_;
};

}  // namespace dice
