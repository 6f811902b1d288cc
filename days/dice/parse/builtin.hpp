// All that is known of a built-in function. Each is one row of the table in eval/builtins.cpp, and no other code goes
// by its name. A user's own function hides the built-in one of its name.
#pragma once

#include <optional>
#include <span>

#include "language/operators.hpp"

namespace dice {

struct Expr;
struct Env;
class Value;

/// What will be asked of a result. If its single dice will not be looked at, it can be summed at once. If only its mean
/// and variance will be asked for, a sum need not be worked out at all. If only its mean will, nor need a
/// rule's outcomes.
enum class Demand : std::uint8_t { Total, Dice, Moments, Mean };

/// The demand on an operand whose figures add up to those of the whole.
constexpr Demand for_terms(Demand demand) { return demand == Demand::Dice ? Demand::Total : demand; }

/// What the arguments are.
enum class Takes : std::uint8_t {
  Totals,
  Division,
  Condition,
  Rows,         // as `table` has them
  Dice,         // a pool whose single dice are looked at, and then totals
  TestOfDice,   // a comparison that is made for each die, as in `count(5d10 >= 7)`
  Pools,        // the single dice of all the arguments are looked at
  FoldedPools,  // the name of a function, a start, and then such pools
  Options,      // of which only the best is rolled
};

/// What the result is.
enum class Gives : std::uint8_t {
  Number,  // any whole number. This is always right for one
  Total,   // a number that is within -1 to 1 if all the arguments are, or a tuple if any is
  Tuple,
  NewPool,
  Argument,  // one of them, or a part of one
  Subsets,   // of a pool, for a loop to go through
  // These describe a roll, and so cannot be part of one.
  Figure,  // a fraction
  Rolls,
  Tally,
  OptionMeans,
};

/// How large the result can be, whatever its sign. The bound on the mean of an endless roll rests on this.
enum class Growth : std::uint8_t {
  Unknown,  // always right, but then such a mean may be refused
  Sum,      // at most the sum of the arguments' sizes
  Product,
  DiceTested,  // at most the number of dice in the comparison
  Repeat,      // so many dice, each of which is the last argument
};

struct Builtin {
  struct Arity {
    std::size_t fewest, most;
  };

  [[nodiscard]] constexpr bool is_question() const { return gives > Gives::Figure; }

  /// Whether the single dice of this argument are looked at.
  [[nodiscard]] constexpr bool looks_at_dice_of(std::size_t index) const {
    if (takes == Takes::Dice || takes == Takes::TestOfDice) return index == 0;
    return takes == Takes::Pools || (takes == Takes::FoldedPools && index > 1);
  }

  std::string_view name;
  std::string_view example;  // for errors
  Arity arguments{1, 1};
  Takes takes = Takes::Totals;
  Gives gives = Gives::Number;
  Growth growth = Growth::Unknown;
  std::optional<tabletop::Op> op{};  // by which it joins its terms, picks among them, or rounds
  bool takes_loop = false;           // in place of all its arguments, as in `sum(d(n) for n in 1..4)`
  // A figure has the second of these, a question neither, and any other the first.
  Value (*evaluate)(Expr const& call, Env const& env, Demand demand) = nullptr;
  tabletop::Approximation (*figure)(Expr const& call, Env const& env) = nullptr;
};

std::span<Builtin const> builtins();

/// Null if no built-in function has this name.
Builtin const* find_builtin(std::string_view name);

std::vector<std::string> builtin_names();

}  // namespace dice
