// Quantities, made ready for counting. A formula has a row of cells. Each starts as a score of cards or as a pattern,
// and actions then combine them, until only the results are left.
#pragma once

#include "cards/check/situation.hpp"
#include "patterns.hpp"

namespace cards {

struct Formula {
  /// A score is `start`, plus so many points for each card, and stops rising at `cap`.
  struct Score {
    std::map<std::pair<std::size_t, std::size_t>, Int> points;  // by the place of the holding, and the card's kind
    std::map<std::size_t, Int> for_any_card;                    // by the place of the holding
    Int start = 0;
    Int cap = std::numeric_limits<Int>::max();
  };

  /// A holding whose patterns are asked about.
  struct Watch {
    std::size_t holding;
    Needs needs;
  };

  /// A pattern, which is put into its cell once the whole hand has been seen.
  struct Reading {
    std::size_t cell, watch;
    Pattern pattern;
    Int wrong_size = 0;       // the fault of a hand that poker or cribbage cannot score
    std::size_t starter = 0;  // for cribbage, the watch of that card
  };

  /// An action leaves its result in `cell`, and sets the others to 0, so that hands which differ only in them become
  /// one.
  struct Action {
    enum class Kind : std::uint8_t {
      Apply,   // the operator
      Choose,  // the first of two other cells if its own holds, and otherwise the second
      Order,   // the greater of two cells goes first
    };

    Kind kind;
    Op op{};
    std::size_t cell = 0;
    std::vector<std::size_t> others{};
    Int constant = 0;  // the right side, if there is no other cell
    Int by_zero = 0;   // the fault of a division
  };

  /// A cell is worked out whether or not its branch is taken. So `x / n` is no error where `n` is 0, but has a value
  /// that stands for this fault, from the very least numbers. It is an error only if it reaches a result.
  struct Fault {
    Place place;
    std::string cause;
  };

  [[nodiscard]] bool is_fault(Int value) const { return value < std::numeric_limits<Int>::min() + std::ssize(faults); }

  /// The value, unless it is a fault, which is thrown.
  Int checked(Int value) const;  // NOLINT(modernize-use-nodiscard): it may be called for the check alone

  /// What an action other than `Order` makes of its cell `a` and its other operands.
  [[nodiscard]] Int result_of(Action const& action, Int a, Int b, Int otherwise) const;
  void run(Action const& action, std::span<Int> values) const;

  /// The results are those of the question, and then its conditions. Where a condition is 0, those before it no longer
  /// matter, and this sets them to 0. It throws any fault that does matter.
  void settle(std::span<Int> values) const;

  /// Of a formula with one result, if that does not depend on any card.
  [[nodiscard]] std::optional<Int> constant() const;

  std::vector<Holding> holdings;
  std::vector<Score> cells;
  std::vector<Watch> watches;
  std::vector<Reading> readings;
  std::vector<Action> actions;
  std::vector<std::size_t> results;
  std::size_t conditions = 0;  // so many of the last results
  std::vector<Fault> faults;
};

/// Where one walk serves hands of several sizes, a size is known only at its end.
enum class Sizes : std::uint8_t { Known, Late };

/// The formula has a result for each quantity, or for each place of a shape, and then one for each condition.
Formula compile(std::span<Quantity const> quantities, Situation const& situation,
                std::span<Quantity const> conditions = {}, Sizes sizes = Sizes::Known);

}  // namespace cards
