// What each state of a game is worth on average, exactly.
//
// All values are whole numbers over one common denominator, which grows whenever a division would not come out even. So
// an edge takes one multiplication, and no fraction is brought to lowest terms until it is asked for.
#pragma once

#include <tabletop/markov/state_graph.hpp>
#include <tabletop/numbers/rational.hpp>

namespace tabletop::detail {

class StateValues {
 public:
  /// `gains` has the mean gain for each label. The policy must be sure to end, and becomes the best one, with the first
  /// among equal options. It throws `std::domain_error` if a value is infinite, and LimitError once the denominator is
  /// longer than `most_words`.
  StateValues(StateGraph const& game, std::span<Rational const> gains, Policy& policy, double most_words);

  [[nodiscard]] Rational of(std::size_t state) const {
    return {values_[state].numerator, denominators_[values_[state].denominator]};
  }

 private:
  class Solving;

  /// A value keeps the denominator that it was found with, until it is next used.
  struct Value {
    BigInt numerator;
    std::size_t denominator = 0;
  };

  std::vector<Value> values_;
  std::vector<BigInt> denominators_{1};  // each is a multiple of the one before
};

}  // namespace tabletop::detail
