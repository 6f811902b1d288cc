// The budget, and the limits that all questions share.
//
// Work is counted: the containers, the arithmetic and each interpreter charge for what they do. Memory is measured:
// every so many steps, the budget asks the system how much the program has grown.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace tabletop {

namespace limits {
inline constexpr std::size_t line_bytes = 1 << 20;  // also of a statement that spans lines
inline constexpr int nesting = 200;
inline constexpr int recursion = 1000;
inline constexpr std::size_t stack_bytes = 6 << 20;  // three quarters of what a main thread usually has
inline constexpr int pool_depth = 2000;              // modifiers and joins, one inside another

/// A walk over unlike dice numbers the ways in which some of each kind can be left, and that number must fit in 64
/// bits. It is the product of one more than each kind's count, so 3d6 ++ 2d{1,4,9} has a variety of 4 * 3 = 12.
inline constexpr double pool_variety = 0x1p62;

inline constexpr std::int64_t answers = 100'000;
inline constexpr std::int64_t errors = 1000;

/// So many rolls of a pool can be listed in about a tenth of a second, which is cheap enough to do on a guess.
inline constexpr double listed_rolls = 100'000;

/// Each cycle in a game multiplies the denominators by a factor of its own, so that they soon have thousands of digits.
/// A game with cycles is solved in fractions only while best play reaches so few states, and they are so short.
inline constexpr double small_game_states = 10'000;
inline constexpr double small_game_words = 150;

// A budget's effort multiplies these three.
inline constexpr double work = 2.5e9;  // steps are counted and not timed; one is about a nanosecond
inline constexpr double memory_bytes = 512 << 20;
inline constexpr double outcomes = 4e6;
}  // namespace limits

class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Spends steps of work, or throws LimitError. Amounts are doubles so that an absurd estimate cannot wrap round.
/// cost.hpp has names for the usual amounts.
void charge(double steps);

/// Of the budget that is open, from 0 to 1. Work that can stop early, with a rougher answer, asks this.
double share_spent();

/// While it lives, it pays for all that the library does on this thread, in place of any budget opened before it.
/// Where none is open, each operation gets a default one of its own. Budgets may end in any order, on their own thread.
class Budget {
 public:
  /// Called every few milliseconds of work with the share spent, from 0 to 1. It may throw to stop the work.
  using Poll = std::function<void(double)>;

  /// A refusal ends "raise it with" and the remedy, which must outlive the budget.
  explicit Budget(double effort = 1, Poll poll = {}, std::string_view remedy = default_remedy);

  /// For work that can be done without. It has this share of what the open budget has left, so that the work after it
  /// can still be paid for if it runs out.
  static Budget of_spare_work(double share, double most_effort = std::numeric_limits<double>::infinity());

  ~Budget();
  Budget(Budget const&) = delete;
  Budget& operator=(Budget const&) = delete;

  [[nodiscard]] double share_spent() const { return spent_ / (limits::work * effort_); }

 private:
  friend void charge(double steps);
  friend struct BudgetAccess;

  static constexpr std::string_view default_remedy = "a Budget of more effort";

  Budget(Budget& payer, double effort);

  double effort_;
  Poll poll_;
  std::string_view remedy_;
  Budget* outer_;
  bool is_share_ = false;  // of the outer one
  double spent_ = 0;
  double next_look_ = 0;  // at the memory
  double next_poll_ = 0;
  std::optional<double> memory_at_start_;
  double most_memory_ = 0;
};

/// What `work()` gives, or nothing if that is past a limit. A tenth of the budget is kept back for a cheaper method.
template <class Work>
auto if_affordable(Work work, double most_effort = std::numeric_limits<double>::infinity())
    -> std::optional<decltype(work())> {
  try {
    Budget const spare = Budget::of_spare_work(0.9, most_effort);
    return work();
  } catch (LimitError const&) {
    return std::nullopt;
  }
}

/// Refuses a long job as soon as its pace shows that the budget will not last. It suits work on fractions, whose later
/// items are no cheaper than the first, since fractions only get longer.
class Forecast {
 public:
  explicit Forecast(std::size_t items);
  /// So many more items are done. It may throw LimitError.
  void advance(std::size_t items = 1);

 private:
  double left_, done_ = 0;
  double spent_before_;
};

namespace detail {

/// A rule that is refused after so many rolls or states probably has no end to them, and its message says what to do.
inline constexpr std::size_t suspiciously_many = 1000;

void check_outcomes(double count);

/// For recursion whose depth depends on the input: throws well before the stack ends.
void check_stack();

/// Whether the open budget has so many more steps, and a memory limit of so many bytes.
bool has_room_for(double steps, double bytes);
/// Throws unless so many more steps could be paid for. It spends none.
void check_work(double steps);

/// Throws unless the memory limit has room for so many more bytes. GMP cannot fail cleanly, so a large call asks first.
void check_room(double bytes);

/// Opens the default budget unless one is open. Operations nest when a user's function recurses, as through
/// `and_then`, so it also throws shortly before the stack ends.
class Operation {
 public:
  Operation();

 private:
  std::optional<Budget> budget_;
};

}  // namespace detail
}  // namespace tabletop
