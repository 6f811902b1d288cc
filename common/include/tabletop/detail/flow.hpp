// The arithmetic of a Chain, which does not depend on the type of its states. They are numbered, and the start is 0.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <tabletop/detail/fraction.hpp>
#include <vector>

namespace tabletop::detail {

class Flow {
 public:
  /// A step's chance is its share of the weights of all steps from the same state. A state with no steps is an end.
  void add_step(std::size_t from, std::size_t to, BigInt const& weight);

  [[nodiscard]] bool is_end(std::size_t state) const { return states_[state].total == 0; }

  /// A state from which no end can be reached.
  [[nodiscard]] std::optional<std::size_t> trap() const;

  /// There must be no trap. The members below are for afterwards.
  void solve();

  /// How often the chain is in this state, on average. For an end, that is its chance.
  [[nodiscard]] Fraction visits(std::size_t state) const;

  /// A multiple of the denominators of all the ends.
  [[nodiscard]] BigInt common_total() const;

 private:
  struct State {
    std::vector<std::size_t> sources;  // the other states that step to this one
    std::vector<BigInt> weights;       // of those steps
    BigInt total;                      // of the steps from this state
    BigInt leaving;                    // the same, without a step to itself
    Fraction rate;                     // the visits, divided by the total
  };

  void solve_component(std::span<std::size_t const> component);

  std::deque<State> states_{1};  // a vector would need room for them twice as it grew
};

}  // namespace tabletop::detail
